"""The claim that some labels are what a method of partitioning gives on some data."""

from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np

from ...reports.document import Document
from ...reports.figures import points_figure
from ...spec import Verdict
from ...spec.core.answers import read_partition
from ...spec.core.arrays import Integers
from ...spec.core.conventions import Conventions
from ...spec.core.space import Space
from ...spec.core.verdict import Clause
from ...spec.partitions import has_k_classes
from ..datafiles import Data, Labels, ReadError


@dataclass(frozen=True)
class PartitionClaim:
    data: Data
    answer: Labels
    is_float32: bool
    metric: str = "euclidean"

    @cached_property
    def space(self) -> Space:
        return Space(**self.data.objects, metric=self.metric, weights=self.data.weights)

    @cached_property
    def clusters(self) -> Integers:
        """The labels, as numbers from 0."""
        return read_partition(self.answer.labels, None)

    @property
    def count(self) -> int:
        return len(set(self.answer.labels))

    @property
    def conventions(self) -> Conventions:
        return {"precision": "float32"} if self.is_float32 else {}

    def form(self, clause: Clause, k: int | None = None) -> Verdict:
        """Is there a label for each point, in as many clusters as were asked for?"""
        if self.answer.fault is not None:
            return Verdict("fail", clause, self.answer.fault)
        return has_k_classes(clause, self.clusters, k or self.count)

    def refuse_weights(self, method: str) -> None:
        if self.data.weights is not None:
            raise ReadError("{method} takes no weights", method=method)

    def draw(self, document: Document, verdict: Verdict, **marks: Any) -> None:
        """The points by cluster, with the one at fault marked."""
        if self.data.points is None or self.answer.fault is not None:
            return
        stray = verdict.witness.point if verdict.witness else None
        document.figure(
            partial(
                points_figure,
                self.data.points,
                names=document.names,
                labels=np.array(self.answer.labels),
                wrong=None if stray is None else ([stray], [stray]),
                **marks,
            )
        )
