"""The property of the input that separates failures from passes."""

from collections.abc import Callable, Iterator
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from ...spec.paths import least_sums
from ...spec.wording import Sentence
from ..cases import Case
from ..cases.edits import restricted, translated
from ..trial import Trial
from .alterations import centered, jittered, scaled, with_heights
from .evidence import Evidence, inverts
from .limits import first_wrong_size, lengths_of, too_large

BY_CHANCE = 1e-4  # the most that a property may owe to it


class Cause(NamedTuple):
    says: Callable[[], Sentence]
    is_present: Callable[[Case], Any]
    removed: Callable[[Case], Case] | None = None  # the nearest input without it
    rate: float = 0.5  # of failure where it is present, for one that cannot be removed


def causes(evidence: Evidence) -> Sentence | None:
    """One cause for all the failures, or two that share them."""
    if not evidence.failed or len(evidence.failed) == len(evidence.trials):
        return None
    cured: dict[tuple[int, Trial], bool] = {}
    candidates = list(_causes(evidence))

    def accounts_for(index: int, failures: list[Trial]) -> bool:
        cause = candidates[index]
        if cause.removed is None:
            return _is_no_coincidence(evidence, cause, failures)
        for trial in evidence.sample(failures, 10):
            if (index, trial) not in cured:
                again = evidence.examination.attempt(cause.removed(trial.case), 1.0)
                cured[index, trial] = again is not None and bool(again.verdict)
            if not cured[index, trial]:
                return False
        return len(failures) >= 2

    if all(trial.only_loses_digits for trial in evidence.failed):
        # Close points near the origin lose digits in the same way, but no shift shows it.
        evidence.failed = [trial for trial in evidence.failed if trial.case.is_offset] or evidence.failed
    having = [[trial for trial in evidence.failed if cause.is_present(trial.case)] for cause in candidates]
    for index, failures in enumerate(having):
        if len(failures) == len(evidence.failed) and accounts_for(index, failures):
            return candidates[index].says()
    curable = [index for index, cause in enumerate(candidates) if cause.removed and having[index]]
    for one, other in combinations(curable, 2):
        rest = [trial for trial in evidence.failed if trial not in having[one]]
        alone = [trial for trial in having[one] if not candidates[other].is_present(trial.case)] or having[
            one
        ]
        if (
            rest
            and set(rest) <= set(having[other])
            and accounts_for(one, alone)
            and accounts_for(other, rest)
        ):
            return Sentence(
                "it fails in two situations: apart from the second, {one}; apart from the first, {other}",
                one=candidates[one].says(),
                other=candidates[other].says(),
            )
    return None


def _is_no_coincidence(evidence: Evidence, cause: Cause, failures: list[Trial]) -> bool:
    """A property that cannot be taken away must bring failure, more often than chance explains."""
    having = [trial for trial in evidence.trials if cause.is_present(trial.case)]
    smallest = min(trial.case.size for trial in failures)
    comparable = [trial for trial in evidence.trials if trial.case.size >= min(smallest, 6)]
    share = np.mean([bool(cause.is_present(trial.case)) for trial in comparable])
    return len(failures) >= cause.rate * len(having) and bool(share ** len(failures) < BY_CHANCE)


