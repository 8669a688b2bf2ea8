"""Two ways out of a poor local minimum: keep the best of several runs, or restart from their strong forms.

Aycard and Gaussier, slides 28 to 30.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .core.answers import form_clause, given, read_partition, requires
from .core.arrays import Floats, Integers, first
from .core.center_margins import inertia_floor
from .core.errors import InputError
from .core.space import Space
from .core.tolerance import FLOAT64
from .core.verdict import Clause, Verdict, aycard
from .fast.means import means
from .inertia import inertia_of, total_inertia

BEST_RUN = Clause(
    "restarts.best-run",
    "Of several runs, one of least within-cluster inertia is kept.",
    "minimum local",
    aycard(28),
)
WELL_FORMED = form_clause("strong_forms", "The answer is one label for each point.")
ALWAYS_TOGETHER = Clause(
    "strong_forms.always-together",
    "Two points share a strong form exactly when they share a cluster in every run.",
    "formes fortes",
    aycard(28),
)


def strong_forms_of(runs: Integers) -> Integers:
    """Each row of `runs` labels the points. Two points share a strong form if their columns are equal."""
    _, forms = np.unique(runs, axis=1, return_inverse=True)
    return read_partition(forms.ravel(), None)


def strong_form_starts(
    points: ArrayLike, labelings: Sequence[Any], k: int, weights: ArrayLike | None = None
) -> Iterator[Floats]:
    """Each choice of k among the centers of the strong forms. The best run from these is kept."""
    space = Space(points, weights=weights)
    forms = strong_forms_of(_read_runs(labelings, space.n))
    centers = means(space.data, forms, space.weights, forms.max() + 1)
    return map(np.array, combinations(centers, k))


def check_restarts(
    labels: Any, labelings: Sequence[Any], points: ArrayLike, weights: ArrayLike | None = None
) -> Verdict:
    """Is this partition one of the runs, and the best of them?"""
    space = Space(points, weights=weights)
    kept, runs = given("labels", read_partition, labels, space.n), _read_runs(labelings, space.n)
    if not (runs == kept).all(axis=1).any():
        return BEST_RUN.fails("the partition kept is none of the runs")
    own = inertia_of(space, kept).within
    others = [inertia_of(space, run).within for run in runs]
    if FLOAT64.exceeds(own, min(others), inertia_floor(space, FLOAT64, total_inertia(space))):
        return BEST_RUN.fails(
            "the run kept has inertia {kept}, but run {run} has {least}",
            kept=own,
            run=int(np.argmin(others)) + 1,
            least=min(others),
        )
    return BEST_RUN.holds()


@requires(WELL_FORMED)
def check_strong_forms(labels: Any, labelings: Sequence[Any]) -> Verdict:
    """Are these the groups of points that no run separates?"""
    runs = _read_runs(labelings, None)
    got, forms = read_partition(labels, runs.shape[1]), strong_forms_of(runs)
    if not (at := first(got != forms)):
        return ALWAYS_TOGETHER.holds()
    # Both number their groups as they appear, so y is wrongly with an earlier point, or wrongly without one.
    y = at[0]
    if at := first((got[:y] == got[y]) & (forms[:y] != forms[y])):
        x = at[0]
        run = int((runs[:, x] != runs[:, y]).argmax()) + 1
        return ALWAYS_TOGETHER.fails(
            "points {a} and {b} share a strong form, but run {run} separates them", wrong=(x, y), run=run
        )
    x = int((forms == forms[y]).argmax())
    return ALWAYS_TOGETHER.fails(
        "points {a} and {b} are together in every run, but in different strong forms", wrong=(x, y)
    )


def _read_runs(labelings: Sequence[Any], n: int | None) -> Integers:
    if not len(labelings):
        raise InputError("labelings must hold at least one run")
    n = n or len(given("labelings", read_partition, labelings[0], None))
    return np.array([given("labelings", read_partition, labels, n) for labels in labelings])
