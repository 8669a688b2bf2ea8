"""Other things that get counted in place of partitions, and arithmetic that is not exact."""

import math
from collections.abc import Callable

from ....spec import partition_count
from ....spec.core.wording import Sentence
from ...run.trial import Trial
from ..evidence import Evidence, Rivals, Test


def other_counts(evidence: Evidence) -> Rivals:
    def gives(formula: Callable[[int, int], int]) -> Test:
        return lambda t: (
            t.reply.answer == formula(t.case.size, t.case.arguments["k"]) if t.case.size <= 10 else None
        )

    count = partition_count
    for mistake, formula in (
        (
            Sentence("it does not divide by K!, so it counts labelled classes"),
            lambda n, k: count(n, k) * math.factorial(k),
        ),
        (Sentence("it divides by K, not by K!"), lambda n, k: count(n, k) * math.factorial(k - 1)),
        (Sentence("it counts labelings, Kⁿ, not partitions"), lambda n, k: k**n),
        (Sentence("it takes Kⁿ/K!, which allows empty classes"), lambda n, k: k**n // math.factorial(k)),
        (Sentence("it counts subsets, C(n,K), not partitions"), lambda n, k: math.comb(n, k)),
        (Sentence("it allows empty classes"), lambda n, k: sum(count(n, j) for j in range(k + 1))),
        (Sentence("its signs are (−1)^i, not (−1)^(K−i)"), lambda n, k: (-1) ** k * count(n, k)),
        (Sentence("it swaps n and K"), lambda n, k: count(k, n)),
        (Sentence("it counts cycles, by the Stirling numbers of the first kind"), _cycles),
    ):
        yield mistake, gives(formula)
    yield (
        Sentence("its counts are right but for their sign"),
        lambda t: None if t.verdict else -t.reply.answer == partition_count(**t.case.arguments),
    )
    yield (
        Sentence("its integers overflow 64 bits"),
        lambda t: None if t.verdict else _wraps(t),
    )
    yield (
        Sentence("it computes in floating point, which loses the last digits of large numbers"),
        lambda t: None if t.verdict else _is_rounded(t),
    )


def _cycles(n: int, k: int) -> int:
    return int(n == k) if 0 in (n, k) or k >= n else _cycles(n - 1, k - 1) + (n - 1) * _cycles(n - 1, k)


def _wraps(trial: Trial) -> bool:
    answer, count = trial.reply.answer, partition_count(**trial.case.arguments)
    return isinstance(answer, int) and abs(answer) < 2**64 and (answer - count) % 2**64 == 0


def _is_rounded(trial: Trial) -> bool:
    n, k = trial.case.size, trial.case.arguments["k"]
    largest_term = max(math.comb(k, i) * i**n for i in range(k + 1))
    error = abs(trial.reply.answer - partition_count(n, k))
    return largest_term > 2**53 and error <= largest_term // math.factorial(k) // 10**12 + 1
