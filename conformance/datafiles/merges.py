"""Tables of merges, as SciPy, scikit-learn, R and people write them."""

import re
from dataclasses import dataclass

import numpy as np

from ...spec.core.answers import Malformed
from ...spec.core.arrays import Floats, first
from ...spec.core.space import InputError
from ...spec.core.wording import Sentence
from ...spec.tree import read_tree
from .data import Data
from .members import children_of_members
from .printing import Printing, printing_of
from .sheets import Format, read_sheet
from .tables import Table, counts_rows, read_table
from .words import HEIGHT, MISSING, SIZE, STEP, means, text_of


@dataclass(frozen=True)
class Merges:
    source: str
    notes: tuple[Sentence, ...]
    table: Floats  # SciPy's layout
    printing: Printing | None  # None if there are no heights
    first_object: int  # the number that the file gives it
    fault: Sentence | None  # why this is no tree of the data


def read_merges(source: str, data: Data, form: Format | None = None, heights: str | None = None) -> Merges:
    """`heights` is a second file, if they were saved apart."""
    table = read_table(read_sheet(source, form).with_exact_values(), rows=data.n - 1)
    body = table.body
    pair, height, size = _roles(table, has_heights=heights is None)
    notes = [Sentence("{count} merges", count=len(body.rows))]
    notes += [
        Sentence("left out: {column}", column=table.mention(c))
        for c in range(table.width)
        if c not in (*pair, height, size)
    ]
    levels = (table, height) if heights is None else _heights_apart(heights, form, len(body.rows))
    values, printing = np.zeros(len(body.rows)), None
    if levels[1] is not None:
        values = levels[0].numbers([levels[1]])[:, 0]
        printing = printing_of(levels[0].body.cells[:, levels[1]], values)
    sizes = None if size is None else table.numbers([size])[:, 0]

    ids = body.values[:, pair]
    is_named = np.isnan(ids).mean() > 0.2 or any(
        re.search(r"[{+]", str(c)) for c in body.cells[:, pair][np.isnan(ids)]
    )
    first_object = int(_is_r(ids) or (size is None and set(ids.flat) == set(range(1, ids.size + 1))))
    if is_named:
        first_object = int(not any(re.search(r"\b0\b", text_of(cell)) for cell in body.cells[:, pair].flat))
        layout = Sentence("classes given by their members")
    elif _is_r(ids):
        layout = Sentence("numbered as R does")
    else:
        layout = (
            Sentence("numbered from 1") if first_object else Sentence("numbered as SciPy and scikit-learn do")
        )
    merges, fault = np.empty((0, 4)), None
    try:
        _count(len(ids), data)
        children = (
            children_of_members(table, pair, data, first_object)
            if is_named
            else _from_ids(table.numbers(pair), first_object)
        )
        merges = np.column_stack([children, values, _sizes(children) if sizes is None else sizes])
        read_tree(merges, data.n)
    except Malformed as malformed:
        fault = malformed.witness
    return Merges(
        body.name, (notes[0], layout, *notes[1:], *body.notes), merges, printing, first_object, fault
    )


def _roles(table: Table, has_heights: bool) -> tuple[list[int], int | None, int | None]:
    """The columns of the two classes, of the height and of the size: by title, or else in that order."""
    values, everyone = table.body.values, range(table.width)
    height, size, step = (
        next((c for c in reversed(everyone) if means(words, table.title(c))), None)
        for words in (HEIGHT, SIZE, STEP)
    )
    rest = [c for c in everyone if c not in (height, size, step)]
    needed = 2 + (has_heights and height is None)
    if len(rest) > 1 and rest[0] == 0 and _numbers_rows(table, rest, needed, has_sizes=size is not None):
        rest = rest[1:]
    is_text = np.isnan(values[:, rest]).all(axis=0).tolist()
    if is_text == [True, False] and needed == 3:  # one column names what each step makes
        return rest[:1], rest[1], size
    if is_text == [True]:
        return rest, height if has_heights else None, size
    if len(rest) < 2:
        raise InputError(f"{table.body.name} needs two columns for the classes that each step merges")
    if (
        needed == len(rest) == 3
        and (values[:, rest[0]] % 1 > 0).any()
        and not (values[:, rest[1:]] % 1 > 0).any()
    ):
        return rest[1:], rest[0], size
    spare = [c for c in rest[2:] if not _is_remark(table, c) or needed == len(rest) == 3]
    if needed == 3 and spare:
        height = spare.pop(0)
    if size is None and spare and not _is_r(values[:, rest[:2]]):
        size = spare[0]
    return rest[:2], height if has_heights else None, size


