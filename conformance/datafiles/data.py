"""The objects of an exercise: points with their names and weights, or a table of dissimilarities."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...spec.core.arrays import Floats, first
from ...spec.core.space import InputError
from ...spec.core.wording import Sentence
from ...spec.distance import check_dissimilarity
from .sheets import Format, Sheet, read_sheet
from .squares import Square, read_square
from .tables import TOP, Table, counts_rows, read_table
from .words import AXIS, CLASS, IDENTIFIER, MISSING, NAME, WEIGHT, distinct_names, means, text_of

MOST_LISTED = 12


@dataclass(frozen=True)
class Data:
    source: str
    notes: tuple[Sentence, ...]  # what was read, and what was left out
    n: int
    names: list[str] | None
    points: Floats | None = None
    dissimilarity: Floats | None = None
    weights: Floats | None = None
    is_doubtful: bool = False  # the first point could have been a header
    warnings: tuple[Sentence, ...] = ()  # columns that were taken for coordinates, perhaps wrongly

    @property
    def objects(self) -> dict[str, Any]:
        """As engines and checks take them."""
        return {"points": self.points, "dissimilarity": self.dissimilarity}

    def names_from(self, start: int) -> list[str]:
        return self.names or [str(rank) for rank in range(start, start + self.n)]

    def notes_from(self, start: int) -> tuple[Sentence, ...]:
        numbering = Sentence("objects are called {first}, {second} and so on", first=start, second=start + 1)
        return self.notes if self.names else (*self.notes, numbering)


def read_data(
    source: str,
    form: Format | None = None,
    *,
    kind: str | None = None,
    columns: Sequence[str] = (),
    names: str | None = None,
    weights: str | None = None,
) -> Data:
    """`kind` is points or table. `columns`, `names` and `weights` are titles, or numbers from 1."""
    form = form or Format()
    sheet = read_sheet(source, form)
    if kind == "table":
        return _table_data(sheet, form, weights)
    if kind is None and not columns and len(sheet.rows) <= len(sheet.columns) + TOP:
        with contextlib.suppress(InputError):
            kind = "table" if _square(sheet, form, weights)[0].is_evident else None
        if kind == "table":
            return _table_data(sheet, form, weights)
    if len(sheet.rows) == 1 < len(sheet.columns) and not np.isnan(sheet.values).any() and not form.header:
        column = sheet.as_column().noting(Sentence("its one row lists points on a line"))
        return _points_data(Table(column, None), columns, names, weights)
    return _points_data(read_table(sheet, form.header), columns, names, weights)


def _square(sheet: Sheet, form: Format, weights: str | None) -> tuple[Square, Floats | None]:
    if weights is None:
        return read_square(sheet), None
    table = read_table(sheet, form.header)
    column = table.find(weights)
    square = read_square(sheet.part(columns=np.arange(table.width) != column))
    return square, _weights(table, column)


def _table_data(sheet: Sheet, form: Format, weights: str | None) -> Data:
    square, masses = _square(sheet, form, weights)
    notes, n = square.entries.notes, len(square.table)
    if weights is not None:
        notes += (Sentence("weights: {column}", column=text_of(weights)),)
    data = Data(sheet.name, notes, n, square.names, dissimilarity=square.table, weights=masses)
    if witness := check_dissimilarity(square.table).witness:
        raise InputError(
            f"{sheet.name} is not a table of dissimilarities: {witness.say(data.names_from(1))}. "
            "If its rows are points, give --as points"
        )
    return data


def _points_data(table: Table, columns: Sequence[str], names: str | None, weights: str | None) -> Data:
    body = table.body
    body.refuse_totals()
    name_column, weight_column = (None if word is None else table.find(word) for word in (names, weights))
    free = [c for c in range(table.width) if c not in (name_column, weight_column)]
    chosen = list(dict.fromkeys(map(table.find, columns)))
    others = {c: _why_left_out(table, c, is_alone=len(free) == 1) for c in free if c not in chosen}
    used = chosen or [c for c, reason in others.items() if reason is None]
    if not used:
        raise InputError(
            f"{body.name} has no column of coordinates among {_listed(table, free)}: "
            "name them with --columns, or give the --separator"
        )
    if not chosen:
        _refuse_row_numbers(table, used)
    points = table.numbers(used, _advice(table, used, is_chosen=bool(chosen)))
    if name_column is None:
        name_column = _name_column(table, [c for c in others if c not in used])

    notes = [
        Sentence("{n} objects", n=len(points)),
        Sentence("coordinates: {columns}", columns=_listed(table, used))
        if table.titles
        else Sentence("columns used: {columns}", columns=_listed(table, used)),
    ]
    if name_column is not None:
        notes.append(Sentence("names: {column}", column=table.mention(name_column)))
    if weight_column is not None:
        notes.append(Sentence("weights: {column}", column=table.mention(weight_column)))
    notes += [
        Sentence(
            "left out: {column} ({reason})", column=table.mention(c), reason=reason or Sentence("not chosen")
        )
        for c, reason in others.items()
        if c not in used and c != name_column
    ]
    return Data(
        body.name,
        (*notes, *body.notes),
        len(points),
        None if name_column is None else distinct_names(body.cells[:, name_column]),
        points,
        weights=None if weight_column is None else _weights(table, weight_column),
        is_doubtful=table.is_doubtful,
        warnings=() if chosen or len(used) == 1 else tuple(_warnings(table, used, weight_column is None)),
    )


def _advice(table: Table, used: list[int], is_chosen: bool) -> str:
    """What may get past a cell that is no number."""
    is_text = np.isnan(table.body.values[:, used])
    if is_text[0].all() or (is_text[0].any() and table.titles is None):
        return ". If this row is the header or comes before it, give --header ROW"
    is_whole_row = is_text[is_text.any(axis=1).argmax()].all()
    return "" if is_chosen or is_whole_row else ". To leave the column out, give --columns"


def _warnings(table: Table, used: list[int], lacks_weights: bool) -> Iterator[Sentence]:
    for column in used:
        if _may_identify(table, column):
            yield Sentence(
                "Column {column} is taken for a coordinate. If it is an identifier, give --names {column}.",
                column=table.label(column),
            )
        elif lacks_weights and means(WEIGHT, table.title(column)):
            yield Sentence(
                "Column {column} is taken for a coordinate. If it holds weights, give --weights {column}.",
                column=table.label(column),
            )


def _why_left_out(table: Table, column: int, is_alone: bool) -> Sentence | None:
    cells, values, title = table.body.cells[:, column], table.body.values[:, column], table.title(column)
    if table.body.is_array:
        return None
    numbers = values[~np.isnan(values)]
    if not len(numbers):
        return (
            Sentence("empty")
            if all(MISSING.fullmatch(cell) for cell in map(str, cells))
            else Sentence("text")
        )
    if is_alone or ((numbers % 1).any() and not means(NAME, title)):
        return None
    if means(CLASS, title):
        return Sentence("classes")
    has_leading_zeros = any(
        str(cell).isdigit() and str(cell)[0] == "0" != cell for cell in cells[:TOP] if cell != 0
    )
    is_index = column == 0 and table.titles is not None and (not title or _counts_objects(table, column))
    if means(IDENTIFIER, title) or is_index or (has_leading_zeros and len(set(cells)) == len(cells) > 3):
        return Sentence("identifiers")
    return None


def _counts_objects(table: Table, column: int) -> bool:
    """Does the column run 1, 2, 3… or 101, 102, 103… under a title that is not that of an axis?"""
    title = table.title(column)
    is_axis = means(AXIS, title) or (title.lower() == "x" and "y" in map(str.lower, table.titles or []))
    is_plain = all(text_of(cell).isdigit() for cell in table.body.cells[:TOP, column])
    values = table.body.values[:, column]
    could_be_measures = 1 < values[0] < 10_000 and values[0] % 100 != 1  # such as ages, or years
    return (
        is_plain and not (is_axis or could_be_measures) and len(values) > 3 and counts_rows(values, values[0])
    )


def _refuse_row_numbers(table: Table, used: list[int]) -> None:
    if (
        not table.body.is_array
        and table.titles is None
        and len(used) > 1
        and used[0] == 0
        and _counts_objects(table, 0)
    ):
        raise InputError(
            f"{table.body.name}, column {table.label(0)} counts the rows, and may be a coordinate or not. "
            f"Give --names {table.label(0)}, or --columns {','.join(map(table.label, used[:MOST_LISTED]))}"
        )


def _may_identify(table: Table, column: int) -> bool:
    values = table.body.values[:, column]
    if table.body.is_array or means(AXIS, table.title(column)) or len(values) < 3 or (values % 1).any():
        return False
    is_serial = (np.diff(values) == 1).all() or (len(values) > 7 and (np.diff(values) > 0).all())
    return bool(is_serial or (column == 0 and values.min() >= 10_000 and len(set(values)) == len(values)))


def _name_column(table: Table, candidates: list[int]) -> int | None:
    """Words are better names than numbers. A column with repeats, such as a species, names nothing."""

    def is_fit(column: int) -> bool:
        cells, title = table.body.cells[:, column], table.title(column)
        if np.isnan(table.body.values[:, column]).all():
            return len(set(cells)) == len(cells) or (means(IDENTIFIER, title) and len(set(cells)) > 1)
        return (
            len(set(cells)) == len(cells)
            and not means(CLASS, title)
            and (column == 0 or means(IDENTIFIER, title))
        )

    return min(filter(is_fit, candidates), key=lambda c: not np.isnan(table.body.values[0, c]), default=None)


def _weights(table: Table, column: int) -> Floats:
    weights = table.numbers([column])[:, 0]
    if at := first(weights <= 0):
        raise InputError(
            f"{table.body.name}, row {table.body.rows[at]}, column {table.label(column)}: "
            f"a weight must be positive, not {weights[at]:g}"
        )
    return weights / weights.sum()


def _listed(table: Table, columns: list[int]) -> str:
    hidden = len(columns) - MOST_LISTED
    return ", ".join(map(table.label, columns[:MOST_LISTED])) + (f", … +{hidden}" if hidden > 0 else "")
