"""A class for each object."""

from dataclasses import dataclass

import numpy as np

from ...spec.core.space import InputError
from ...spec.core.wording import Sentence
from .data import Data
from .sheets import Format, read_sheet
from .tables import Table, counts_rows, read_table
from .words import CLASS, IDENTIFIER, MISSING, distinct_names, means, text_of


@dataclass(frozen=True)
class Labels:
    source: str
    notes: tuple[Sentence, ...]
    labels: list[str]  # in the order of the data


def read_labels(source: str, data: Data, form: Format | None = None, column: str | None = None) -> Labels:
    """Labels in a column, or in rows. If the file names the objects, their order is free."""
    sheet = read_sheet(source, form)
    is_one_row = len(sheet.rows) == 1 and (len(sheet.columns) == data.n or not np.isnan(sheet.values).all())
    is_wrapped = len(sheet.columns) > 2 and sheet.filled.sum() == data.n == np.isfinite(sheet.values).sum()
    if is_one_row or (is_wrapped and column is None):
        sheet = sheet.as_column()
    table = read_table(sheet, rows=data.n)
    body, chosen = table.body, _label_column(table) if column is None else table.find(column)
    if data.is_doubtful and len(body.rows) == data.n - 1:
        raise InputError(
            f"{data.source} has one object too many: if its first row is a header, give --header 1"
        )
    is_word = np.isnan(body.values[:, chosen])
    if len(body.rows) != data.n:
        body.refuse_totals()
    labels = [
        text_of(cell).casefold() if value != value else text_of(value)
        for cell, value in zip(body.cells[:, chosen], body.values[:, chosen].tolist(), strict=True)
    ]
    if missing := [label for label in set(labels) if MISSING.fullmatch(label)]:
        row = body.rows[min(map(labels.index, missing))]
        raise InputError(f"{body.name}, row {row}, column {body.columns[chosen]}: the label is missing")
    if 0 < is_word.sum() < len(labels) / 2:
        body.refuse_cell(int(is_word.argmax()), chosen, table.title(chosen), ", but the other labels are")
    if data.names and set(labels) == set(map(str.casefold, data.names)) and is_word.all():
        raise InputError(f"{body.name} holds the names of the objects, but not their classes")
    notes = [Sentence("{count} labels in column {column}", count=len(labels), column=table.label(chosen))]
    if len(labels) == data.n and (order := _order(table, chosen, data)):
        labels = [labels[row] for row in order]
        notes.append(Sentence("matched to the objects by name"))
    return Labels(body.name, (*notes, *body.notes), labels)


def _label_column(table: Table) -> int:
    columns = range(table.width)
    if table.width <= 2 and not any(means(CLASS, table.title(c)) for c in columns):
        return min(reversed(columns), key=lambda c: len(set(table.body.cells[:, c])))
    titled = [c for c in columns if means(CLASS, table.title(c))]
    if len(titled) != 1:
        known = ", ".join(map(table.label, (titled or columns)[:12]))
        raise InputError(f"{table.body.name}: say which of {known} holds the labels, with --label-column")
    return titled[0]


def _order(table: Table, chosen: int, data: Data) -> list[int] | None:
    """The row of each object, if a column names them."""
    for column in (c for c in range(table.width) if c != chosen):
        if table.body.cells[:, column].tolist() == data.names:
            return list(range(data.n))
        values = table.body.values[:, column]
        is_text = np.isnan(values).all()
        if not (is_text or column == 0 and not table.title(0) or means(IDENTIFIER, table.title(column))):
            continue
        rows = {_key(name): row for row, name in enumerate(distinct_names(table.body.cells[:, column]))}
        names = [_key(name) for name in data.names_from(0 if "0" in rows else 1)]
        strangers = rows.keys() - set(names)
        if not strangers and len(rows) == data.n:
            order = [rows[name] for name in names]
            if counts_rows(values, 0, 1) and not table.title(column) and order != sorted(order):
                raise InputError(
                    f"{table.body.name}, column {table.label(column)} may count the rows, or name the "
                    f"objects, which {data.source} has in another order. Remove it, or title it id"
                )
            return order
        if data.names and 0 < len(strangers) < len(rows) and not counts_rows(values, 0, 1):
            row = min(rows[name] for name in strangers)
            name = text_of(table.body.cells[row, column])
            raise InputError(
                f"{table.body.name}, row {table.body.rows[row]}: {data.source} has no object {name!r}"
            )
    return None


def _key(name: str) -> str:
    """A name that looks like a formula is written behind an apostrophe."""
    return name.removeprefix("'").casefold()
