"""Other searches for the best paths. The subdominant has the same, with the largest step for the sum."""

from collections.abc import Callable, Iterator

import numpy as np

from ....spec.core.arrays import Floats
from ....spec.core.space import Space
from ....spec.core.wording import Sentence
from ....spec.paths import least_largest_steps
from ..core.mistakes import Formula, Mistake, Symptom

Join = Callable[[Floats, Floats], Floats]  # the length of a path, from those of its two parts


def path_mistakes(join: Join) -> Iterator[Mistake]:
    def formula(said: Sentence, search: Callable[[Floats], Floats]) -> Formula:
        return Formula(said, lambda space: search(space.table))

    def misses_paths(answer: Floats, space: Space) -> bool:
        best = _through(space.table, join, slice(None))
        return bool(((answer >= best * (1 - 1e-9)) & (answer <= space.table * (1 + 1e-9))).all())

    yield Formula(
        Sentence("it returns the dissimilarities unchanged"), lambda space: space.table, kind="no-work"
    )
    for steps in (2, 3, 4, 8):
        said = Sentence("it tries only paths of at most {steps} steps", steps=steps)
        yield formula(said, lambda d, steps=steps: _within(d, join, steps))
    yield formula(
        Sentence("its paths never go through the last point"), lambda d: _through(d, join, slice(-1))
    )
    yield formula(
        Sentence("its paths never go through the first point"), lambda d: _through(d, join, slice(1, None))
    )
    for order in (_via_innermost, _via_in_the_middle):
        said = Sentence("its loop over the point in between is not the outermost one")
        yield formula(said, lambda d, order=order: order(d.copy(), join))
    yield Symptom(Sentence("it finds some paths, but does not try them all"), misses_paths)


def _within(table: Floats, join: Join, steps: int) -> Floats:
    return table if steps == 1 else join(_within(table, join, steps - 1)[:, :, None], table).min(axis=1)


def _through(table: Floats, join: Join, vias: slice) -> Floats:
    for via in range(len(table))[vias]:
        table = np.minimum(table, join(table[:, [via]], table[via]))
    return table


def _via_innermost(table: Floats, join: Join) -> Floats:
    for x, y in np.ndindex(table.shape):
        table[x, y] = join(table[x], table[:, y]).min()
    return table


def _via_in_the_middle(table: Floats, join: Join) -> Floats:
    for x, via in np.ndindex(table.shape):
        table[x] = np.minimum(table[x], join(table[x, via], table[via]))
    return table


MISTAKES = (
    Formula(
        Sentence("it takes the least largest step, not the least sum of steps"),
        lambda space: least_largest_steps(space.table),
    ),
    *path_mistakes(np.add),
)
