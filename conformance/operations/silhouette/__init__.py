"""How much nearer each point is to its own cluster than to the next one."""

from typing import Any

import numpy as np

from ....spec.beyond import silhouette
from ...cases import Case, Cases, draws
from ...cases.arguments import DATA, LABELS
from ..core import answers, r_forms
from ..core.marking import Shelf
from ..core.operation import Operation
from .marking import SilhouetteMarking
from .mistakes import MISTAKES


class ValuesOrMean(answers.Numbers):
    def read(self, answer: Any, case: Case) -> Any:
        return silhouette.read_values(answer, case.size)

    def from_r(self, answer: Any, case: Case) -> Any:
        """A `silhouette` object is a matrix, whose last column has the values."""
        values = r_forms.unnamed(answer, r"sil\w*|s|widths?")
        is_matrix = isinstance(values, list) and all(isinstance(row, list) and row for row in values)
        return [row[-1] for row in values] if is_matrix else values


def _has_clear_values(case: Case) -> bool:
    """Where a and b are both mere rounding, as between parallel vectors under cosine, so is their ratio."""
    if case.space is None or not 1 < case.cluster_count < case.size:
        return False
    return (
        case.space.metric.is_distance
        or np.maximum(*silhouette.mean_distances(case.space, case.arguments["labels"])).min() > 1e-12
    )


OPERATION = Operation(
    name="silhouette",
    summary="how much nearer each point is to its own cluster than to the next one",
    arguments=(*DATA, LABELS),
    answer=ValuesOrMean("a number for each point, or their mean"),
    check=silhouette.check_silhouette,
    clauses=(silhouette.WELL_FORMED, silhouette.VALUE, silhouette.PRECISION),
    marked=(silhouette.VALUE,),
    marking=SilhouetteMarking(
        ready_made=(
            Shelf("sklearn.metrics", "silhouette_(score|samples)"),
            Shelf("cluster", "silhouette", "r"),
        )
    ),
    cases=Cases(
        draw=lambda rng, space: {"labels": draws.scored_labels(rng, space)},
        allows=_has_clear_values,
        rounds=1.5,
        for_each_metric=4,
    ),
    mistakes=MISTAKES,
)
