"""Rules that get used in place of a linkage, the course's printed ones among them.

They serve every operation that takes a linkage method. As in the spec, Ward's value is a length.
"""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from ....spec.core.arrays import Floats
from ....spec.core.method import Method, Triangle
from ....spec.core.space import Space
from ....spec.core.wording import Sentence
from ....spec.methods import METHODS
from ..centroids.mistakes import UNDIVIDED
from ..core.mistakes import Misreading, Mistake, Pattern, Seen

LARGEST = 10  # points, on which a rule is followed through
SUMMARIES = {"single": np.min, "complete": np.max, "average": np.mean}  # of the distances across
Members = list[int]
Rule = Callable[[Space, Members, Members], Any]  # the dissimilarity of two clusters
Update = Callable[[Triangle], Any]


class Cluster(NamedTuple):
    number: int
    members: tuple[int, ...]
    parts: tuple["Cluster", ...] = ()


class Merge(NamedTuple):
    a: Members
    b: Members
    value: float


Measure = Callable[[Space, list[Cluster]], Callable[[Cluster, Cluster], float]]  # sees the current clusters
Order = Callable[[Cluster], int]
# Which of two clusters an engine may take first: by their first points, by their last, or by age.
ORDERS: list[Order] = [
    lambda cluster: min(cluster.members),
    lambda cluster: -min(cluster.members),
    lambda cluster: max(cluster.members),
    lambda cluster: -max(cluster.members),
    lambda cluster: cluster.number,
    lambda cluster: -cluster.number,
]
Agrees = Callable[[Seen, list[Merge]], bool | None]


def agglomerate(space: Space, measure: Measure, sign: int = 1) -> list[Merge] | None:
    """The direct method under another measure. None if a tie leaves it a choice."""
    clusters, merges = [Cluster(x, (x,)) for x in range(space.n)], []
    value = measure(space, clusters)
    for number in range(space.n, 2 * space.n - 1):
        pairs = sorted(combinations(clusters, 2), key=lambda pair: sign * value(*pair))
        if len(pairs) > 1 and np.isclose(value(*pairs[0]), value(*pairs[1]), rtol=1e-9, atol=0):
            return None
        a, b = pairs[0]
        merges.append(Merge(list(a.members), list(b.members), value(a, b)))
        clusters[:] = [each for each in clusters if each not in (a, b)]
        clusters.append(Cluster(number, a.members + b.members, (a, b)))
    return merges


def by_rule(rule: Rule, first: Order = ORDERS[0]) -> Measure:
    def measure(space: Space, clusters: list[Cluster]) -> Callable[[Cluster, Cluster], float]:
        return cache(lambda *pair: rule(space, *(list(each.members) for each in sorted(pair, key=first))))

    return measure


def by_update(method: Method, update: Update, first: Order = ORDERS[0]) -> Measure:
    def measure(space: Space, clusters: list[Cluster]) -> Callable[[Cluster, Cluster], float]:
        def mass(cluster: Cluster) -> float:
            return space.n * space.weights[list(cluster.members)].sum()

        @cache
        def value(one: Cluster, other: Cluster) -> float:
            c, newer = sorted([one, other])
            if not newer.parts:
                return space.table[c.number, newer.number] * method.stretch(mass(c), mass(newer))
            a, b = sorted(newer.parts, key=first)
            return float(update(Triangle(value(a, c), value(b, c), value(a, b), mass(a), mass(b), mass(c))))

        return value

    return measure


def _overlooking(measure: Measure, first: Order) -> Measure:
    """The search never reaches the cluster at one end of the list."""

    def partial(space: Space, clusters: list[Cluster]) -> Callable[[Cluster, Cluster], float]:
        value = measure(space, clusters)
        return lambda *pair: (
            np.inf if len(clusters) > 2 and min(clusters, key=first) in pair else value(*pair)
        )

    return partial


def _across(space: Space, a: Members, b: Members) -> Floats:
    return space.table[np.ix_(a, b)]


def _inside(space: Space, a: Members, b: Members) -> Floats:
    return _across(space, a + b, a + b)


def _masses(space: Space, a: Members, b: Members) -> tuple[float, float]:
    return space.weights[a].sum(), space.weights[b].sum()


def _mean_square(space: Space, a: Members, b: Members) -> float:
    pa, pb = space.weights[a], space.weights[b]
    return pa @ _across(space, a, b) ** 2 @ pb / pa.sum() / pb.sum()


def _gap(space: Space, a: Members, b: Members) -> float:
    """Between the two means, from the table alone."""
    return np.sqrt(max(0.0, _mean_square(space, a, b) - _variance(space, a) - _variance(space, b)))


def _ward_factor(space: Space, a: Members, b: Members) -> float:
    pa, pb = _masses(space, a, b)
    return pa * pb / (pa + pb)


def _variance(space: Space, members: Members) -> float:
    return _mean_square(space, members, members) / 2


