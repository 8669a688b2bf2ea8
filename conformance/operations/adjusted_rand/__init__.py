"""How well two partitions agree, beyond what chance would give."""

from typing import Any

import numpy as np
from numpy.random import Generator

from ....spec.beyond import adjusted_rand
from ....spec.core.arrays import Integers
from ....spec.core.space import Space
from ...cases import Case, Cases, draws
from ...cases.arguments import LABELS, Labelings, Labels
from ...cases.case import Arguments
from ..core import answers
from ..core.marking import Shelf
from ..core.operation import Operation
from ..core.variants import Step
from .marking import AgreementMarking
from .mistakes import MISTAKES


class TwoLabelings(Labelings):
    def is_valid(self, value: Integers, case: Case) -> bool:
        return len(value) == 2

    def drawn(self, value: Integers, case: Case) -> dict[str, Any]:
        """The table of the two partitions: each point stands at its two labels."""
        return {"points": value.T, "labels": value[0]}


def _two_partitions(rng: Generator, space: Space) -> Arguments:
    """From equal to unrelated, and under different names."""
    first, other = draws.labels(rng, space.n), draws.labels(rng, space.n)
    mixed = np.where(rng.random(space.n) < rng.choice([0, 0.2, 0.2, 0.5, 1, 1]), other, first)
    second = LABELS.restricted(mixed, np.arange(space.n))
    return {"labelings": [first, rng.permutation(second.max() + 1)[second]]}


def _has_an_index(case: Case) -> bool:
    _, expected, most = adjusted_rand.agreement(*case.arguments["labelings"].tolist())
    return expected != most


def _one_by_one(case: Case) -> list[Arguments]:
    first, second = case.arguments["labelings"]
    return [{"first": first, "second": second}]


OPERATION = Operation(
    name="adjusted_rand",
    summary="how well two partitions agree, beyond what chance would give",
    arguments=(TwoLabelings("labelings"),),
    answer=answers.NUMBER,
    check=adjusted_rand.check_adjusted_rand,
    clauses=(adjusted_rand.WELL_FORMED, adjusted_rand.VALUE, adjusted_rand.PRECISION),
    marked=(adjusted_rand.VALUE,),
    marking=AgreementMarking(
        ready_made=(
            Shelf("sklearn.metrics", "adjusted_rand_score"),
            Shelf("mclust", "adjustedRandIndex", "r"),
        )
    ),
    cases=Cases(draw=_two_partitions, allows=_has_an_index, rounds=2, largest_size=1100),
    mistakes=MISTAKES,
    steps=(Step((Labels("first"), Labels("second")), _one_by_one, instead_of=("labelings",)),),
)
