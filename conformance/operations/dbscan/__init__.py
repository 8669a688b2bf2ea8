"""Clusters where the points are dense, and noise elsewhere."""

from typing import Any

from ....spec.beyond import dbscan
from ....spec.core.arrays import Integers
from ...cases import Case
from ...cases.arguments import DATA, RADIUS
from ..core import answers
from ..core.marking import Shelf
from ..core.operation import Operation
from .cases import CASES, MIN_POINTS
from .marking import DensityMarking
from .mistakes import MISTAKES


class LabelsAndNoise(answers.Partition):
    def read(self, answer: Any, case: Case) -> Integers:
        return dbscan.read_labels(answer, case.size, case.arguments.get("points"))

    def from_r(self, answer: Any, case: Case) -> Any:
        """Clusters are numbered from 1, so noise may also be 0 or NA."""
        labels = super().from_r(answer, case)
        return labels if dbscan.NOISE in labels else [label or dbscan.NOISE for label in labels]

    def drawn(self, answer: Integers) -> dict[str, Any]:
        return {"labels": answer, "noise": (answer == dbscan.NOISE).nonzero()[0]}


OPERATION = Operation(
    name="dbscan",
    summary="clusters where the points are dense, and noise elsewhere",
    arguments=(*DATA, RADIUS, MIN_POINTS),
    answer=LabelsAndNoise("a label for each point, with −1 for noise"),
    check=dbscan.check_dbscan,
    clauses=(
        dbscan.WELL_FORMED,
        dbscan.CORE,
        dbscan.MAXIMAL,
        dbscan.BORDER,
        dbscan.IS_NOISE,
        dbscan.CONNECTED,
        dbscan.PRECISION,
    ),
    marked=(dbscan.CORE, dbscan.MAXIMAL, dbscan.BORDER, dbscan.IS_NOISE, dbscan.CONNECTED),
    marking=DensityMarking(
        ready_made=(Shelf("dbscan", "dbscan", "r"), Shelf("fpc", "dbscan", "r")), least_size=12
    ),
    cases=CASES,
    mistakes=MISTAKES,
)