def _undivided_gap(space: Space, a: Members, b: Members) -> float:
    return float(np.linalg.norm(space.weights[a] @ space.data[a] - space.weights[b] @ space.data[b]))


def _unweighted_gap(space: Space, a: Members, b: Members) -> float:
    return float(np.linalg.norm(space.data[a].mean(axis=0) - space.data[b].mean(axis=0)))


def _median_gap(space: Space, a: Members, b: Members) -> float:
    return float(np.linalg.norm(np.median(space.data[a], axis=0) - np.median(space.data[b], axis=0)))


def _of_distances(summary: Callable[[Floats], Any]) -> Rule:
    return lambda space, a, b: summary(_across(space, a, b))


ON_DISTANCES: list[tuple[Sentence, Rule]] = [
    (Sentence("it sums the distances between two clusters without dividing"), _of_distances(np.sum)),
    (
        Sentence("it divides the sum of distances by the sum of the two sizes, not by their product"),
        _of_distances(lambda d: d.sum() / sum(d.shape)),
    ),
    (
        Sentence("it multiplies the sum of distances by the two sizes, where it should divide"),
        _of_distances(lambda d: d.sum() * d.size),
    ),
    (Sentence("it takes the median of the distances between two clusters"), _of_distances(np.median)),
    (
        Sentence("it averages the least and the largest distance between two clusters, and no other"),
        _of_distances(lambda d: (d.min() + d.max()) / 2),
    ),
    (
        Sentence(
            "it takes the farthest that a point lies from the other cluster: that is Hausdorff's distance"
        ),
        _of_distances(lambda d: max(d.min(axis=0).max(), d.min(axis=1).max())),
    ),
    *(
        (
            Sentence("it pairs the points of the two clusters one to one, and misses the other pairs"),
            _of_distances(lambda d, summary=summary: summary(d.diagonal())),
        )
        for summary in SUMMARIES.values()
    ),
    (
        Sentence("it averages squared distances, not distances"),
        lambda space, a, b: np.sqrt(_mean_square(space, a, b)),
    ),
    *(
        (Sentence("it averages over all the pairs of the merged cluster, not only those across"), rule)
        for rule in (
            lambda space, a, b: _inside(space, a, b).sum() / len(a + b) / (len(a + b) - 1),
            lambda space, a, b: _inside(space, a, b).mean(),
        )
    ),
    *(
        (
            Sentence("it measures a cluster by one of its points, as when the merged row is never updated"),
            lambda space, a, b, pick=pick: space.table[pick(a), pick(b)],
        )
        for pick in (min, max)
    ),
]
# These depend on which of the two clusters comes first.
ONE_SIDED: list[tuple[Sentence, Rule]] = [
    (
        Sentence("it divides the sum of distances by the size of one cluster only"),
        _of_distances(lambda d: d.sum() / len(d)),
    ),
    (
        Sentence("it divides the sum of distances by one size, and multiplies by the other"),
        _of_distances(lambda d: d.sum() / len(d) * d.shape[1]),
    ),
    (
        Sentence("it takes each point's nearest point in the other cluster, and then the largest distance"),
        _of_distances(lambda d: d.min(axis=1).max()),
    ),
    *(
        (
            Sentence(
                "it measures to only one point of a cluster, as when a row is updated but not its column"
            ),
            lambda space, a, b, summary=summary: summary(space.table[a, min(b)]),
        )
        for summary in SUMMARIES.values()
    ),
]
ON_CENTERS: list[tuple[Sentence, Rule]] = [
    (
        Sentence("it follows Ward's formula as printed, with the norm unsquared (erratum E4)"),
        lambda *pair: _ward_factor(*pair) * _gap(*pair),
    ),
    (UNDIVIDED, _undivided_gap),
    (UNDIVIDED, lambda *pair: _ward_factor(*pair) * _undivided_gap(*pair) ** 2),
    (
        Sentence("it takes the inertia of the merged cluster, not the rise in inertia"),
        lambda space, a, b: sum(_masses(space, a, b)) * _variance(space, a + b),
    ),
    *(
        (
            Sentence("it compares the clusters' variances, which leave out their sizes, not their inertias"),
            rule,
        )
        for rule in (
            lambda space, a, b: _variance(space, a + b),
            lambda space, a, b: _variance(space, a + b) - _variance(space, a) - _variance(space, b),
        )
    ),
    (
        Sentence("it multiplies by the weights of the two clusters without dividing by their sum"),
        lambda *pair: np.prod(_masses(*pair)) * _gap(*pair) ** 2,
    ),
    (
        Sentence(
            "it turns Ward's factor upside down: it should be the product of the weights over their sum"
        ),
        lambda *pair: _gap(*pair) ** 2 / _ward_factor(*pair),
    ),
    (
        Sentence("it leaves the weights out of the clusters' means"),
        lambda *pair: _ward_factor(*pair) * _unweighted_gap(*pair) ** 2,
    ),
    (Sentence("it takes the median of each coordinate for the center of a cluster"), _median_gap),
]


