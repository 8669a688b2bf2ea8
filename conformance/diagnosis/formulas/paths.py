"""Other formulas for shortest paths and the subdominant."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ....engines import naive
from ....spec.core.wording import Sentence
from ....spec.paths import least_largest_steps, least_sums
from ...run.trial import Trial
from ..evidence import Evidence, Rivals, Test, close, space_of


def other_paths(evidence: Evidence) -> Rivals:
    join = np.add if evidence.operation == "shortest_paths" else np.maximum
    yield Sentence("it returns the dissimilarities unchanged"), _gives(lambda d: d)
    yield Sentence("it takes the least sum of steps, not the least largest step"), _gives(least_sums)
    yield Sentence("it takes the least largest step, not the least sum of steps"), _gives(least_largest_steps)
    for steps in (2, 3, 4, 8):
        mistake = Sentence("it tries only paths of at most {steps} steps", steps=steps)
        yield mistake, _gives(lambda d, steps=steps: _within(d, join, steps))
    yield Sentence("it never stops over at the last object"), _gives(lambda d: _through(d, join, slice(-1)))
    yield (
        Sentence("it never stops over at the first object"),
        _gives(lambda d: _through(d, join, slice(1, None))),
    )
    yield (
        Sentence("its loop over stopovers is not the outermost one"),
        _gives(lambda d: _stopovers_inside(d, join)),
    )
    for method in ("complete", "average"):
        yield (
            Sentence("it returns the ultrametric of {method} linkage", method=method),
            lambda t, method=method: _is_cophenetic(t, method),
        )


def _gives(formula: Callable[[Any], Any]) -> Test:
    return lambda trial: close(trial.reply.answer, formula(space_of(trial).table))


def _within(table: Any, join: Any, steps: int) -> Any:
    return table if steps == 1 else join(_within(table, join, steps - 1)[:, :, None], table).min(axis=1)


def _through(table: Any, join: Any, stopovers: slice) -> Any:
    for z in range(len(table))[stopovers]:
        table = np.minimum(table, join(table[:, [z]], table[z]))
    return table


def _stopovers_inside(table: Any, join: Any) -> Any:
    table = table.copy()
    for x, y in np.ndindex(table.shape):
        table[x, y] = join(table[x], table[:, y]).min()
    return table


def _is_cophenetic(trial: Trial, method: str) -> bool | None:
    table = space_of(trial).table
    if len(np.unique(table)) <= math.comb(len(table), 2):
        return None
    return close(trial.reply.answer, naive.cophenetic(naive.linkage(dissimilarity=table, method=method)))
