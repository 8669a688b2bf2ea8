"""k points that stand for their clusters."""

from collections.abc import Hashable
from typing import Any

import numpy as np

from ....spec.beyond import kmedoids
from ....spec.beyond.kmedoids import Medoids
from ...cases import Case
from ...cases.arguments import DATA, SEED, K
from ..core import answers, r_forms
from ..core.marking import Shelf
from ..core.operation import Operation
from .cases import CASES
from .marking import MedoidsMarking
from .mistakes import MISTAKES


class MedoidsAndLabels(answers.AnswerShape):
    def read(self, answer: Any, case: Case) -> Medoids:
        return kmedoids.read_medoids(answer, case.size)

    def from_r(self, answer: Any, case: Case) -> Any:
        """A `pam` object, or a list with both parts."""
        indices = r"id\.med" if r_forms.field(answer, r"id\.med") else r"m[eé]do[iï]de?s?"
        parts = r_forms.unnamed(answer, indices, r_forms.LABELS)
        if not isinstance(parts, list) or len(parts) != 2:
            return parts
        return r_forms.from_one([r_forms.vector(parts[0]), r_forms.labels(parts[1], case.size)])

    def choices(self, answer: Medoids) -> Hashable:
        return frozenset(answer.medoids.tolist()), answers.PARTITION.choices(answer.labels)

    def drawn(self, answer: Medoids) -> dict[str, Any]:
        """Each point is tied to the medoid that has its label."""
        points, places = np.nonzero(answer.labels[:, None] == answer.labels[answer.medoids])
        ties = np.column_stack([points, answer.medoids[places]])
        return {"edges": ties, "medoids": answer.medoids, **answers.PARTITION.drawn(answer.labels)}


OPERATION = Operation(
    name="kmedoids",
    summary="k points that stand for their clusters",
    arguments=(*DATA, K, SEED),
    answer=MedoidsAndLabels("(medoids, labels), where the medoids are indices of points"),
    check=kmedoids.check_kmedoids,
    clauses=(kmedoids.WELL_FORMED, kmedoids.NEAREST, kmedoids.BEST, kmedoids.NO_SWAP, kmedoids.PRECISION),
    marked=(kmedoids.NEAREST, kmedoids.BEST),
    marking=MedoidsMarking(
        ready_made=(
            Shelf("kmedoids", r"\w*pam|alternating|fit"),
            Shelf("sklearn_extra.cluster", "fit"),
            Shelf("cluster", "pam|clara", "r"),
        ),
        least_size=12,
    ),
    cases=CASES,
    mistakes=MISTAKES,
    declarations=(kmedoids.ALGORITHM.name,),
)
