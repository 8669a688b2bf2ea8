"""The layouts of a dendrogram, as programs and people write it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from ....spec.core.answers import Malformed
from ....spec.core.arrays import Floats, first
from ....spec.core.space import Space
from ....spec.core.wording import Sentence
from ..cells.files import read_content, read_sheet, sheet_of_text
from ..cells.headers import Table, split_header
from ..cells.precision import Heights, heights_of, no_heights
from ..cells.sheet import Format, Sheet
from ..cells.text import text_of
from ..choosing import one_reading
from ..data.point_names import Directory
from ..data.record import Data
from ..errors import ReadError
from .by_members import Step, in_pairs, steps_of
from .by_numbers import NUMBERINGS, children_by_survivor
from .column_roles import Columns, arrangements, table_of_merges
from .newick_tree import forks_of, is_newick, leaf_names, nodes_of
from .record import Merges


@dataclass(frozen=True)
class MergesReader:
    """Reads answers about this data. The other fields are what the user has said."""

    data: Data
    form: Format
    metric: str = "euclidean"
    decimals: int | None = None
    layout: str | None = None  # the only one to try

    def read(self, source: str, heights: str | None = None) -> Merges:
        """`heights` is a second file, if they were saved apart."""
        name, content = text_of(source), read_content(source, self.form)
        if isinstance(content, str) and heights is None and self._allows("newick", is_newick(content)):
            return self._newick(name, content)
        sheet = content if isinstance(content, Sheet) else sheet_of_text(name, content, self.form)
        table = table_of_merges(sheet, self.data)
        apart = None if heights is None else self._heights_apart(heights, len(table.body.rows))
        if merges := one_reading(self._layouts(table, apart)):
            return merges
        raise ReadError(
            "{source} is in no known layout of merges: numbered as by SciPy, MATLAB, R or SPSS, rows such as "
            "A+B,C,2.5, or Newick's. If it is meant to be one of them, give --layout",
            source=name,
        )

    def _allows(self, layout: str, has_its_mark: bool) -> bool:
        return has_its_mark if self.layout is None else self.layout == layout

    def _layouts(self, table: Table, apart: Heights | None) -> Iterator[Callable[[], Merges | None]]:
        for columns in arrangements(table, has_heights=apart is None):
            if len(columns.clusters) == 2 and columns.name is None:
                yield from (partial(self._numbered, table, columns, apart, name) for name in NUMBERINGS)
                yield partial(self._by_survivors, table, columns, apart)
            yield partial(self._by_members, table, columns, apart)

    def _numbered(self, table: Table, columns: Columns, apart: Heights | None, name: str) -> Merges | None:
        if not self._allows(name, _holds_numbers(table, columns)):
            return None
        numbering, ids = NUMBERINGS[name], table.numbers(columns.clusters)
        if not self._allows(name, numbering.is_used(ids)):
            return None
        columns = columns._replace(size=None) if name == "r" else columns
        merges = _described(table, columns, numbering.layout, name, numbering.first_point(ids))
        heights = apart or self._heights(table, columns.height)
        try:
            self._require_count(len(ids))
            return _with_sizes(_completed(merges, numbering.children(ids), heights), table, columns)
        except Malformed as malformed:
            return replace(merges, fault=malformed.witness)

    def _by_survivors(self, table: Table, columns: Columns, apart: Heights | None) -> Merges | None:
        """As SPSS does, but with the names of the points."""
        if not (self.data.names and self._allows("names", True) and len(table.body.rows) == self.data.n - 1):
            return None
        directory = Directory(self.data)
        rows = zip(*map(table.texts, columns.clusters), strict=True)
        children = children_by_survivor([[*map(directory.point, row)] for row in rows])
        if children is None:
            return None
        layout = Sentence("a cluster keeps the name of one of its points")
        merges = _described(table, columns, layout, "names", directory.first_point)
        return _completed(merges, children, apart or self._heights(table, columns.height))

    def _by_members(self, table: Table, columns: Columns, apart: Heights | None) -> Merges | None:
        if not self._allows("names", not table.body.is_number[:, columns.clusters].all()):
            return None
        directory = Directory(self.data, [text for c in columns.clusters for text in table.texts(c)])
        if not all(_may_list_members(table, column, directory) for column in columns.clusters):
            return None
        layout = Sentence("clusters given by their members")
        merges = _described(table, columns, layout, "names", directory.first_point)
        heights = apart or self._heights(table, columns.height)
        try:
            steps = steps_of(table, columns.clusters, columns.name, directory)
            whole = self._of_steps(merges, steps, heights)
            _require_sizes(table, columns, [sum(map(len, step)) for step in steps])
        except Malformed as malformed:
            return replace(merges, fault=malformed.witness)
        return whole

    def _newick(self, source: str, text: str) -> Merges:
        nodes = nodes_of(source, text)
        directory = Directory(self.data, leaf_names(nodes))
        merges = Merges(
            source=source,
            layout=Sentence("a tree in Newick's notation"),
            option="--layout newick",
            first_point=directory.first_point,
            is_ordered=False,
        )
        try:
            return self._of_steps(merges, *forks_of(source, nodes, directory, self.decimals))
        except Malformed as malformed:
            return replace(merges, fault=malformed.witness)

    def _of_steps(self, merges: Merges, steps: list[Step], heights: Heights) -> Merges:
        children, rows = in_pairs(steps, Space(**self.data.objects, metric=self.metric))
        self._require_count(len(rows))
        if len(rows) > len(steps) and not heights.are_given:
            raise ReadError(
                "{source} merges more than two clusters at once, which needs a height", source=merges.source
            )
        if len(rows) > len(steps):
            merges = replace(
                merges, notes=(*merges.notes, Sentence("a tie among k clusters counts as k−1 steps"))
            )
        return _completed(merges, children, heights.of_rows(rows))

    def _require_count(self, count: int) -> None:
        n = self.data.n
        self.data.refuse_doubtful_header(count + 1)
        if count != n - 1:
            raise Malformed("{n} points need {required} merges, not {got}", n=n, required=n - 1, got=count)

    def _heights(self, table: Table, column: int | None) -> Heights:
        if column is None:
            return no_heights(len(table.body.rows))
        return heights_of(table.body.cells[:, column], table.numbers([column])[:, 0], self.decimals)

    def _heights_apart(self, source: str, count: int) -> Heights:
        sheet = read_sheet(source, self.form).with_exact_values()
        table = split_header(sheet.as_column() if sheet.cells.shape == (1, count) else sheet, rows=count)
        if len(table.body.rows) != count or table.width > 2:
            raise ReadError(
                "{source} must hold one column of {count} heights, one for each merge",
                source=sheet.name,
                count=count,
            )
        return self._heights(table, table.width - 1)


def _holds_numbers(table: Table, columns: Columns) -> bool:
    """Whole numbers, but for a slip here and there. A list such as 1+2 is no slip."""
    ids, cells = table.body.values[:, columns.clusters], table.body.cells[:, columns.clusters]
    has_lists = any(set(str(word)) & set("{([+/ ") for word in cells[np.isnan(ids)])
    return bool((ids % 1 == 0).mean() >= 0.8) and not has_lists


def _may_list_members(table: Table, column: int, directory: Directory) -> bool:
    """A column of numbers does so only if they are the names of points."""
    is_numeric = table.body.is_number[:, column].all()
    return not is_numeric or all(directory.point(text) is not None for text in table.texts(column))


def _described(table: Table, columns: Columns, layout: Sentence, name: str, first_point: int) -> Merges:
    used = {*columns.clusters, columns.height, columns.size, columns.name}
    left_out = dict.fromkeys(table.mention(c) for c in range(table.width) if c not in used)
    notes = [Sentence("left out: {column}", column=column) for column in left_out]
    return Merges(
        source=table.body.name,
        layout=Sentence("{count} merges, {layout}", count=len(table.body.rows), layout=layout),
        option=f"--layout {name}",
        notes=(*notes, *table.body.notes),
        first_point=first_point,
    )


def _completed(merges: Merges, children: Floats, heights: Heights) -> Merges:
    return replace(merges, children=children.astype(int), heights=heights)


def _with_sizes(merges: Merges, table: Table, columns: Columns) -> Merges:
    _require_sizes(table, columns, merges.table[:, 3])
    return replace(merges, has_sizes=columns.size is not None)


def _require_sizes(table: Table, columns: Columns, required: ArrayLike) -> None:
    if columns.size is None:
        return
    given, counted = table.numbers([columns.size])[:, 0], np.asarray(required)
    if at := first(given != counted):
        raise Malformed(
            "step {step} gives the size of its cluster as {got}, but it should be {required}",
            step=at[0] + 1,
            required=counted[at],
            got=given[at],
        )
