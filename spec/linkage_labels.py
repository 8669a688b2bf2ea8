"""The partitions that an agglomeration can reach at k classes, under any tie-break."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .core.answers import form_clause, read_partition, requires
from .core.arrays import Integers, first
from .core.conventions import Conventions, tolerance_for, validated
from .core.metric import MetricLike
from .core.space import Space
from .core.tolerance import Tolerance, precision_clause, under_tolerance
from .core.verdict import Clause, Verdict
from .core.wording import Group
from .cut import check_k
from .methods import Method, method_for
from .partitions import has_k_classes
from .stage import Stage

WELL_FORMED = form_clause("linkage_labels", "The answer is one label for each object.")
CLASS_COUNT = Clause("linkage_labels.class-count", "The labels make exactly k classes.", "partition")
REACHABLE = Clause(
    "linkage_labels.reachable",
    "Some run of the direct method, under some tie-break, has these classes after n−k merges.",
    "coupe de la hiérarchie",
)
PRECISION = precision_clause("linkage_labels")

MOST_RETRIES = 3000  # merges tried beyond the n−k of a single run
MOST_ENTRIES = 2e9  # table entries looked at


@requires(WELL_FORMED)
def check_linkage_labels(
    labels: Any,
    method: str,
    k: int,
    points: ArrayLike | None = None,
    dissimilarity: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    metric: MetricLike = "euclidean",
    *,
    conventions: Conventions | None = None,
) -> Verdict:
    """Does some valid run reach this partition? Undecided if there are too many tie-breaks to try."""
    space = Space(points, dissimilarity, metric, weights)
    linkage = method_for(method, space)
    check_k(k, space.n)
    classes = read_partition(labels, space.n)

    def clauses(tolerance: Tolerance) -> Iterator[Verdict]:
        yield (count := has_k_classes(CLASS_COUNT, classes, k))
        if count:
            yield _search(space, linkage, tolerance, classes, space.n - k)

    return under_tolerance(clauses, tolerance_for(validated(conventions), space), PRECISION)


def _search(space: Space, method: Method, tolerance: Tolerance, labels: Integers, steps: int) -> Verdict:
    """Try, depth first, the runs that never merge across labels. `slots` gives each object's class."""
    budget = min(steps + MOST_RETRIES, MOST_ENTRIES // space.n**2)
    undecided = REACHABLE.is_undecided("there are too many tie-breaks to try them all")
    if budget < steps:
        return undecided
    stage = Stage(space, method, tolerance)

    def tries(slots: Integers, count: int, pair: list[int]) -> Iterator[Integers]:
        """Under many ties, a list of the pairs for each step would not fit: they are found anew."""
        for rank in range(count):
            a, b = _worth_trying(stage, labels)[rank] if rank else pair
            with stage.trying(a, b):
                yield np.where(slots == b, a, slots)

    run: list[Iterator[Integers]] = [iter([np.arange(space.n)])]
    seen, has_forked, furthest = set(), False, (-1, REACHABLE.holds())
    while run:
        if (slots := next(run[-1], None)) is None:
            run.pop()
            continue
        if (done := len(run) - 1) == steps:
            return REACHABLE.holds()
        state = slots.tobytes(), hash(stage.table.tobytes()) if method.uses_history and has_forked else 0
        if state in seen:
            continue
        if len(seen) > budget:
            return undecided
        seen.add(state)
        if len(pairs := _worth_trying(stage, labels)):
            has_forked |= len(pairs) > 1
            run.append(tries(slots, len(pairs), pairs[0].tolist()))
        elif done > furthest[0]:
            furthest = done, _dead_end(stage, slots, done)
    return furthest[1]


def _worth_trying(stage: Stage, labels: Integers) -> Integers:
    """The closest pairs that the labels allow, or one of them that can stand for all."""
    method, (a, b, _) = stage.method, stage.closest()
    allowed = np.flatnonzero((a < b) & (labels[a] == labels[b]))
    if method.name == "single":  # no merge changes which links remain
        allowed = allowed[:1]
    elif not method.may_invert and len(allowed) > 1:
        # A pair with no rival stays closest whatever else merges, so it may as well go first.
        partners = np.bincount(a, minlength=len(labels))
        unrivalled = allowed[(partners[a[allowed]] == 1) & (partners[b[allowed]] == 1)]
        allowed = unrivalled[:1] if len(unrivalled) else allowed
    return np.array([a[allowed], b[allowed]]).T


def _dead_end(stage: Stage, slots: Integers, done: int) -> Verdict:
    pair = first(stage.closest_pairs()) or ()
    a, b = (Group(np.flatnonzero(slots == slot)) for slot in pair)
    return REACHABLE.fails(
        "no tie-break leads there: at best, step {step} must merge {a} and {b}, at {length}, "
        "or another pair that the labels keep apart",
        **{"step": done + 1, "wrong": (a, b), "length": stage.table[pair]},
    )