METHOD_NAMES = {
    "single": Sentence("it takes the least distance between two clusters: that is single linkage"),
    "complete": Sentence("it takes the largest distance between two clusters: that is complete linkage"),
    "average": Sentence("it takes the mean distance between two clusters: that is average linkage"),
    "weighted": Sentence("it averages the two rows without their sizes: that is WPGMA"),
    "centroid": Sentence("it takes the distance between the clusters' means: that is centroid linkage"),
    "median": Sentence("it puts a merged center halfway, whatever the sizes: that is median linkage"),
    "ward": Sentence("it takes the rise in inertia: that is Ward's method"),
}


def other_methods(names: tuple[str, ...]) -> Iterator[Mistake]:
    """An engine that gives another method may or may not use the weights in it."""

    def instead(name: str, **changes: Any) -> Callable[[Seen], dict[str, Any] | None]:
        def question(seen: Seen) -> dict[str, Any] | None:
            given = seen.case.arguments
            is_undefined = METHODS[name].uses_centers and "metric" in given
            return None if is_undefined else {"method": name, **changes}

        return question

    for name in names:
        others = tuple(each for each in names if each != name)
        yield Misreading(METHOD_NAMES[name], instead(name, weights=None), methods=others)
        if not METHODS[name].uses_history:
            yield Misreading(METHOD_NAMES[name], instead(name), methods=others)


def _halfway(t: Triangle) -> Any:
    """Ward's update, with the merged center halfway between the two."""
    stretch = METHODS["ward"].stretch
    gaps = t._replace(ac=t.ac / stretch(t.a, t.c), bc=t.bc / stretch(t.b, t.c), ab=t.ab / stretch(t.a, t.b))
    return METHODS["median"].update(gaps) * stretch(t.a + t.b, t.c)


def _other_updates(method: Method) -> Iterator[tuple[Sentence, Update]]:
    update = method.update
    if method.uses_centers:
        yield (
            Sentence("it applies the update formula to unsquared distances, as R's ward.D does"),
            lambda t: update(t._replace(ac=t.ac**0.5, bc=t.bc**0.5, ab=t.ab**0.5)) ** 2,
        )
        yield (
            Sentence("its update leaves out the last term, for the distance between the two merged clusters"),
            lambda t: update(t._replace(ab=0.0)),
        )
        yield (
            Sentence("its update adds the last term, where it should subtract it"),
            lambda t: np.sqrt(2 * update(t._replace(ab=0.0)) ** 2 - update(t) ** 2),
        )
    if method.name in ("average", "ward", "centroid"):
        yield (
            Sentence("it updates the size of the merged cluster before using the old one"),
            lambda t: update(t._replace(a=t.a + t.b)),
        )
        yield (
            Sentence("its update swaps the sizes of the two merged clusters"),
            (lambda t: update(t._replace(a=t.b, b=t.a))),
        )
    if method.name == "ward":
        yield (
            Sentence("it never updates the sizes of the clusters"),
            (lambda t: update(t._replace(a=1, b=1, c=1))),
        )
        yield Sentence("it puts a merged center halfway, whatever the sizes"), _halfway


def _global_average(space: Space, clusters: list[Cluster]) -> Callable[[Cluster, Cluster], float]:
    def value(a: Cluster, b: Cluster) -> float:
        groups = [list(each.members) for each in clusters if each not in (a, b)] + [[*a.members, *b.members]]
        total = sum(_across(space, each, each).sum() for each in groups)
        return total / sum(len(each) * (len(each) - 1) for each in groups)

    return value


def agglomeration_mistakes(agrees: Agrees) -> Iterator[Mistake]:
    """`agrees` says whether an answer is what some merges give."""

    def following(said: Sentence, measure: Measure, sign: int = 1, **options: Any) -> Pattern:
        def test(seen: Seen, space: Space) -> bool | None:
            merges = agglomerate(space, measure, sign) if space.n <= LARGEST else None
            return None if merges is None else agrees(seen, merges)

        return Pattern(said, test, **options)

    yield from other_methods(tuple(METHODS))
    for name, method in METHODS.items():
        said = Sentence("it merges the farthest pair of clusters, not the closest")
        yield following(said, by_update(method, method.update), -1, methods=(name,), kind="no-work")
        said = Sentence("its search for the closest pair leaves out the first cluster or the last")
        for first in ORDERS:
            yield following(said, _overlooking(by_update(method, method.update), first), methods=(name,))
        for said, update in _other_updates(method):
            for first in ORDERS:
                yield following(said, by_update(method, update, first), methods=(name,))
    yield from (following(said, by_rule(rule)) for said, rule in ON_DISTANCES + ON_CENTERS)
    yield from (following(said, by_rule(rule, first)) for said, rule in ONE_SIDED for first in ORDERS)
    said = Sentence("it minimizes the global average criterion, which is not average linkage (erratum E7)")
    yield following(said, _global_average, methods=("average",))
