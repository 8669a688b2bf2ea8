"""k points that stand for their clusters."""

from collections.abc import Hashable
from typing import Any

import numpy as np
from numpy.random import Generator

from ....spec.beyond import kmedoids
from ....spec.beyond.kmedoids import Medoids
from ....spec.core.space import Space
from ...cases import Case, Cases, draws
from ...cases.arguments import DATA, SEED, K
from ...cases.case import Arguments
from ..core import answers, r_forms
from ..core.marking import Shelf
from ..core.operation import Operation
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
        return {"edges": ties, **answers.PARTITION.drawn(answer.labels)}


def _places(space: Space) -> int:
    """How many points are not at 0 from an earlier one, give or take rounding."""
    is_close = space.table <= 1e-12 * space.table.max()
    return space.n - int(np.triu(is_close, 1).any(axis=0).sum())


def _k_and_seed(rng: Generator, space: Space) -> Arguments:
    return {
        "k": min(draws.cluster_count(rng, _places(space)), draws.MOST_CLUSTERS),
        "seed": int(rng.integers(1000)),
    }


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
            Shelf("kmedoids", r"\w*pam|alternating|KMedoids"),
            Shelf("sklearn_extra.cluster", "KMedoids"),
            Shelf("cluster", "pam|clara", "r"),
        ),
        least_size=12,
    ),
    cases=Cases(
        draw=_k_and_seed,
        allows=lambda case: case.space is not None and case.arguments["k"] <= _places(case.space),
        rounds=1.5,
        for_each_metric=5,
        largest_size=140,
    ),
    mistakes=MISTAKES,
    declarations=(kmedoids.ALGORITHM.name,),
)
