"""Drawing the starts of k-means: evenly among the points, or by k-means++.

The course draws them at random (Aycard and Gaussier, slide 28). k-means++ is from D. Arthur and
S. Vassilvitskii, k-means++: the advantages of careful seeding (2007).
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..core.answers import form_clause, read_centers, requires
from ..core.arrays import Floats, first, norms
from ..core.conventions import Convention, Conventions, is_a_count, tolerance_for, under_some, validated
from ..core.errors import InputError, check_k, suggestion
from ..core.space import Space
from ..core.tolerance import FLOAT32, Tolerance, precision_clause, under_tolerance
from ..core.verdict import Clause, Verdict
from ..core.wording import Group

SOURCE = "D. Arthur and S. Vassilvitskii, k-means++: the advantages of careful seeding (2007)"
METHODS = ("random", "k-means++")
GREEDY = "2+log(k)"
RISK = 1e-10  # of failing a right program, for each cloud
MOST_SETS = 5000  # of k points, whose chances are worked out


def chances(squares: Floats, chosen: list[int], method: str) -> Floats:
    """The chance of each point to be the next start. `squares` is the table of squared distances."""
    if method == "k-means++" and chosen:
        odds = squares[chosen].min(axis=0)  # the squared distance to the nearest start so far
    else:
        odds = np.ones(len(squares))
        odds[chosen] = 0
    return odds / odds.sum()


WELL_FORMED = form_clause("kmeans_starts", "The answer has k rows of finite coordinates.")
AMONG_POINTS = Clause(
    "kmeans_starts.among-points", "Each start is one of the points.", "initialisation", SOURCE
)
DISTINCT = Clause(
    "kmeans_starts.distinct",
    "No point is drawn twice. Under k-means++, no two starts are at the same place.",
    "tirage sans remise",
    SOURCE,
)
PROBABILITIES = Clause(
    "kmeans_starts.probabilities",
    "Over many seeds, the starts are drawn evenly among the points. Under k-means++, each start after the "
    "first is drawn in proportion to its squared distance from the nearest start so far.",
    "loi du tirage",
    SOURCE,
)
PRECISION = precision_clause("kmeans_starts")
LOCAL_TRIALS = Convention(
    "local_trials",
    f'How many candidates k-means++ draws for a start, to keep the best: a whole number, or "{GREEDY}"',
    (1, GREEDY),
    accepts=lambda value: value == GREEDY or is_a_count(value),
)


@requires(WELL_FORMED)
def check_kmeans_starts(
    starts: Any,
    points: ArrayLike,
    k: int,
    seed: int | None = None,
    method: str = "random",
    *,
    conventions: Conventions | None = None,
) -> Verdict:
    """Could these be drawn, under some seed? One draw cannot show its chance: see `check_start_draws`.

    >>> check_kmeans_starts([0, 2], points=[0, 1, 5], k=2)
    kmeans_starts.among-points fails: the start 2 is none of the points
    """
    space, declared = Space(points), validated(conventions)
    places = _places(space, k, method)
    rows = read_centers(starts, k, space.data.shape[1])

    def clauses(tolerance: Tolerance) -> Iterator[Verdict]:
        floors = tolerance.center_floor(tolerance.floors(norms(places)), 1)
        counts = np.array([np.sum(norms(places - row) <= floors) for row in rows])
        if at := first(counts == 0):
            yield AMONG_POINTS.fails("the start {got} is none of the points", got=rows[at])
            return
        yield AMONG_POINTS.holds()
        repeats = np.array([np.sum((rows == row).all(axis=1)) for row in rows])
        if at := first(repeats > counts):
            yield DISTINCT.fails(
                "point {point} is drawn {count} times",
                point=int(norms(space.data - rows[at]).argmin()),
                count=repeats[at],
            )
        else:
            yield DISTINCT.holds()

    return under_tolerance(clauses, tolerance_for(declared, space, rows), PRECISION)


def _places(space: Space, k: int, method: str) -> Floats:
    """What a start may be. A point at the place of an earlier start has no chance under k-means++."""
    if method not in METHODS:
        raise InputError(f"unknown method {method!r}: {suggestion(method, METHODS)}")
    places = space.data if method == "random" else np.unique(space.data, axis=0)
    check_k(k, len(places))
    return places


def check_start_draws(
    draws: Sequence[Any],
    points: ArrayLike,
    k: int,
    method: str = "random",
    *,
    conventions: Conventions | None = None,
) -> Verdict:
    """Are these draws, each from its own seed, as frequent as they should be? Their order does not count.

    A right program fails less than once in ten billion. A small bias takes many draws to show.
    """
    space, declared = Space(points), validated(conventions)
    if len(_places(space, k, "k-means++")) < space.n or not len(draws):
        raise InputError("the chances are judged on distinct points, from at least one draw")
    for draw in draws:
        if not (verdict := check_kmeans_starts(draw, points, k, method=method, conventions=conventions)):
            return verdict
    rows = [read_centers(draw, k, space.data.shape[1]) for draw in draws]
    return drawn_by_chance(np.array(rows), space.data, method, declared)


def drawn_by_chance(
    draws: Floats, points: Floats, method: str, declared: Conventions, power: int = 2
) -> Verdict:
    """The verdict on draws that are each possible. Another `power` of the distances describes a mistake."""
    space, k = Space(points), len(draws[0])
    if math.comb(space.n, min(k, space.n // 2)) > MOST_SETS:
        return PROBABILITIES.is_undecided("there are too many ways to draw the starts to find their chances")
    drawn = Counter(map(frozenset, norms(draws[:, :, None] - space.data).argmin(axis=2).tolist()))

    def examine(trials: Any) -> Verdict:
        trials = 2 + int(math.log(k)) if trials == GREEDY else trials
        return _as_frequent_as(drawn, _chances_of_sets(space.table**power, k, method, trials), space.n)

    return examine(1) if method == "random" else under_some(LOCAL_TRIALS.name, declared, examine)


class Chance(NamedTuple):
    """A tie between candidates may be broken in any way, so a chance is known only between two bounds."""

    least: Any
    most: Any


def _greedy_chances(squares: Floats, chosen: list[int], method: str, trials: int) -> Chance:
    """Greedy k-means++ draws several candidates, and keeps the one that leaves the least inertia."""
    once = chances(squares, chosen, method)
    if trials == 1 or not chosen:
        return Chance(once, once)
    left = np.minimum(squares, squares[chosen].min(axis=0)).sum(axis=1)
    is_worse = FLOAT32.exceeds(left, left[:, None])  # entry (x, y): y leaves more than x
    worse, no_better = is_worse @ once, ~is_worse.T @ once
    return Chance((worse + once) ** trials - worse**trials, no_better**trials - (no_better - once) ** trials)


def _chances_of_sets(squares: Floats, k: int, method: str, trials: int) -> dict[frozenset[int], Floats]:
    """The least and the most chance of each set of k points, in whatever order it is drawn."""
    sets = {frozenset[int](): np.ones(2)}
    for _ in range(k):
        larger: dict[frozenset[int], Floats] = {}
        for chosen, chance in sets.items():
            steps = np.transpose(_greedy_chances(squares, list(chosen), method, trials))
            for x in set(range(len(squares))) - chosen:
                larger[chosen | {x}] = larger.get(chosen | {x}, 0) + chance * steps[x]
        sets = larger
    return sets


def _as_frequent_as(drawn: Counter[frozenset[int]], sets: dict[frozenset[int], Floats], n: int) -> Verdict:
    """Compare with its chance how often each point is drawn, and then each whole set."""
    runs, counts = drawn.total(), np.array([drawn[chosen] for chosen in sets])
    bounds = np.array(list(sets.values()))
    holds = np.array([[x in chosen for chosen in sets] for x in range(n)])
    if rare := _too_rare(holds @ counts, runs, holds @ bounds):
        return PROBABILITIES.fails(
            "point {point} is a start in {got} of {runs} draws, but it should be in about {required}",
            point=rare.event,
            got=rare.seen,
            runs=runs,
            required=rare.expected,
        )
    if rare := _too_rare(counts, runs, bounds):
        return PROBABILITIES.fails(
            "the points {chosen} are the starts in {got} of {runs} draws, but should be in about {required}",
            chosen=Group(list(sets)[rare.event]),
            got=rare.seen,
            runs=runs,
            required=rare.expected,
        )
    return PROBABILITIES.holds()


class Rarity(NamedTuple):
    event: int
    seen: int
    expected: int


def _too_rare(counts: Any, runs: int, bounds: Floats) -> Rarity | None:
    """The count that chance explains least, if it explains it less often than RISK allows.

    Chernoff's bound: a share q or beyond, where the chance is p, has a chance of at most exp(−runs·KL(q, p)).
    """
    shares = counts / runs
    nearest = shares.clip(*bounds.T).clip(1e-12, 1 - 1e-12)
    both, truths = np.array([shares, 1 - shares]), np.array([nearest, 1 - nearest])
    divergences = (both * np.log(np.maximum(both, 1e-300) / truths)).sum(axis=0)
    event = int(divergences.argmax())
    tests = 4 * len(counts)  # too often or too seldom, for the points or for the sets
    if runs * divergences[event] <= math.log(tests / RISK):
        return None
    return Rarity(event, int(counts[event]), round(runs * nearest[event]))
