"""A partition as programs write it: a label for each point."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ....spec.core.arrays import first
from ....spec.core.witness import Witness
from ....spec.core.wording import Sentence
from ..cells.headers import TOP, Table, counts_rows, split_header
from ..cells.sheet import Sheet
from ..cells.text import distinct_names, key_of, text_of
from ..cells.titles import AXIS, CLASS, IDENTIFIER, MISSING, is_title
from ..cells.totals import refuse_totals
from ..data.point_names import BETWEEN_MEMBERS, Directory
from ..data.record import Data
from ..errors import ReadError
from .by_sets import has_brackets
from .record import Labels


def labels_in_rows(sheet: Sheet, data: Data) -> Labels | None:
    """All in one row, or several to a line, as R's `write` puts them."""
    is_one_row = len(sheet.rows) == 1 and (len(sheet.columns) == data.n or sheet.is_number.any())
    is_wrapped = len(sheet.columns) > 2 and sheet.filled.sum() == data.n == sheet.is_number.sum()
    are_all_different = len(np.unique(sheet.values[sheet.is_number])) == data.n  # and so are points
    return (
        labels_in_column(sheet.as_column(), data)
        if is_one_row or (is_wrapped and not are_all_different)
        else None
    )


def labels_under_names(sheet: Sheet, data: Data) -> Labels | None:
    """Lines of names, each over a line of labels, as R prints a named vector."""
    under = sheet.part(slice(1, None, 2))
    if len(sheet.rows) % 2 or len(sheet.columns) < 3 or under.filled.sum() != data.n:
        return None
    names = [name for row in range(0, len(sheet.rows), 2) for name in sheet.texts(row)]
    directory = Directory(data, names)
    points = (
        list(range(data.n))
        if " ".join(names) == " ".join(directory.names)
        else [*map(directory.point, names)]
    )
    if set(points) != set(range(data.n)) or len(points) != data.n:
        return None
    labels = _labels_in(Table(under.as_column(), None), 0)
    ordered = [label for _, label in sorted(zip(points, labels, strict=True))]
    return _reading(sheet, Sentence("{count} labels under the names of the points", count=data.n), ordered)


def labels_in_column(sheet: Sheet, data: Data, title: str | None = None) -> Labels | None:
    """One row for each point. If another column names the points, their order is free."""
    if len(sheet.rows) < data.n and has_brackets(sheet):
        return None
    table = split_header(sheet, rows=data.n)
    body, is_short = table.body, len(table.body.rows) != data.n
    if is_short and table.width > 1 and table.titles is None and not _is_names_then_numbers(body):
        return None
    if is_short and _lists_points(body, data):
        return None
    data.refuse_doubtful_header(len(body.rows))
    if is_short:
        refuse_totals(body)
    column = _label_column(table) if title is None else table.find(title)
    labels = _labels_in(table, column)
    if data.names and set(labels) == set(map(key_of, data.names)) and not body.is_number[:, column].any():
        raise ReadError("{source} holds the names of the points, but not their clusters", source=body.name)
    layout = Sentence("{count} labels in column {column}", count=len(labels), column=table.label(column))
    reading = _reading(body, layout, labels)
    if is_short:
        fault = Witness("there are {count} labels for {n} points", count=len(labels), n=data.n)
        return replace(reading, fault=fault)
    if order := _order(table, column, data):
        reading = _reordered(reading, order, Sentence("matched to the points by name"))
    elif order := _order_of_coordinates(table, column, data):
        reading = _reordered(reading, order, Sentence("matched to the points by their coordinates"))
    return replace(reading, coordinate=_same_column(table, column, data, order or range(data.n)))


def _reordered(reading: Labels, order: list[int], note: Sentence) -> Labels:
    return replace(reading, labels=[reading.labels[row] for row in order], notes=(note, *reading.notes))


def _reading(sheet: Sheet, layout: Sentence, labels: list[str]) -> Labels:
    return Labels(
        source=sheet.name, layout=layout, option="--layout labels", notes=sheet.notes, labels=labels
    )


def _is_names_then_numbers(body: Sheet) -> bool:
    return len(body.columns) == 2 and not body.is_number[:, 0].any() and bool(body.is_number[:, 1].all())


def _lists_points(body: Sheet, data: Data) -> bool:
    """Does a cell name several points? Then its row is a cluster, and not a point with its label."""
    words = body.cells[:TOP][~body.is_number[:TOP]].tolist()
    directory = Directory(data, words)
    return any(len(directory.members(word, BETWEEN_MEMBERS[:-1])) > 1 for word in words)


