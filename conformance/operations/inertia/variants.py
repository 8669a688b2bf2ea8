"""One or two of the three inertias, and the inertia of one cluster."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np

from ....spec import Verdict, inertia
from ....spec.core import fields
from ....spec.core.answers import read_numbers
from ....spec.core.arrays import Floats
from ....spec.core.conventions import Conventions, tolerance_for, validated
from ....spec.core.space import Space
from ....spec.core.tolerance import Tolerance, under_tolerance
from ...cases import Case
from ...cases.arguments import CENTERS, CLUSTER, Coordinates, Point
from ..core import answers, r_forms
from ..core.mistakes import Symptom
from ..core.variants import Part, Step, clusters_of
from .mistakes import MISTAKES

NAMES = inertia.Inertia._fields
CLAUSES = (inertia.WITHIN, inertia.BETWEEN, inertia.TOTAL)


@dataclass(frozen=True)
class SomeInertias(answers.Numbers):
    """They are read as all three, with 0 for those that are not asked."""

    places: tuple[int, ...]

    def read(self, answer: Any, case: Case) -> Floats:
        if isinstance(answer, np.ndarray) and answer.shape == (3,):  # it has been read already
            return answer
        given = r_forms.dropped(r_forms.unnamed(answer, *(fields.INERTIAS[at] for at in self.places)))
        values = np.zeros(3)
        values[[*self.places]] = read_numbers(given, 2) if len(self.places) == 2 else read_numbers(given)
        return values

    def from_r(self, answer: Any, case: Case) -> Any:
        return answer


def _check(
    places: tuple[int, ...], got: Floats, points: Floats, labels: Any, conventions: Conventions, **rest: Any
) -> Verdict:
    space, declared = Space(points, **rest), validated(conventions)
    required = inertia.inertia_of(space, labels)

    def clauses(tolerance: Tolerance) -> Iterator[Verdict]:
        asked = [CLAUSES[at] for at in places]
        yield inertia.same_inertias(asked, got, required, space, tolerance, declared)

    return under_tolerance(clauses, tolerance_for(declared, space, got), inertia.PRECISION)


def _part(places: tuple[int, ...]) -> Part:
    names, marked = tuple(NAMES[at] for at in places), tuple(CLAUSES[at] for at in places)
    changes = {
        "answer": SomeInertias(", ".join(names), places),
        "check": partial(_check, places),
        "clauses": (inertia.WELL_FORMED, *marked, inertia.PRECISION),
        "marked": marked,
        # These say which of several inertias is wrong.
        "mistakes": tuple(each for each in MISTAKES if len(places) > 1 or not isinstance(each, Symptom)),
    }
    return Part(names, of=lambda whole: np.squeeze(np.take(whole, places)), changes=changes)


def _whole_cloud(case: Case) -> list[dict[str, Floats]]:
    points = case.arguments["points"]
    return [{"cluster": points, "center": points.mean(axis=0)}]


def _means(case: Case) -> Floats:
    return np.array([cluster.mean(axis=0) for cluster in clusters_of(case)])


def _settled(case: Case) -> Case:
    """Each point is in the cluster of a nearest mean, so that the centers tell the labels."""
    points, labels = case.arguments["points"] - case.arguments["points"][0], case.arguments["labels"]
    distances = np.linalg.norm(points[:, None] - _means(case.having(points=points)), axis=2)
    if (distances[np.arange(case.size), labels] <= distances.min(axis=1) * (1 + 1e-12)).all():
        return case
    return _settled(case.having(labels=np.unique(distances.argmin(axis=1), return_inverse=True)[1]))


PARTS = (Part(NAMES), *(_part(places) for count in (1, 2) for places in combinations(range(3), count)))
STEPS = (
    Step(
        (CLUSTER, Point("center", is_optional=True)),
        _whole_cloud,
        instead_of=("points", "labels"),
        returns=("total",),
    ),
    Step((CENTERS,), lambda case: [{"centers": _means(case)}]),
    Step(
        (Coordinates("nearest_centers"),),
        lambda case: [{"nearest_centers": _means(case)}],
        instead_of=("labels",),
        returns=("within",),
        fitted=_settled,
    ),
)
