"""Which columns of a table of merges hold the clusters, the heights and the sizes."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..cells.headers import Table, counts_rows, has_known_title, split_header
from ..cells.sheet import Sheet
from ..cells.titles import HEIGHT, MISSING, SIMILARITY, SIZE, STEP, is_title
from ..data.point_names import Directory
from ..data.record import Data

# The orders that untitled columns may have: a Cluster, its Height, its Size, the Name that it is given.
ORDERS = ("CCHS", "CCH", "HCC", "CH", "HC", "NCCH", "CCNH", "CCHN", "NCH", "CC", "NCC", "CCN", "C")
SPSS_WIDTH = 7


class Columns(NamedTuple):
    clusters: list[int]
    height: int | None
    size: int | None
    name: int | None


def table_of_merges(sheet: Sheet, data: Data) -> Table:
    """A first row that names two points is a merge with a bad height, and no header."""
    sheet, directory = sheet.with_exact_values(), Directory(data)
    named = [point for text in sheet.texts(0) for point in directory.members(text)] if data.names else []
    is_all_words = not sheet.is_number[0].any() and not has_known_title(sheet.cells[0])
    is_merge = is_all_words and len(named) == 2 and len(sheet.rows) == data.n - 1
    return _spss_schedule(sheet) or split_header(sheet, 0 if is_merge else None, rows=data.n - 1)


def _spss_schedule(sheet: Sheet) -> Table | None:
    """Under several rows of titles: the stage, two clusters, the coefficient, and three other stages."""
    is_row = (sheet.is_number.sum(axis=1) == SPSS_WIDTH) & (sheet.filled.sum(axis=1) == SPSS_WIDTH)
    start = int(np.argmax(is_row))
    if not is_row[start:].all():
        return None
    body = sheet.below(start)
    body = body.part(columns=body.filled.any(axis=0))
    if not body.filled.all() or not counts_rows(body.values[:, 0], 1) or body.values[-1, -1] != 0:
        return None
    return Table(body, ["stage", "cluster 1", "cluster 2", "distance", "stage", "stage", "stage"])


def arrangements(table: Table, has_heights: bool) -> Iterator[Columns]:
    """Titles decide where they can. The other columns may be in any of the `ORDERS` that fits their cells."""
    height, size = _titled(table, HEIGHT, SIMILARITY)[-1:], _titled(table, SIZE)[-1:]
    rest = [c for c in range(table.width) if c not in (*height, *size, *_titled(table, STEP))]
    titled = {role: columns for role, columns in (("H", height), ("S", size)) if columns}
    known = {*titled, *([] if has_heights else ["H"])}
    if len(rest) > 1 and rest[0] == 0 and _numbers_rows(table, rest, known):
        rest = rest[1:]
    for order in dict.fromkeys("".join(role for role in order if role not in known) for order in ORDERS):
        if _fits(table, order, rest):
            roles = {
                role: [c for c, each in zip(rest, order, strict=False) if each == role] for role in "CHSN"
            }
            roles |= titled
            yield Columns(roles["C"], *(roles[role][0] if roles[role] else None for role in "HSN"))


def _titled(table: Table, *patterns: re.Pattern[str]) -> list[int]:
    return [c for c in range(table.width) if any(is_title(words, table.title(c)) for words in patterns)]


def _fits(table: Table, order: str, rest: list[int]) -> bool:
    if len(order) > len(rest):
        return False
    body, spare = table.body, rest[len(order) :]
    for role, column in zip(order, rest, strict=False):
        if role != "C" and _is_text(table, column) != (role == "N"):
            return False
        if role == "S" and len(table.title(column)) > 2 and body.values[0, column] != 2:
            return False  # its title says that it is something else
    if order == "HCC" and body.is_number[:, rest[:3]].all():  # whole heights would look like clusters
        return not spare and bool((body.values[:, rest[0]] % 1 > 0).any())
    are_remarks = all(_is_text(table, column) for column in spare)
    return (
        not spare
        or order.endswith("S")
        or (are_remarks and (order != "C" or table.titles is not None))
        or _is_complete(table, order)
    )


def _is_complete(table: Table, order: str) -> bool:
    """With both clusters and a titled height, other titled columns may be left out."""
    return order in ("CC", "CCH") and bool(_titled(table, HEIGHT, SIMILARITY))


def _is_text(table: Table, column: int) -> bool:
    """A column of NaN is no text, and must not be passed over."""
    return not table.body.is_number[:, column].any() and not all(map(MISSING.fullmatch, table.texts(column)))


def _numbers_rows(table: Table, rest: list[int], known: set[str]) -> bool:
    """Is the first column only the number or the name of each row?"""
    values = table.body.values
    n = len(values) + 1
    if len(rest) > 2 and counts_rows(values[:, 0], n + 1):
        return True  # no point has that number, so it is that of the new cluster
    is_counted = counts_rows(values[:, 0], 0, 1, n)
    if len(values) == 1:  # one merge, whose first point may look like the number of its row
        is_counted &= values[0, 1] < 0 or values[0, 0] == values[0, 1]
    if is_counted and np.isnan(values[:, rest[1]]).all():
        return True
    if len(rest) > 2 and table.titles is not None and not table.title(0):
        return counts_rows(values[:, 0], 0, 1, n) or bool(np.isnan(values[0, 0]))
    ends_in_sizes = "S" not in known and values[0, rest[-1]] == 2 and values[-1, rest[-1]] == n
    needed = 2 if "H" in known else 3
    return is_counted and len(rest) > needed + ends_in_sizes
