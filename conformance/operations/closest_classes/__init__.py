"""One step of the direct method: two clusters at least dissimilarity."""

from collections.abc import Hashable
from typing import Any

import numpy as np
from numpy.random import Generator

from ....spec import Verdict, closest_classes
from ....spec.closest_classes import Chosen
from ....spec.core.arrays import Floats
from ....spec.core.space import Space
from ...cases import Case, Cases, draws
from ...cases.arguments import DATA, LABELS, WEIGHTS, Linkage
from ...cases.case import Arguments
from ..class_dissimilarity.mistakes import WITHOUT_HISTORY
from ..core import answers, r_forms
from ..core.operation import Operation
from ..core.variants import Part
from ..linkage.ties import first_pair
from .mistakes import MISTAKES


class TwoClusters(answers.AnswerShape):
    def read(self, answer: Any, case: Case) -> Chosen:
        match answer:
            case [[a, b], value]:
                answer = [a, b, value]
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
    labels = case.arguments["labels"]
    clusters = {label: np.flatnonzero(labels == label).tolist() for label in range(case.cluster_count)}
    return first_pair(clusters, (chosen.a, chosen.b), case)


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
    parts=tuple(map(Part, [("a", "b"), ("a", "b", "value"), ("pair",), ("pair", "value")])),
    first_on_ties=_first_pair,
)
