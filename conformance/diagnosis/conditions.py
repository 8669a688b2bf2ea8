"""The properties of an input under which engines go wrong."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from ...spec.core.wording import Sentence
from ...spec.paths import least_sums
from ..cases import Case
from ..operations.kmeans.iterations import empties_a_cluster
from .alterations import all_positive, centered, jittered, ranked_heights, sampled, scaled, sorted_heights
from .evidence import Evidence, inverts
from .iterations import meets_a_tie
from .limits import first_wrong_size, first_wrong_width, lengths_of, too_large


class Condition(NamedTuple):
    words: Sentence  # that follow "it is right unless"
    is_present: Callable[[Case], Any]
    removed: Callable[[Case], Case] | None = None  # the nearest input without it
    rate: float = 0.5  # of failure where it is present, for one that cannot be removed
    mistake: Callable[[], Sentence] | None = None  # where more can be said


def conditions(evidence: Evidence) -> Iterator[Condition]:
    """The narrowest first."""
    yield from _edges()
    if evidence.operation == "kmeans":
        yield from _emptying(evidence)
    if evidence.operation not in ("strong_forms", "partition_count"):
        yield from _numbers(evidence)
        yield from _ties(evidence)
    yield from _shapes(evidence)
    if size := first_wrong_size(evidence):
        words = Sentence("there are {size} objects or more", size=size)
        yield Condition(words, lambda case: case.size >= size, lambda case: sampled(case, size - 1))


def _has(name: str, test: Callable[[Any], Any] = lambda value: True) -> Callable[[Case], Any]:
    return lambda case: name in case.arguments and test(case.arguments[name])


def _edges() -> Iterator[Condition]:
    yield Condition(Sentence("there are only two objects"), lambda case: case.size == 2)
    yield Condition(Sentence("k is 1"), lambda case: case.cluster_count == 1)
    yield Condition(Sentence("k is n"), lambda case: case.cluster_count == case.size)
    yield Condition(Sentence("k is n or n − 1"), lambda case: case.cluster_count >= case.size - 1)
    yield Condition(Sentence("k is above n"), lambda case: case.cluster_count > case.size)
    yield Condition(Sentence("the weights are unequal"), _has("weights"), lambda c: c.having(weights=None))
    yield Condition(Sentence("the distance is Manhattan"), _has("metric"), lambda c: c.having(metric=None))


def _emptying(evidence: Evidence) -> Iterator[Condition]:
    words = Sentence("a class empties on the way")
    given = [trial.case for trial in evidence.failed if "centers" in trial.case.arguments]
    # Its own starts, which we do not see, may empty a class too.
    drawn = {trial.case: trial.reply.answer for trial in evidence.failed if trial.case not in given}
    if len(given) >= 3 and all(empties_a_cluster(case) for case in given):
        yield Condition(words, lambda case: empties_a_cluster(case) or case in drawn, rate=0.0)
    elif not given and all(case.arguments["k"] > 1 and "nan" in str(drawn[case]) for case in drawn):
        mistake = Sentence("a center is sometimes NaN, as the mean of an empty class is")
        yield Condition(words, drawn.__contains__, mistake=lambda: mistake)


def _numbers(evidence: Evidence) -> Iterator[Condition]:
    cancels = Sentence("it loses its digits far from the origin, as |x|² + |y|² − 2x·y does")
    has_threshold = Sentence(
        "it fails on small differences, and is right on the same input scaled up: it has an absolute "
        "threshold, or rounds"
    )
    yield Condition(Sentence("two objects coincide, or are at 0"), lambda case: case.has_duplicates, jittered)
    yield Condition(
        Sentence("the distances are large"),
        lambda case: case.magnitude > 8,
        lambda case: scaled(case, 1.0),
        mistake=lambda: too_large(evidence),
    )
    yield Condition(
        Sentence("the points are far from the origin"),
        lambda case: case.is_offset,
        centered,
        mistake=None if evidence.operation == "kmeans" else lambda: cancels,
    )
    yield Condition(
        Sentence("differences fall below a constant threshold"),
        lambda case: 0 < case.extent < 2.0**25,
        lambda case: scaled(case, 2.0**40),
        mistake=lambda: has_threshold,
    )
    yield Condition(
        Sentence("a coordinate is negative"),
        lambda case: any(np.min(case.arguments.get(name, 0)) < 0 for name in ("points", "centers")),
        all_positive,
    )


def _ties(evidence: Evidence) -> Iterator[Condition]:
    inversion = Sentence("a merge is lower than the one before it")
    yield Condition(inversion, _has("merges", lambda rows: (np.diff(rows[:, 2]) < 0).any()), sorted_heights)
    yield Condition(
        Sentence("two heights tie, or invert"),
        _has("merges", lambda rows: (np.diff(rows[:, 2]) <= 1e-9 * rows[1:, 2]).any()),
        ranked_heights,
    )
    if evidence.operation == "kmeans":
        tied = Sentence("a point is as near to one center as to another")
        yield Condition(
            tied, lambda case: meets_a_tie(case) if "centers" in case.arguments else has_ties(case), jittered
        )
    elif evidence.operation not in ("cut", "cophenetic", "centroids", "inertia"):
        yield Condition(Sentence("two distances tie"), has_ties, jittered)
    if evidence.method in ("centroid", "median") and evidence.operation != "class_dissimilarity":
        yield Condition(inversion, inverts, rate=0.05)


def _shapes(evidence: Evidence) -> Iterator[Condition]:
    yield Condition(
        Sentence("the table breaks the triangle inequality"),
        _has("dissimilarity", lambda table: (least_sums(table) < table * (1 - 1e-9)).any()),
    )
    yield Condition(Sentence("the points have one column"), _has("points", lambda x: x.shape[1] == 1))
    if (columns := first_wrong_width(evidence)) > 1:
        words = Sentence("the points have {columns} columns or more", columns=columns)
        yield Condition(words, _has("points", lambda x: x.shape[1] >= columns))
    yield Condition(
        Sentence("the points have other than two columns"), _has("points", lambda x: x.shape[1] != 2)
    )
    yield Condition(Sentence("n is no multiple of k"), lambda case: case.size % max(1, case.cluster_count))
    yield Condition(
        Sentence("a class has a single object"), _has("labels", lambda x: np.bincount(x).min() == 1)
    )
    yield Condition(Sentence("the classes differ in size"), _has("labels", lambda x: np.ptp(np.bincount(x))))


def has_ties(case: Case) -> bool:
    if case.space is None:
        return False
    between_objects = case.space.table[np.triu_indices(case.size, 1)]
    lengths = lengths_of(case) if "centers" in case.arguments else between_objects
    lengths = np.sort(np.append(lengths, case.arguments.get("radius", [])))
    return bool((np.diff(lengths) <= 1e-9 * lengths[1:]).any())
