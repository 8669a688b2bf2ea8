"""DBSCAN: clusters are regions where the points are dense, and the other points are noise.

Two points are neighbors if they are within the radius. A core point has at least `min_points` neighbors.
A cluster is a group of core points, linked from neighbor to neighbor, with the border points around them.
"""

import functools
import numbers
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..core.answers import form_clause, read_partition, requires
from ..core.arrays import Booleans, Integers, first
from ..core.conventions import Convention, Conventions, tolerance_for, under_some, validated
from ..core.errors import InputError
from ..core.members import as_labels
from ..core.metric import MetricLike
from ..core.space import Space
from ..core.tolerance import Tolerance, precision_clause, under_tolerance
from ..core.verdict import Clause, Verdict
from ..core.wording import Point
from ..fast import tuning
from ..fast.neighborhoods import Scanned, scan_neighborhoods
from ..fast.reach import Reach, is_exact, narrow_and_wide

SOURCE = (
    "M. Ester, H.-P. Kriegel, J. Sander and X. Xu, A density-based algorithm for discovering clusters in "
    "large spatial databases with noise (1996)"
)
NOISE = -1


class Neighborhoods:
    """Which points are neighbors, and which of those the answer puts together. Sets of points are masks."""

    def __init__(self, reach: Reach, labels: Integers) -> None:
        self.reach, self.near = reach, reach.table()
        together = labels[:, None] == labels
        self.inside, self.across = self.near & together, self.near & ~together

    def have_at_least(self, count: int) -> Booleans:
        """The points that have so many neighbors, besides themselves."""
        return self.near.sum(axis=1) >= count

    def with_companion(self, these: Booleans, those: Booleans) -> Booleans:
        """Which of `these` have a neighbor among `those`, with the same label."""
        return these & self.inside[:, those].any(axis=1)

    def with_stranger(self, these: Booleans, those: Booleans) -> Booleans:
        """Which of `these` have a neighbor among `those`, with another label."""
        return these & self.across[:, those].any(axis=1)

    def chains(self, cores: Booleans) -> Integers:
        """A number for each core point: the same for two that a chain of their cluster's cores links."""
        links, firsts = self.inside & cores & cores[:, None], np.arange(len(cores))
        while True:
            spread = np.where(links, firsts, firsts[:, None]).min(axis=1)
            if (spread == firsts).all():
                return firsts
            firsts = spread[spread]


Graph = Neighborhoods | Scanned  # the second gives the same answers on large inputs, with no table

COMPARISON = Convention(
    "radius_comparison", "Whether a point at exactly the radius is a neighbor", ("<=", "<")
)
COUNTS_ITSELF = Convention("counts_itself", "Whether a point is one of its own min_points", (True, False))

WELL_FORMED = form_clause("dbscan", "The answer is one label for each point, with −1 for noise.")
CORE = Clause(
    "dbscan.core",
    "A core point has at least min_points neighbors within the radius. It is never noise. A distance that "
    "rounding could put on either side of the radius may count either way.",
    "point central",
    SOURCE,
)
MAXIMAL = Clause(
    "dbscan.maximal", "Two core points that are neighbors are in the same cluster.", "maximalité", SOURCE
)
BORDER = Clause(
    "dbscan.border",
    "Any other neighbor of a core point is a border point. It is in the cluster of one of its core "
    "neighbors. If there are several, any will do.",
    "point de bordure",
    SOURCE,
)
IS_NOISE = Clause(
    "dbscan.noise", "A point that is neither a core point nor a border point is noise.", "bruit", SOURCE
)
CONNECTED = Clause(
    "dbscan.connected",
    "Any two core points of a cluster are linked by a chain of core points, each a neighbor of the next.",
    "connexité par densité",
    SOURCE,
)
PRECISION = precision_clause("dbscan")


@requires(WELL_FORMED)
def check_dbscan(
    labels: Any,
    radius: float,
    min_points: int,
    points: ArrayLike | None = None,
    dissimilarity: ArrayLike | None = None,
    metric: MetricLike = "euclidean",
    *,
    conventions: Conventions | None = None,
) -> Verdict:
    """Could DBSCAN, with the points in some order, have given these clusters and this noise?

    >>> check_dbscan([-1, 0, 0, -1], radius=1.5, min_points=3, points=[0, 1, 2, 3])
    dbscan.border fails: point 0 is labelled as noise, but it is a neighbor of the core point 1
    """
    if not isinstance(radius, numbers.Real) or not 0 <= float(radius) < np.inf:
        raise InputError(f"radius must be a number from 0 up, not {radius!r}")
    if not isinstance(min_points, numbers.Integral) or int(min_points) < 1:
        raise InputError(f"min_points must be a whole number from 1 up, not {min_points!r}")
    space, declared = Space(points, dissimilarity, metric), validated(conventions)
    clusters = read_labels(labels, space.n, space.coordinates)
    usual = tolerance_for(declared, space)
    exact = is_exact(space, float(radius), usual)

    @functools.cache
    def examine(sure: Graph, possible: Graph, counts_itself: bool) -> Verdict:
        others = int(min_points) - 1 if counts_itself else int(min_points)
        return _verdict(clusters, sure, possible, others)

    def clauses(tolerance: Tolerance) -> Iterator[Verdict]:
        narrow, wide = _graphs(narrow_and_wide(space, float(radius), None if exact else tolerance), clusters)

        def with_comparison(comparison: str) -> Verdict:
            chosen = narrow if comparison == "<" else wide
            sure, possible = (chosen, chosen) if exact else (narrow, wide)
            return under_some(COUNTS_ITSELF.name, declared, functools.partial(examine, sure, possible))

        yield under_some(COMPARISON.name, declared, with_comparison)

    return under_tolerance(clauses, usual, PRECISION)


