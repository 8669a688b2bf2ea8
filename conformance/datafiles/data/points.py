"""A point in each row, perhaps with its name and its weight."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from string import ascii_uppercase

from ....spec.core.arrays import Floats, first
from ....spec.core.wording import Sentence
from ..cells.headers import TOP, Table, split_header
from ..cells.sheet import Sheet
from ..cells.text import distinct_names, text_of
from ..cells.titles import COEFFICIENTS, WEIGHT, is_title
from ..cells.totals import refuse_totals
from ..errors import ReadError
from .point_columns import counts_points, may_identify, name_column, why_left_out
from .record import Data


@dataclass(frozen=True)
class Roles:
    """What the user says of the columns, each by its title or its number from 1."""

    coordinates: Sequence[str] = ()  # each may be a range
    names: str | None = None
    weights: str | None = None
    labels: str | None = None


def read_points(sheet: Sheet, header: int | None, roles: Roles) -> Data:
    if len(sheet.rows) == 1 < len(sheet.columns) and sheet.is_number.all() and not header:
        table = Table(sheet.as_column().noting(Sentence("its one row lists points on a line")), None)
    else:
        table = split_header(sheet, header)
    refuse_totals(table.body)
    names, weights, labels = (
        None if word is None else table.find(word) for word in (roles.names, roles.weights, roles.labels)
    )
    free = [column for column in range(table.width) if column not in (names, weights, labels)]
    used = _chosen(table, roles.coordinates, labels) or _coordinates(table, free)
    points = _numbers(table, used, is_chosen=bool(roles.coordinates))
    if names is None:
        names = name_column(table, [column for column in free if column not in used])
    if names is not None and not roles.coordinates:
        _refuse_rows_that_are_no_points(table, names, len(used))
    is_guessed = not roles.coordinates and len(used) > 1
    return Data(
        table.body.name,
        (*_notes(table, used, names, weights, labels), *table.body.notes),
        len(points),
        None if names is None else distinct_names(table.body.cells[:, names]),
        points,
        weights=None if weights is None else weights_in(table, weights),
        is_doubtful=table.is_doubtful,
        warnings=tuple(_warnings(table, used, weights is None)) if is_guessed else (),
        titles=tuple(map(table.label, used)),
    )


def _chosen(table: Table, words: Sequence[str], labels: int | None) -> list[int]:
    chosen = list(dict.fromkeys(column for word in words for column in table.find_range(word)))
    if labels is not None and labels in chosen:
        raise ReadError(
            "{source}: column {column} holds the labels, and cannot be among --columns",
            source=table.body.name,
            column=table.label(labels),
        )
    return chosen


def _coordinates(table: Table, free: list[int]) -> list[int]:
    used = [column for column in free if why_left_out(table, column, is_alone=len(free) == 1) is None]
    if not used:
        raise ReadError(
            "{source} has no column of coordinates among {columns}: "
            "name them with --columns, or give the --separator",
            source=table.body.name,
            columns=table.labels(),
        )
    is_untitled = not table.body.is_array and table.titles is None
    has_no_names = len(set(table.body.cells[:TOP, : used[0]].flat)) <= 1  # but perhaps the word "Point"
    if is_untitled and len(used) > 1 and has_no_names and counts_points(table, used[0]):
        raise ReadError(
            "{source}, column {column} counts the rows, and may be a coordinate or not. "
            "Give --names {column}, or --columns {column}-{last}",
            source=table.body.name,
            column=table.label(used[0]),
            last=table.label(used[-1]),
        )
    return used


def _refuse_rows_that_are_no_points(table: Table, names: int, width: int) -> None:
    """Exercises often give a row of x and a row of y, or a few variables under A, B, C… or 1, 2, 3…"""
    n, top = len(table.body.rows), [text_of(cell).lower() for cell in table.body.cells[:TOP, names]]
    are_axes = any(axes in (top, top[1:]) for axes in (["x", "y"], ["x", "y", "z"]))
    titles = [table.title(column) for column in range(table.width) if column != names]
    are_points = titles in ([*ascii_uppercase[: len(titles)]], [str(x + 1) for x in range(len(titles))])
    if ((are_axes or are_points) and n < width) or (n <= 2 and width > 3):
        raise ReadError(
            "{source} seems to have a point in each column: put one in each row. "
            "If its rows are the points, give --columns",
            source=table.body.name,
        )
    if is_title(COEFFICIENTS, top[0]):
        raise ReadError("{place}: this row of coefficients is no point: delete it", place=table.body.place(0))


def _numbers(table: Table, used: list[int], is_chosen: bool) -> Floats:
    """If a cell is no number, say what may get past it."""
    try:
        return table.numbers(used)
    except ReadError as error:
        is_text = ~table.body.is_number[:, used]
        if is_text[0].all() or (is_text[0].any() and table.titles is None):
            advice = Sentence("If this row is the header or comes before it, give --header ROW")
        elif is_chosen or is_text[is_text.any(axis=1).argmax()].all():
            raise
        else:
            advice = Sentence("To leave the column out, give --columns")
        raise error.followed_by(advice) from None


def _notes(
    table: Table, used: list[int], names: int | None, weights: int | None, labels: int | None
) -> Iterator[Sentence]:
    yield Sentence("{n} points", n=len(table.body.rows))
    if table.titles:
        yield Sentence("coordinates: {columns}", columns=table.labels(used))
    else:
        yield Sentence("columns used: {columns}", columns=table.labels(used))
    if names is not None:
        yield Sentence("names: {column}", column=table.mention(names))
    if weights is not None:
        yield Sentence("weights: {column}", column=table.mention(weights))
    for column in sorted(set(range(table.width)) - {*used, names, weights}):
        reason = Sentence("labels") if column == labels else why_left_out(table, column, is_alone=False)
        yield Sentence(
            "left out: {column} ({reason})",
            column=table.mention(column),
            reason=reason or Sentence("not chosen"),
        )


def _warnings(table: Table, used: list[int], lacks_weights: bool) -> Iterator[Sentence]:
    for column in used:
        if may_identify(table, column):
            yield Sentence(
                "Column {column} is taken for a coordinate. If it is an identifier, give --names {column}.",
                column=table.label(column),
            )
        elif lacks_weights and is_title(WEIGHT, table.title(column)):
            yield Sentence(
                "Column {column} is taken for a coordinate. If it holds weights, give --weights {column}.",
                column=table.label(column),
            )


def weights_in(table: Table, column: int) -> Floats:
    weights = table.numbers([column])[:, 0]
    if at := first(weights <= 0):
        place = table.body.place(at[0], column)
        raise ReadError("{place}: a weight must be positive, not {weight}", place=place, weight=weights[at])
    return weights / weights.sum()
