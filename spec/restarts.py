"""Two ways out of a poor local minimum: keep the best of several runs, or restart from their strong forms."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .core.answers import form_clause, given, read_partition, requires
from .core.arrays import Floats, Integers, first
from .core.space import InputError, Space
from .core.tolerance import FLOAT64
from .core.verdict import AYCARD, Clause, Verdict
from .core.wording import Object
from .inertia import inertia_floor, inertia_of, means

BEST_RUN = Clause(
    "restarts.best-run",
    "Of several runs, one of least within-class inertia is kept.",
    "minimum local",
    AYCARD,
)
WELL_FORMED = form_clause("strong_forms", "The answer is one label for each object.")
ALWAYS_TOGETHER = Clause(
    "strong_forms.always-together",
    "Two objects share a strong form exactly when they share a class in every run.",
    "formes fortes",
    AYCARD,
)


def check_restarts(
    labels: Any, labelings: Sequence[Any], points: ArrayLike, weights: ArrayLike | None = None
) -> Verdict:
    """Is this partition one of the runs, and the best of them?"""
    space = Space(points, weights=weights)
    kept, runs = given("labels", read_partition, labels, space.n), _read_runs(labelings, space.n)
    if not (runs == kept).all(axis=1).any():
        return BEST_RUN.fails("the partition kept is none of the runs")
    own, others = inertia_of(space, kept), [inertia_of(space, run).within for run in runs]
    if FLOAT64.exceeds(own.within, min(others), inertia_floor(space, FLOAT64, own.total)):
        return BEST_RUN.fails(
            "the run kept has inertia {kept}, but run {run} has {least}",
            **{"kept": own.within, "run": int(np.argmin(others)) + 1, "least": min(others)},
        )
    return BEST_RUN.holds()


@requires(WELL_FORMED)
def check_strong_forms(labels: Any, labelings: Sequence[Any]) -> Verdict:
    """Are these the groups of objects that no run separates?"""
    runs = _read_runs(labelings, None)
    got, forms = read_partition(labels, runs.shape[1]), _forms(runs)
    # Both number their classes as they appear, so the first difference involves a first member.
    if at := first(got != forms):
        y, earlier = at[0], slice(at[0])
        if split := first((got[earlier] == got[y]) & (forms[earlier] != forms[y])):
            run = int((runs[:, split[0]] != runs[:, y]).argmax()) + 1
            return ALWAYS_TOGETHER.fails(
                "{x} and {y} share a form, but run {run} separates them",
                x=Object(split[0]),
                y=Object(y),
                wrong=(split[0], y),
                run=run,
            )
        x = Object((forms == forms[y]).argmax())
        return ALWAYS_TOGETHER.fails(
            "{x} and {y} are together in every run, but in different forms", x=x, y=Object(y), wrong=(x, y)
        )
    return ALWAYS_TOGETHER.holds()


def strong_form_starts(
    points: ArrayLike, labelings: Sequence[Any], k: int, weights: ArrayLike | None = None
) -> Iterator[Floats]:
    """Each choice of k among the centers of the strong forms. The best run from these is kept."""
    space = Space(points, weights=weights)
    forms = _forms(_read_runs(labelings, space.n))
    return map(np.array, combinations(means(space.data, forms, space.weights, forms.max() + 1), k))


def _forms(runs: Integers) -> Integers:
    return read_partition(np.unique(runs, axis=1, return_inverse=True)[1].ravel(), None)


def _read_runs(labelings: Sequence[Any], n: int | None) -> Integers:
    if not len(labelings):
        raise InputError("labelings must hold at least one run")
    n = n or len(given("labelings", read_partition, labelings[0], None))
    return np.array([given("labelings", read_partition, labels, n) for labels in labelings])