def read_labels(labels: Any, n: int, points: Any = None) -> Integers:
    """Labels of any kind, renumbered from 0. Noise keeps its −1."""
    labels = as_labels(labels, n, points)
    clusters, is_noise = read_partition(labels, n), np.asarray(labels, dtype=object).ravel() == NOISE
    noise = clusters[is_noise].min(initial=n)
    return np.where(is_noise, NOISE, clusters - (clusters > noise))


def _graphs(reaches: tuple[Reach, Reach], labels: Integers) -> list[Graph]:
    if len(labels) > tuning.SMALL:
        return [*scan_neighborhoods(*reaches, labels)]
    narrow, wide = (Neighborhoods(reach, labels) for reach in reaches)
    return [narrow, narrow if np.array_equal(narrow.near, wide.near) else wide]


def _verdict(labels: Integers, sure: Graph, possible: Graph, needed: int) -> Verdict:
    """A fault must be certain. So sure neighbors make a rule apply, and possible ones may satisfy it."""
    is_noise, is_core = labels == NOISE, sure.have_at_least(needed)
    in_doubt = possible.have_at_least(needed) & ~is_noise & ~is_core
    # A point whose count is in doubt is not a core point if that would break a rule.
    barred = sure.with_stranger(in_doubt, is_core | is_noise)
    verdict = Verdict.of(_rules(labels, sure, possible, needed, is_core, is_core | (in_doubt & ~barred)))
    if verdict or not barred.any():
        return verdict
    if not (anyway := Verdict.of(_rules(labels, sure, possible, needed, is_core, is_core | in_doubt))):
        return anyway
    return Verdict.of(_either_way(part, int(barred.argmax())) for part in verdict.parts)


def _either_way(part: Verdict, point: int) -> Verdict:
    if part or part.clause is None:
        return part
    return part.clause.fails(
        "a distance is so close to the radius that point {point} may be a core point or not. If it is, one "
        "of its neighbors is wrongly noise or in another cluster. If no such point is, {fault}",
        point=point,
        fault=part.witness,
    )


def _rules(
    labels: Integers, sure: Graph, possible: Graph, needed: int, is_core: Booleans, may_be_core: Booleans
) -> Iterator[Verdict]:
    is_noise = labels == NOISE
    others = ~is_noise & ~may_be_core
    strays = others & ~possible.with_companion(others, may_be_core)
    misplaced = sure.with_stranger(strays, is_core)

    verdicts = [
        _core(sure.reach, is_core & is_noise, needed),
        _maximal(sure, labels, is_core & ~is_noise),
        _border(sure, labels, is_core, misplaced),
        _noise(strays & ~misplaced),
    ]
    yield from verdicts
    if all(verdicts):
        yield _connected(labels, possible.chains(may_be_core), may_be_core)


def _core(reach: Reach, lost: Booleans, needed: int) -> Verdict:
    if at := first(lost):
        return CORE.fails(
            "point {point} is labelled as noise, but it is a core point: it needs {needed} other points "
            "within {radius}, and it has {count}",
            point=at[0],
            needed=needed,
            radius=reach.radius,
            count=int(reach.around(at[0]).sum()),
        )
    return CORE.holds()


def _maximal(sure: Graph, labels: Integers, cores: Booleans) -> Verdict:
    if at := first(sure.with_stranger(cores, cores)):
        other = (sure.reach.around(at[0]) & cores & (labels != labels[at])).argmax()
        return MAXIMAL.fails(
            "the core points {a} and {b} are neighbors, at distance {length}, but they are in different "
            "clusters",
            wrong=(at[0], int(other)),
            length=float(sure.reach.space.distance(at[0], other)),
        )
    return MAXIMAL.holds()


def _border(sure: Graph, labels: Integers, cores: Booleans, misplaced: Booleans) -> Verdict:
    is_noise = labels == NOISE
    if not (at := first(misplaced | sure.with_stranger(is_noise & ~cores, cores))):
        return BORDER.holds()
    core = Point((sure.reach.around(at[0]) & cores).argmax())
    if is_noise[at]:
        return BORDER.fails(
            "point {point} is labelled as noise, but it is a neighbor of the core point {core}",
            point=at[0],
            core=core,
        )
    return BORDER.fails(
        "point {point} has no core neighbor in its own cluster, but it is a neighbor of the core point "
        "{core}",
        point=at[0],
        core=core,
    )


def _noise(strays: Booleans) -> Verdict:
    if at := first(strays):
        return IS_NOISE.fails(
            "point {point} is in a cluster, but it is not a core point, and no core point of that cluster is "
            "its neighbor",
            point=at[0],
        )
    return IS_NOISE.holds()


def _connected(labels: Integers, chains: Integers, cores: Booleans) -> Verdict:
    members = np.flatnonzero(cores)
    _, firsts, cluster_of = np.unique(labels[members], return_index=True, return_inverse=True)
    leaders = members[firsts][cluster_of]
    if at := first(chains[members] != chains[leaders]):
        return CONNECTED.fails(
            "the core points {a} and {b} are in the same cluster, but no chain of its core points links them",
            wrong=(int(leaders[at]), int(members[at])),
        )
    return CONNECTED.holds()