def _label_column(table: Table) -> int:
    columns = range(table.width)
    titled = [c for c in columns if is_title(CLASS, table.title(c))]
    if table.width <= 2 and not titled:
        whole = [c for c in columns if not (table.body.values[:, c] % 1 > 0).any()]
        return min(reversed(whole or columns), key=lambda c: len(set(table.body.cells[:, c])))
    if len(titled) != 1:
        raise ReadError(
            "{source}: say which of {columns} holds the labels, with --label-column",
            source=table.body.name,
            columns=table.labels(titled or columns),
        )
    return titled[0]


def _labels_in(table: Table, column: int) -> list[str]:
    """Whole numbers, or else words."""
    body = table.body
    values, is_word = body.values[:, column], ~body.is_number[:, column]
    labels = [
        text_of(cell).casefold() if word else text_of(value + 0.0)
        for cell, value, word in zip(body.cells[:, column], values.tolist(), is_word.tolist(), strict=True)
    ]
    if missing := [label for label in set(labels) if MISSING.fullmatch(label)]:
        raise ReadError(
            "{place}: the label is missing", place=body.place(min(map(labels.index, missing)), column)
        )
    if 0 < is_word.sum() < len(labels) / 2:
        error = body.not_a_number(int(is_word.argmax()), column, table.title(column))
        raise error.followed_by(Sentence("The other labels are numbers"))
    if at := first(values % 1 > 0):
        raise ReadError(
            "{place}: a label is a whole number or a word, not {value}",
            place=body.place(at[0], column),
            value=values[at],
        )
    return labels


def _same_column(table: Table, column: int, data: Data, order: Sequence[int]) -> str | None:
    """The data may be this very table, or a copy of it, with the labels among its columns."""
    title = table.label(column)
    if data.points is None or title not in data.titles or len(data.titles) == 1:
        return None
    is_same_table = set(data.titles) <= set(map(table.label, range(table.width)))
    is_telling = len(table.title(column)) > 1 and not is_title(AXIS, title)
    are_equal = np.array_equal(table.body.values[order, column], data.points[:, data.titles.index(title)])
    return title if are_equal and (is_same_table or is_telling) else None


def _order(table: Table, chosen: int, data: Data) -> list[int] | None:
    """The row of each point, if a column names them."""
    for column in (c for c in range(table.width) if c != chosen):
        if table.body.cells[:, column].tolist() == data.names:
            return list(range(data.n))
        is_text, is_index = not table.body.is_number[:, column].any(), column == 0 and not table.title(0)
        may_name = is_text or is_index or is_title(IDENTIFIER, table.title(column))
        if may_name and not _is_coordinate(table, column, data) and (order := _order_by(table, column, data)):
            return order
    return None


def _order_of_coordinates(table: Table, chosen: int, data: Data) -> list[int] | None:
    """The row of each point, if the other columns hold the very points, in another order."""
    if data.points is None:
        return None
    others = [c for c in range(table.width) if c != chosen and table.body.is_number[:, c].all()]
    titled = {table.label(c): c for c in others}
    columns = [titled[title] for title in data.titles] if {*data.titles} <= titled.keys() else others
    rows = table.body.values[:, columns]
    if rows.shape != data.points.shape or np.array_equal(rows, data.points):
        return None
    order = np.lexsort(rows.T)[np.lexsort(data.points.T).argsort()]
    return order.tolist() if np.array_equal(rows[order], data.points) else None


def _is_coordinate(table: Table, column: int, data: Data) -> bool:
    return data.points is not None and bool((table.body.values[:, column] == data.points.T).all(axis=1).any())


def _order_by(table: Table, column: int, data: Data) -> list[int] | None:
    body = table.body
    rows = {key_of(name): row for row, name in enumerate(distinct_names(body.cells[:, column]))}
    names = [key_of(name) for name in data.names_from(0 if "0" in rows else 1)]
    strangers, is_count = rows.keys() - set(names), counts_rows(body.values[:, column], 0, 1)
    if not strangers and len(rows) == data.n:
        order = [rows[name] for name in names]
        if is_count and not table.title(column) and order != sorted(order):
            raise ReadError(
                "{source}, column {column} may count the rows, or name the points, "
                "which {data} has in another order. Remove it, or title it id",
                source=body.name,
                column=table.label(column),
                data=data.source,
            )
        return order
    if data.names and 0 < len(strangers) < len(rows) and not is_count:
        row = min(rows[name] for name in strangers)
        name = repr(text_of(body.cells[row, column]))
        raise ReadError(
            "{place}: {source} has no point {name}", place=body.place(row), source=data.source, name=name
        )
    return None