def _numbers_rows(table: Table, rest: list[int], needed: int, has_sizes: bool) -> bool:
    """Is the first column only the number or the name of each row?"""
    values = table.body.values
    is_counted = counts_rows(values[:, 0], 0, 1, len(values) + 1)
    if len(values) == 1:  # one merge, whose first object may look like the number of its row
        is_counted &= values[0, 1] < 0 or values[0, 0] == values[0, 1]
    if is_counted and np.isnan(values[:, rest[1]]).all():
        return True
    if len(rest) > 2 and table.titles is not None and not table.title(0):
        return counts_rows(values[:, 0], 0, 1, len(values) + 1) or bool(np.isnan(values[0, 0]))
    ends_in_sizes = not has_sizes and values[0, rest[-1]] == 2 and values[-1, rest[-1]] == len(values) + 1
    return is_counted and len(rest) > needed + ends_in_sizes


def _is_remark(table: Table, column: int) -> bool:
    """A column of NaN is no remark, and must not be passed over."""
    texts = map(text_of, table.body.cells[:, column])
    return bool(np.isnan(table.body.values[:, column]).all()) and not all(map(MISSING.fullmatch, texts))


def _heights_apart(source: str, form: Format | None, count: int) -> tuple[Table, int]:
    sheet = read_sheet(source, form)
    table = read_table(sheet.as_column() if sheet.cells.shape == (1, count) else sheet, rows=count)
    if len(table.body.rows) != count or table.width > 2:
        raise InputError(f"{table.body.name} must hold one column of {count} heights, one for each merge")
    return table, table.width - 1


def _count(count: int, data: Data) -> None:
    if count == data.n - 2 and data.is_doubtful:
        raise InputError(
            f"{data.source} has one object too many: if its first row is a header, give --header 1"
        )
    if count != data.n - 1:
        raise Malformed(
            "{n} objects need {required} merges, not {got}", n=data.n, required=data.n - 1, got=count
        )


def _is_r(ids: Floats) -> bool:
    """R numbers the objects −1, −2…, and its first step can only merge two of them."""
    return bool((ids[0] < 0).all())


def _from_ids(ids: Floats, first_object: int) -> Floats:
    """Renumber as SciPy does. A witness keeps the file's own number."""
    n = len(ids) + 1
    children = np.where(ids < 0, -ids - 1, ids + n - 1) if _is_r(ids) else ids - first_object
    is_unknown = (ids % 1 != 0) | (children < 0) | (children >= np.arange(n, 2 * n - 1)[:, None])
    if at := first(is_unknown | (_is_r(ids) & ((ids == 0) | (ids < -n)))):
        raise Malformed(
            "step {step} merges class {id}, which does not exist by then", step=at[0] + 1, id=ids[at]
        )
    is_repeated = np.ones(ids.size, dtype=bool)
    is_repeated[np.unique(ids, return_index=True)[1]] = False
    if at := first(is_repeated.reshape(-1, 2)):
        raise Malformed("step {step} merges class {id} a second time", step=at[0] + 1, id=ids[at])
    return children


def _sizes(children: Floats) -> list[int]:
    sizes = [1] * (len(children) + 1)
    for a, b in children.astype(int).tolist():
        sizes.append(sizes[a] + sizes[b])
    return sizes[len(children) + 1 :]
