"""The layouts of a dendrogram, as programs and people write it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from ..cells.files import read_content, read_sheet, sheet_of_text
from ..cells.headers import Table, split_header
from ..cells.precision import Heights
from ..cells.sheet import Format, Sheet
from ..cells.text import text_of
from ..choosing import one_reading
from ..data.record import Data
from ..errors import ReadError
from .by_members import read_members
from .by_numbers import NUMBERINGS, read_numbered
from .by_survivors import read_survivors
from .column_roles import arrangements, table_of_merges
from .newick_tree import is_newick, read_newick
from .record import Merges
from .rows import MergeRows, heights_in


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
        if isinstance(content, str) and heights is None and self._is_tree(content):
            return read_newick(name, content, self.data, self.metric, self.decimals)
        sheet = content if isinstance(content, Sheet) else sheet_of_text(name, content, self.form)
        table = table_of_merges(sheet, self.data)
        apart = None if heights is None else self._heights_apart(heights, len(table.body.rows))
        merges = one_reading(self._layouts(table, apart))
        if merges is None or merges.fault is not None:
            self._refuse_if_upside_down(table, apart)
        if merges is None:
            raise ReadError(
                "{source} is in no known layout of merges: numbered as by SciPy, MATLAB, R or SPSS, "
                "rows such as A+B,C,2.5, or Newick's. If it is meant to be one of them, give --layout",
                source=name,
            )
        return merges

    def _is_tree(self, text: str) -> bool:
        return is_newick(text) if self.layout is None else self.layout == "newick"

    def _layouts(self, table: Table, apart: Heights | None) -> Iterator[Callable[[], Merges | None]]:
        is_chosen = self.layout is not None
        for columns in arrangements(table, has_heights=apart is None):
            rows = MergeRows(table, columns, self.data, self.decimals, apart)
            for name in NUMBERINGS:
                if self.layout in (None, name):
                    yield partial(read_numbered, rows, name, is_chosen)
            if self.layout in (None, "names"):
                yield partial(read_survivors, rows)
                yield partial(read_members, rows, self.metric, is_chosen)

    def _refuse_if_upside_down(self, table: Table, apart: Heights | None) -> None:
        """Some programs list the last merge first. That is another layout, and no mistake."""
        upside_down = replace(table, body=table.body.part(slice(None, None, -1)))
        try:
            merges = one_reading(self._layouts(upside_down, apart))
        except ReadError:
            return
        if merges is not None and merges.fault is None and (np.diff(merges.heights.values) >= 0).all():
            raise ReadError(
                "{source} lists the merges from the last to the first: reverse its rows", source=merges.source
            )

    def _heights_apart(self, source: str, count: int) -> Heights:
        sheet = read_sheet(source, self.form).with_exact_values()
        table = split_header(sheet.as_column() if sheet.cells.shape == (1, count) else sheet, rows=count)
        if len(table.body.rows) != count or table.width > 2:
            raise ReadError(
                "{source} must hold one column of {count} heights, one for each merge",
                source=sheet.name,
                count=count,
            )
        return heights_in(table, table.width - 1, self.decimals)
