"""The size, the width or the scale at which an engine starts to fail."""

from collections import Counter

import numpy as np

from ...spec.core.arrays import Floats
from ...spec.core.wording import Sentence
from ..cases import Case
from ..cases.edits import with_columns, with_lengths
from ..run.findings import plainest
from .alterations import sampled
from .evidence import Evidence


def first_wrong_size(evidence: Evidence) -> int | None:
    """Find, by halving, the first size at which the smallest failing input fails."""
    first = plainest(evidence.failed).case
    larger = [trial for trial in evidence.trials if trial.case.size >= first.size]
    if first.size < 8 or "n" in first.arguments or 2 * len(evidence.failed) < len(larger):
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


def first_wrong_width(evidence: Evidence) -> int:
    """The fewest columns on which it is seen to fail, or 0 if some failure has no points."""
    cases = [trial.case for trial in evidence.failed]
    width = min(case.arguments["points"].shape[1] if "points" in case.arguments else 0 for case in cases)

    def fails_on(columns: int) -> bool:
        narrowed = (evidence.attempt(with_columns(case, np.arange(columns))) for case in cases[:5])
        return any(trial and trial.verdict.failed for trial in narrowed)

    while width > 1 and fails_on(width - 1):
        width -= 1
    return width


def too_large(evidence: Evidence) -> Sentence:
    """At the scale where an input starts to fail, some distance meets the constant: the same for all."""
    failed = [trial for trial in evidence.failed if not trial.case.is_offset] or evidence.failed
    lengths = [_lengths_at_failure(evidence, trial.case) for trial in failed[:4]]
    for power, template in (
        (1, Sentence("it fails once a distance passes {limit}: a finite number stands for infinity")),
        (2, Sentence("it fails once a squared distance passes {limit}: a finite number stands for infinity")),
    ):
        votes = Counter(limit for each in lengths for limit in _round_numbers(each**power))
        if limits := [limit for limit, count in votes.items() if count > len(lengths) / 2]:
            return Sentence(template.template, limit=f"{max(limits):.9g}")
    return Sentence(
        "it fails once distances reach about {limit}, and is right on the same input scaled down: a finite "
        "number stands for infinity, or overflows",
        limit=f"{lengths[0].max():.1g}",
    )


def _round_numbers(values: Floats) -> set[float]:
    """Those that a programmer might type, such as 5000 or 9999."""
    found = {float(f"{value:.7g}") for value in np.unique(values[values > 0])}
    return {value for value in found if float(f"{value:.1g}") in (value, value + 1)}


def _lengths_at_failure(evidence: Evidence, case: Case) -> Floats:
    low, high = np.log2(1 / case.magnitude), 0.0
    for _ in range(42):
        middle = (low + high) / 2
        trial = evidence.attempt(with_lengths(case, lambda x, s=2.0**middle: x * s))
        low, high = (middle, high) if trial is not None and trial.verdict else (low, middle)
    return lengths_of(case) * 2.0**high


def lengths_of(case: Case) -> Floats:
    if case.space is None:
        return case.arguments["merges"][:, 2]
    if "centers" not in case.arguments:
        return case.space.table.ravel()
    differences = case.space.data[:, None] - case.arguments["centers"]
    return np.linalg.norm(differences, 1 if "metric" in case.arguments else 2, axis=2).ravel()
