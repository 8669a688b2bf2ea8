"""The layouts of a partition."""

from functools import partial

from ..cells.files import read_sheet
from ..cells.sheet import Format
from ..choosing import one_reading
from ..data.record import Data
from ..errors import ReadError
from .by_labels import labels_in_column, labels_in_rows, labels_under_names
from .by_sets import bracketed_sets, set_in_each_row, sets_in_column
from .record import Labels


def read_labels(
    source: str,
    data: Data,
    form: Format | None = None,
    *,
    column: str | None = None,
    layout: str | None = None,
    has_noise: bool = False,
) -> Labels:
    """`layout` is labels or sets, if the user has said. With noise, sets may leave points out."""
    sheet = read_sheet(source, form)
    layouts = {
        "labels": [
            partial(labels_in_rows, sheet, data),
            partial(labels_under_names, sheet, data),
            partial(labels_in_column, sheet, data),
        ],
        "sets": [
            partial(bracketed_sets, sheet, data, has_noise),
            partial(sets_in_column, sheet, data, has_noise),
            partial(set_in_each_row, sheet, data),
        ],
    }
    if column is not None:
        layouts = {"labels": [partial(labels_in_column, sheet, data, column)]}
    if labels := one_reading(each for name in layouts if layout in (None, name) for each in layouts[name]):
        return labels
    raise ReadError(
        "{source} holds neither a label for each of the {n} points, nor sets of points such as {example}",
        source=sheet.name,
        n=data.n,
        example="{A, B}",
    )
