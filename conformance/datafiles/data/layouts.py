"""The data of an exercise: does the file hold points, dissimilarities or similarities?"""

from dataclasses import replace

import numpy as np

from ....spec.core.arrays import Floats
from ....spec.core.wording import Sentence
from ....spec.distance import check_dissimilarity
from ..cells.headers import split_header
from ..cells.sheet import Format, Sheet
from ..cells.text import text_of
from ..cells.totals import refuse_totals
from ..choosing import ambiguity
from ..errors import Ambiguous, ReadError
from .points import Roles, read_points, weights_in
from .record import Data
from .table_grids import Square, peaks_on_diagonal
from .table_layouts import find_square, has_names_of_a_table, read_square, speaks_of_similarity
from .written_points import read_data_sheet

KINDS = {
    "points": Sentence("a point in each row"),
    "table": Sentence("dissimilarities"),
    "similarity": Sentence("similarities"),
}
IF_POINTS = Sentence("If its rows are points, give --as points")


def read_data(
    source: str, form: Format | None = None, *, kind: str | None = None, roles: Roles | None = None
) -> Data:
    """`kind` is points, table or similarity, if the user has said."""
    form, roles = form or Format(), roles or Roles()
    sheet = read_data_sheet(source, form)
    if kind == "points" or (kind is None and (roles.coordinates or roles.labels)):
        return read_points(sheet, form.header, roles)
    entries, weights = _without_weights(sheet, form.header, roles.weights)
    if kind is not None:
        square = read_square(entries, form.header, of_similarities=kind == "similarity")
    elif (square := _unmistakable_table(entries, form.header, roles)) is None:
        return read_points(sheet, form.header, roles)
    data = Data(sheet.name, (square.layout, *square.notes), len(square.table), square.names, weights=weights)
    if kind == "similarity":
        return _converted(data, square.table)
    return _with_table(data, square.table)


def _unmistakable_table(sheet: Sheet, header: int | None, roles: Roles) -> Square | None:
    """Any rectangle of numbers could be points, so they are what is left when no table is found."""
    refuse_totals(sheet)
    try:
        square = find_square(sheet, header)
    except Ambiguous:
        raise
    except ReadError as error:
        _refuse_unless_points(sheet, header, roles, error)
        return None
    if square is not None:
        _refuse_other_readings(square, speaks_of_similarity(sheet))
        return square
    if has_names_of_a_table(sheet, header):
        fault = ReadError(
            "{source} names its rows as its columns, but is no square or triangle", source=sheet.name
        )
        raise fault.followed_by(IF_POINTS)
    return None


def _refuse_unless_points(sheet: Sheet, header: int | None, roles: Roles, as_table: ReadError) -> None:
    if has_names_of_a_table(sheet, header):
        raise as_table.followed_by(IF_POINTS)
    try:
        read_points(sheet, header, replace(roles, weights=None))
    except ReadError as as_points:
        is_same_cell = as_table.cell_at is not None and as_points.cell_at == as_table.cell_at
        if is_same_cell or len(sheet.rows) > len(sheet.columns) + 2:
            return  # the fault of the points is all there is to say
        raise ReadError(
            "{source} fits no layout. As points (--as points): {points}. As a table (--as table): {table}",
            source=sheet.name,
            points=as_points.sentence,
            table=as_table.sentence,
        ) from None


def _refuse_other_readings(square: Square, is_titled_similarity: bool) -> None:
    could_be_points = square.entries.filled.all() and len(square.entries.columns) > 1
    if square.may_be_similarity:
        options = ["similarity", "points" if could_be_points or not square.is_evident else "table"]
    elif is_titled_similarity:
        options = ["similarity", "table"] if square.is_evident else ["similarity", "points", "table"]
    elif not square.is_evident:
        options = ["points", "table"]
    else:
        return
    raise ambiguity(square.source, {f"--as {kind}": KINDS[kind] for kind in options})


def _without_weights(sheet: Sheet, header: int | None, title: str | None) -> tuple[Sheet, Floats | None]:
    if title is None:
        return sheet, None
    table = split_header(sheet, header)
    column = table.find(title)
    rest = sheet.part(columns=np.arange(table.width) != column)
    return rest.noting(Sentence("weights: {column}", column=text_of(title))), weights_in(table, column)


def _converted(data: Data, similarity: Floats) -> Data:
    """Subtract each similarity from that of a point with itself, which is 1 or more if it is not given."""
    is_given = similarity.diagonal().any()
    if is_given and not peaks_on_diagonal(similarity):
        raise ReadError(
            "{source} is no table of similarities: its diagonal must hold its greatest number throughout",
            source=data.source,
        )
    full = float(similarity.max() if is_given else max(1.0, similarity.max()))
    dissimilarity = full - similarity
    np.fill_diagonal(dissimilarity, 0.0)
    note = Sentence("dissimilarity = {full} − similarity", full=full)
    return _with_table(replace(data, full_similarity=full, notes=(*data.notes, note)), dissimilarity)


def _with_table(data: Data, dissimilarity: Floats) -> Data:
    if witness := check_dissimilarity(dissimilarity).witness:
        raise ReadError(
            "{source} is not a table of dissimilarities: {witness}. "
            "If it holds something else, give --as points or --as similarity",
            source=data.source,
            witness=witness,
        ).naming(data.names_from(1))
    return replace(data, dissimilarity=dissimilarity)
