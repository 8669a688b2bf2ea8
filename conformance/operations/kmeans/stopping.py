"""An iteration that is right, but cut short."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from ....spec.core.arrays import Integers
from ....spec.core.wording import Sentence
from ...cases.edits import restricted, with_lengths
from ..assign.mistakes import are_least
from ..core.mistakes import Diagnosis, Seen, are_alike, same_clusters
from .iterations import Step, empties_a_cluster, meets_a_tie, moved, squared_gaps, steps_of

if TYPE_CHECKING:
    from ...diagnosis.evidence import Evidence
    from ...run.trial import Trial

MAGNIFYING = 2.0**60


def labels_of(seen: Seen) -> Integers:
    labels = seen.answer.labels
    return labels - min(seen.first_label, labels.min())


def centers_are_points(seen: Seen) -> bool:
    assert seen.case.space
    used = seen.answer.centers[np.unique(labels_of(seen))]
    return are_alike(used, seen.case.space.data[squared_gaps(seen.case.space, used).argmin(axis=0)])


def _moves_made(seen: Seen, steps: list[Step]) -> int | None:
    """After how many moves of the centers this answer was current, if it ever was."""
    for moves, step in enumerate(steps):
        labelings = [each.labels for each in steps[max(0, moves - 1) : moves + 1]]
        if are_alike(seen.answer.centers, step.old) and any(are_alike(labels_of(seen), x) for x in labelings):
            return moves
    return None


SIGNED = Sentence("it stops before the centers settle: its test takes their moves with their signs")
TESTS: list[tuple[Sentence, Callable[[Step], Any]]] = [
    *((SIGNED, lambda step, sign=sign: (sign * step.shift).sum() <= 1e-4) for sign in (1, -1)),
    *((SIGNED, lambda step, sign=sign: (sign * step.shift).max() <= 1e-4) for sign in (1, -1)),
    *(
        (Sentence("it stops as soon as one center stays still, where all of them must"), test)
        for test in (
            lambda step: not step.shift.any(axis=1).all(),
            lambda step: not step.shift.all(),
            lambda step: not step.shift[0].any(),
            lambda step: not step.shift[-1].any(),
        )
    ),
    (
        Sentence("it stops at once when it starts at the origin: its previous centers begin as zeros"),
        lambda step: not step.old.any(),
    ),
]
AT_ONCE = Sentence(
    "it stops before the centers settle, at iteration 1, as when the old centers are not a copy of the new"
)
SAME_SIZES = Sentence("it stops once the clusters keep their sizes, though points may still change places")
TOO_SOON = Sentence("it stops before the centers settle")


def early_stop(evidence: "Evidence") -> Diagnosis | None:
    usable = list(filter(_shows_small_moves, evidence.trials))
    drawn = [trial for trial in usable if "centers" not in trial.case.arguments]
    given = list(filter(_has_one_path, usable))
    wrong = [trial for trial in given or drawn if trial.verdict.failed]
    if len(wrong) < 2:
        return None
    if not given:
        if not _is_cut_short(evidence, wrong):
            return None
        return _threshold(evidence, wrong) or (Diagnosis(TOO_SOON) if _has_starts(evidence, wrong) else None)
    moves = {trial: _moves_made(evidence.seen(trial), steps_of(trial.case)) for trial in wrong}
    if any(count in (None, len(steps_of(trial.case)) - 1) for trial, count in moves.items()):
        return None
    return next(_rules(given, moves), None) or _threshold(evidence, wrong) or Diagnosis(TOO_SOON)


def _shows_small_moves(trial: "Trial") -> bool:
    is_blurred = trial.only_loses_digits or trial.case.is_offset or trial.case.is_huge
    return trial.verdict.is_readable and not is_blurred


def _has_one_path(trial: "Trial") -> bool:
    """Its starts are given, and leave it no choice."""
    case = trial.case
    return "centers" in case.arguments and not meets_a_tie(case) and not empties_a_cluster(case)


def _rules(trials: list["Trial"], moves: dict["Trial", Any]) -> Iterator[Diagnosis]:
    """Those that predict where every run ends, the right ones too. `moves` holds the wrong ones."""

    def predicts(stop: Callable[[list[Step]], int]) -> bool:
        for trial in trials:
            steps = steps_of(trial.case)
            is_ordinary = not trial.case.is_tiny  # or a threshold may act as well
            if is_ordinary and min(stop(steps), len(steps) - 1) != moves.get(trial, len(steps) - 1):
                return False
        return True

    if all(trial.case.is_tiny for trial in moves):
        return
    cap = max(moves.values())
    if cap and predicts(lambda steps: cap):
        said = Sentence("it stops before the centers settle, at iteration {count}", count=cap)
        yield Diagnosis(said if cap > 1 else AT_ONCE, iterations=cap)
    for said, test in TESTS:
        for last_move in (0, 1):  # it may return the old centers, or the new ones
            if predicts(lambda steps, test=test, last_move=last_move: _first(test, steps) + last_move):
                yield Diagnosis(said)
    if any(predicts(lambda steps, last_move=move: _first_same_sizes(steps) + last_move) for move in (0, 1)):
        yield Diagnosis(SAME_SIZES)


def _first(test: Callable[[Step], Any], steps: list[Step]) -> int:
    return next((index for index, step in enumerate(steps) if test(step)), len(steps))


def _first_same_sizes(steps: list[Step]) -> int:
    sizes = [np.bincount(step.labels).tolist() for step in steps]
    return next((index for index in range(1, len(steps)) if sizes[index] == sizes[index - 1]), len(steps))


def _threshold(evidence: "Evidence", wrong: list["Trial"]) -> Diagnosis | None:
    if not evidence.repeats:
        return None
    cases = [trial.case for trial in evidence.sample(wrong, 10)]
    magnified = evidence.attempts(with_lengths(case, lambda x: x * MAGNIFYING) for case in cases)
    if len(magnified) < 2 or any(trial.verdict.failed for trial in magnified):
        return None
    said = Sentence(
        "it stops before the centers settle, but not once the input is scaled up: its threshold is a constant"
    )
    return Diagnosis(said, "condition", conditions=("small",))


def _is_cut_short(evidence: "Evidence", wrong: list["Trial"]) -> bool:
    """From starts that we do not see, each answer must be one that some step of the iteration could give."""
    answers = [evidence.seen(trial) for trial in wrong]
    on_a_line = [seen for seen in answers if seen.case.arguments["points"].shape[1] == 1]
    if not on_a_line or not all(map(_ends_a_half_step, answers)):
        return False
    if not all(_are_means_of_runs(seen) or centers_are_points(seen) for seen in on_a_line):
        return False
    return _settles_the_easiest(evidence, wrong)


def _settles_the_easiest(evidence: "Evidence", wrong: list["Trial"]) -> bool:
    """One move settles a single cluster, and clusters of one point. It may only have stopped before it."""
    cases = [trial.case for trial in evidence.sample(wrong, 4)]
    settled = evidence.attempts(case.having(k=k) for case in cases for k in (1, case.distinct))
    failed = [evidence.seen(trial) for trial in settled if trial.verdict.failed]
    settles_one = any(t.verdict and t.case.cluster_count == 1 for t in [*settled, *evidence.fresh])
    does_move = settles_one or not all(centers_are_points(evidence.seen(trial)) for trial in wrong)
    return does_move and all(seen.verdict.is_readable and centers_are_points(seen) for seen in failed)


def _has_starts(evidence: "Evidence", wrong: list["Trial"]) -> bool:
    """An iteration cut short ends elsewhere once the points are reordered. A cut dendrogram does not."""
    for trial in evidence.sample([each for each in wrong if each in evidence.ordinary], 10):
        other = evidence.attempt(restricted(trial.case, np.arange(trial.case.size)[::-1]))
        if other is None or not other.verdict.is_readable:
            continue
        if not same_clusters(other.answer.labels[::-1], trial.answer.labels):
            return True
    return False


def _ends_a_half_step(seen: Seen) -> bool:
    """It has just assigned, or just averaged."""
    space, centers, labels = seen.case.space, seen.answer.centers, labels_of(seen)
    assert space
    return are_least(squared_gaps(space, centers), labels) or are_alike(
        centers, moved(space, labels, centers)
    )


def _are_means_of_runs(seen: Seen) -> bool:
    """On a line, any step splits the sorted points into runs, and moves a center to the mean of each."""
    assert seen.case.space
    order = np.argsort(seen.case.space.data[:, 0])
    points, weights = seen.case.space.data[order, 0], seen.case.space.weights[order]
    starts = {0}
    for center in np.sort(seen.answer.centers[:, 0]):
        for start in list(starts - {len(points)}):
            running = np.cumsum((weights * points)[start:]) / np.cumsum(weights[start:])
            starts |= {*(start + 1 + np.flatnonzero(abs(running - center) <= 1e-6 * seen.case.magnitude))}
    return len(points) in starts
