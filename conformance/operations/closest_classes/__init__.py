"""One step of the direct method: two clusters at least dissimilarity."""

from collections.abc import Hashable
from typing import Any

import numpy as np
from numpy.random import Generator

from ....spec import Verdict, closest_classes
from ....spec.class_dissimilarity import class_length
from ....spec.closest_classes import Chosen
from ....spec.core.arrays import Floats
from ....spec.core.space import Space
from ....spec.methods import METHODS
from ...cases import Case, Cases, draws
from ...cases.arguments import DATA, LABELS, WEIGHTS, Dissimilarity, Linkage
from ...cases.case import Arguments
from ..class_dissimilarity.mistakes import WITHOUT_HISTORY
from ..core import answers, r_forms
from ..core.operation import Operation
from ..core.variants import Part, Step
from ..linkage.ties import first_pair
from .mistakes import MISTAKES


class TwoClusters(answers.AnswerShape):
    def read(self, answer: Any, case: Case) -> Chosen:
        a, b, value = closest_classes.read_chosen(answer, range(case.cluster_count))
        return Chosen(int(a), int(b), value)

    def from_r(self, answer: Any, case: Case) -> Any:
        parts = [each for part in r_forms.vector(r_forms.unnamed(answer)) for each in r_forms.vector(part)]
        return [*r_forms.from_one(parts[:2]), *parts[2:]]

    def reals(self, answer: Chosen) -> Floats:
        return np.array([] if answer.value is None else [answer.value])

    def choices(self, answer: Chosen) -> Hashable:
        return frozenset(answer[:2])


def _first_pair(chosen: Chosen, case: Case, verdict: Verdict) -> Verdict:
    return first_pair(dict(enumerate(each.tolist() for each in _members(case))), (chosen.a, chosen.b), case)


def _members(case: Case) -> list[Any]:
    return [np.flatnonzero(case.arguments["labels"] == label) for label in range(case.cluster_count)]


def _table_of_clusters(case: Case) -> list[Arguments]:
    assert case.space
    space, method, clusters = case.space, METHODS[str(case.method)], _members(case)
    lengths = np.triu([[class_length(space, method, a, b) for b in clusters] for a in clusters], 1)
    return [{"table": lengths + lengths.T}]


def _stage(rng: Generator, space: Space) -> Arguments:
    """With two clusters there is no choice, so most cases have more."""
    k = int(rng.integers(min(3, space.n), min(max(3, space.n * 2 // 3), space.n, draws.MOST_CLUSTERS) + 1))
    return {"labels": draws.labels_of(rng, space.n, space.n if rng.random() < 0.1 and space.n <= 16 else k)}


OPERATION = Operation(
    name="closest_classes",
    summary="one step of the direct method: two clusters at least dissimilarity",
    arguments=(*DATA, LABELS, Linkage("method", WITHOUT_HISTORY), WEIGHTS),
    answer=TwoClusters("the labels (a, b) of two clusters, and optionally their dissimilarity"),
    check=closest_classes.check_closest_classes,
    clauses=(
        closest_classes.WELL_FORMED,
        closest_classes.CLOSEST,
        closest_classes.VALUE,
        closest_classes.PRECISION,
    ),
    marked=(closest_classes.CLOSEST, closest_classes.VALUE),
    cases=Cases(
        draw=_stage,
        allows=lambda case: case.cluster_count > 1,
        rounds=0.3,
        largest_size=27,
        for_each_metric=2,
    ),
    mistakes=MISTAKES,
    steps=(Step((Dissimilarity("table"),), _table_of_clusters, instead_of=("points", "labels")),),
    parts=tuple(map(Part, [("a", "b"), ("a", "b", "value"), ("pair",), ("pair", "value")])),
    first_on_ties=_first_pair,
)