def _causes(evidence: Evidence) -> Iterator[Cause]:
    """The narrowest first."""

    def has(name: str, test: Callable[[Any], Any] = lambda value: True) -> Callable[[Case], Any]:
        return lambda case: name in case.arguments and test(case.arguments[name])

    def classes(case: Case) -> int:
        return (
            case.arguments.get("k")
            or len(case.arguments.get("centers", ()))
            or case.arguments.get("labels", np.array(-1)).max() + 1
        )

    def plain(
        text: Sentence, is_present: Callable[[Case], Any], removed: Any = None, rate: float = 0.5
    ) -> Cause:
        return Cause(lambda: text, is_present, removed, rate)

    is_measured = evidence.operation not in ("strong_forms", "partition_count")
    yield plain(Sentence("it is right unless there are only two objects"), lambda case: case.size == 2)
    yield plain(Sentence("it is right unless k is 1"), lambda case: classes(case) == 1)
    yield plain(Sentence("it is right unless k is n"), lambda case: classes(case) == case.size)
    yield plain(Sentence("it is right unless k is n or n − 1"), lambda case: classes(case) >= case.size - 1)
    yield plain(Sentence("it is right unless k is above n"), lambda case: classes(case) > case.size)
    yield plain(
        Sentence("it is right unless the weights are unequal"),
        has("weights"),
        lambda case: case.having(weights=None),
    )
    yield plain(
        Sentence("it is right unless the distance is Manhattan"),
        has("metric"),
        lambda case: case.having(metric=None),
    )
    if evidence.operation == "kmeans":
        yield from _emptying(evidence)
    if is_measured:
        yield plain(
            Sentence("it is right unless two objects coincide, or are at 0"),
            lambda case: case.has_duplicates,
            jittered,
        )
        yield Cause(
            lambda: too_large(evidence), lambda case: case.magnitude > 8, lambda case: scaled(case, 1.0)
        )
        yield plain(
            Sentence("it loses its digits far from the origin, as |x|² + |y|² − 2x·y does")
            if evidence.operation != "kmeans"
            else Sentence("it is right unless the points are far from the origin"),
            lambda case: case.is_offset,
            centered,
        )
        yield plain(
            Sentence(
                "it fails on small differences, and is right on the same input scaled up: it has an absolute "
                "threshold, or rounds"
            ),
            lambda case: 0 < case.extent < 2.0**25,
            lambda case: scaled(case, 2.0**40),
        )
        yield plain(
            Sentence("it is right unless a coordinate is negative"),
            lambda case: any(np.min(case.arguments.get(name, 0)) < 0 for name in ("points", "centers")),
            lambda case: translated(
                case, 2 * case.magnitude + 2 * np.abs(case.arguments.get("centers", 0)).max()
            ),
        )
        yield plain(
            Sentence("it is right unless a merge is lower than the one before it"),
            has("merges", lambda merges: (np.diff(merges[:, 2]) < 0).any()),
            lambda case: case.having(merges=with_heights(case.arguments["merges"], np.sort)),
        )
        yield plain(
            Sentence("it takes the heights for strictly rising: it is right unless two tie, or invert"),
            has("merges", lambda merges: (np.diff(merges[:, 2]) <= 1e-9 * merges[1:, 2]).any()),
            lambda case: case.having(
                merges=with_heights(case.arguments["merges"], lambda h: np.arange(1, len(h) + 1))
            ),
        )
        if evidence.operation not in ("cut", "cophenetic", "centroids", "inertia"):
            yield plain(Sentence("it is right unless two distances tie"), _has_ties, jittered)
    if evidence.method in ("centroid", "median"):
        yield plain(
            Sentence("it is right unless a merge is lower than the one before it"), inverts, rate=0.05
        )
    yield plain(
        Sentence("it is right only on tables that obey the triangle inequality"),
        has("dissimilarity", lambda table: (least_sums(table) < table * (1 - 1e-9)).any()),
    )
    yield plain(
        Sentence("it is right unless the points have one column"), has("points", lambda x: x.shape[1] == 1)
    )
    for columns in (32, 16, 8, 4, 3, 2, 1):
        mistake = Sentence(
            "it is right only when the number of columns is at most {columns}", columns=columns
        )
        yield plain(mistake, has("points", lambda x, columns=columns: x.shape[1] > columns))
    yield plain(Sentence("it works only on points in the plane"), has("points", lambda x: x.shape[1] != 2))
    yield plain(Sentence("it is right only when k divides n"), lambda case: case.size % max(1, classes(case)))
    yield plain(
        Sentence("it is right unless a class has a single object"),
        has("labels", lambda labels: np.bincount(labels).min() == 1),
    )
    yield plain(
        Sentence("it is right only when the classes are of equal size"),
        has("labels", lambda labels: np.ptp(np.bincount(labels)) > 0),
    )
    if size := first_wrong_size(evidence):
        mistake = Sentence("it is right on small inputs, and fails from {size} objects on", size=size)
        failed = {trial.case for trial in evidence.failed}
        are_few = sum(trial.case.size >= min(case.size for case in failed) for trial in evidence.trials) < 12
        yield plain(mistake, failed.__contains__ if are_few else lambda case: case.size >= size)


def _emptying(evidence: Evidence) -> Iterator[Cause]:
    mistake = Sentence("it is right unless a class empties on the way")
    given = [trial for trial in evidence.failed if "centers" in trial.case.arguments]
    if len(given) >= 3 and all(trial.case.empties_a_class for trial in given):
        # Its own starts, which we do not see, may empty a class too.
        drawn = {trial.case for trial in evidence.failed if trial not in given}
        yield Cause(lambda: mistake, lambda case: case.empties_a_class or case in drawn, rate=0.0)
    elif not given and all(
        t.case.arguments["k"] > 1 and "nan" in str(t.reply.answer) for t in evidence.failed
    ):
        failed = {trial.case for trial in evidence.failed}
        yield Cause(
            lambda: Sentence("a center is sometimes NaN, as the mean of an empty class is"),
            failed.__contains__,
        )


def _has_ties(case: Case) -> bool:
    """Between pairs of objects, or means of them: on whole or decimal coordinates, any may tie."""
    if case.space is None:
        return False
    lengths = np.sort(
        lengths_of(case) if "centers" in case.arguments else case.space.table[np.triu_indices(case.size, 1)]
    )
    lengths = np.sort(np.append(lengths, case.arguments.get("radius", [])))
    return bool((np.diff(lengths) <= 1e-9 * lengths[1:]).any())


def row_order(evidence: Evidence) -> Sentence | None:
    if evidence.operation not in ("linkage", "linkage_labels", "spanning_tree", "subdominant", "centroids"):
        return None
    failures = [
        t for t in evidence.ordinary if t.verdict.failed and t.case.size <= 5 and not _has_ties(t.case)
    ]
    rng = np.random.default_rng(0)

    def is_right_in_some_order(case: Case) -> bool:
        trials = (
            evidence.examination.attempt(restricted(case, rng.permutation(case.size)), 1.0) for _ in range(40)
        )
        return any(trial is not None and trial.verdict for trial in trials)

    if len(failures) >= 3 and all(
        is_right_in_some_order(trial.case) for trial in evidence.sample(failures, 5)
    ):
        return Sentence(
            "it is right on the same objects in another order: it depends on their positions or indices"
        )
    return None
