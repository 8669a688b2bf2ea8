"""The size, the width or the scale at which an engine starts to fail."""

from collections import Counter

import numpy as np

from ...spec.core.arrays import Floats
from ...spec.core.wording import Sentence
from ..cases import Case
from ..cases.edits import with_columns, with_lengths
from ..operations.core.mistakes import Diagnosis
from ..run.findings import plainest
from ..run.trial import Trial
from .alterations import sampled
from .evidence import Evidence
from .fresh import lengths_of

HALVINGS = 36


def first_wrong_size(evidence: Evidence, failed: list[Trial]) -> int | None:
    """Find, by halving, the first size at which the smallest failing input fails."""
    first = plainest(failed).case
    larger = [trial for trial in evidence.trials if trial.case.size >= first.size]
    if first.size < 8 or 2 * len(failed) < len(larger):
        return None

    def fails_on_a_sample(size: int, seed: int = 0) -> bool:
        trial = evidence.attempt(sampled(first, size, seed))
        return trial is not None and trial.verdict.failed

    right, wrong = 2, first.size
    while wrong - right > 1:
        middle = (right + wrong) // 2
        right, wrong = (right, middle) if fails_on_a_sample(middle) else (middle, wrong)
    # A mistake that is merely rare on small inputs has no sharp edge.
    is_sharp = all(fails_on_a_sample(wrong, seed) and not fails_on_a_sample(right, seed) for seed in range(6))
    return wrong if is_sharp else None


def first_wrong_width(evidence: Evidence, failed: list[Trial]) -> int:
    """The fewest columns on which it is seen to fail, or 0 if some failure has no points."""
    cases = [trial.case for trial in failed]
    width = min(case.arguments["points"].shape[1] if "points" in case.arguments else 0 for case in cases)

    def fails_on(columns: int) -> bool:
        narrowed = evidence.attempts(with_columns(case, np.arange(columns)) for case in cases[:12])
        return any(trial.verdict.failed for trial in narrowed)

    while width > 1 and fails_on(width - 1):
        width -= 1
    return width


def finite_infinity(evidence: Evidence, failed: list[Trial]) -> Diagnosis:
    """At the scale where an input starts to fail, some distance meets the constant: the same for all."""
    near = [trial for trial in failed if not trial.case.is_offset] or failed
    lengths = [_lengths_at_failure(evidence, trial.case) for trial in near[:4]]
    for power in (1, 2):
        votes = Counter(limit for each in lengths for limit in _round_numbers(each**power))
        if limits := [limit for limit, count in votes.items() if count > len(lengths) / 2]:
            what = Sentence("a distance") if power == 1 else Sentence("a squared distance")
            said = Sentence(
                "it fails once {what} passes {limit}: a finite number stands for infinity",
                what=what,
                limit=f"{max(limits):.9g}",
            )
            return Diagnosis(said, "condition", infinity=max(limits))
    said = Sentence(
        "it fails on large distances, and is right on the same input scaled down: a finite number stands for "
        "infinity, or something overflows"
    )
    return Diagnosis(said, "condition", infinity=min(float(each.max()) for each in lengths))


def _round_numbers(values: Floats) -> set[float]:
    """Those that a programmer might type, such as 5000 or 9999."""
    found = {float(f"{value:.7g}") for value in np.unique(values[values > 0])}
    return {value for value in found if float(f"{value:.1g}") in (value, value + 1)}


def _lengths_at_failure(evidence: Evidence, case: Case) -> Floats:
    """With those of the last right answer, as the constant may have met the dissimilarity of two clusters."""
    low, high, reals = np.log2(0.25 / case.magnitude), 0.0, np.empty(0)
    for _ in range(HALVINGS):
        middle = (low + high) / 2
        trial = evidence.attempt(with_lengths(case, lambda x, factor=2.0**middle: x * factor))
        if trial is not None and trial.verdict.failed:
            high = middle
        else:
            low, reals = middle, case.operation.answer.reals(trial.answer) if trial else reals
    return np.append(lengths_of(case) * 2.0**high, reals)
