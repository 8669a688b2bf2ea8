"""A table with one merge in each row, once we know what its columns hold."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ....spec.core.answers import Malformed
from ....spec.core.arrays import first
from ....spec.core.wording import Sentence
from ..cells.headers import Table
from ..cells.precision import Heights, heights_of, no_heights
from ..data.record import Data
from .column_roles import Columns
from .record import Merges


@dataclass(frozen=True)
class MergeRows:
    table: Table
    columns: Columns
    data: Data
    decimals: int | None  # of the heights, if the user has said
    heights_apart: Heights | None  # if a second file holds them

    @property
    def count(self) -> int:
        return len(self.table.body.rows)

    @property
    def are_pairs(self) -> bool:
        """Two clusters in each row, and no name for the one that they make."""
        return len(self.columns.clusters) == 2 and self.columns.name is None

    def heights(self) -> Heights:
        if self.heights_apart is not None:
            return self.heights_apart
        if self.columns.height is None:
            return no_heights(self.count)
        return heights_in(self.table, self.columns.height, self.decimals)

    def described(self, layout: Sentence, name: str, first_point: int) -> Merges:
        """A reading that says how the file is understood, and has no merges yet."""
        table, columns = self.table, self.columns
        used = {*columns.clusters, columns.height, columns.size, columns.name}
        left_out = dict.fromkeys(table.mention(c) for c in range(table.width) if c not in used)
        notes = [Sentence("left out: {column}", column=column) for column in left_out]
        return Merges(
            source=table.body.name,
            layout=Sentence("{count} merges, {layout}", count=self.count, layout=layout),
            option=f"--layout {name}",
            notes=(*notes, *table.body.notes),
            first_point=first_point,
        )

    def require_sizes(self, required: ArrayLike) -> None:
        if self.columns.size is None:
            return
        given, counted = self.table.numbers([self.columns.size])[:, 0], np.asarray(required)
        if at := first(given != counted):
            raise Malformed(
                "step {step} gives the size of its cluster as {got}, but it should be {required}",
                step=at[0] + 1,
                required=counted[at],
                got=given[at],
            )


def heights_in(table: Table, column: int, decimals: int | None) -> Heights:
    return heights_of(table.body.cells[:, column], table.numbers([column])[:, 0], decimals)


def require_count(data: Data, count: int) -> None:
    data.refuse_doubtful_header(count + 1)
    if count != data.n - 1:
        raise Malformed(
            "{n} points need {required} merges, not {got}", n=data.n, required=data.n - 1, got=count
        )
