"""Mistakes in assigning, averaging and reporting. Those of starting and stopping are modules apart."""

from collections.abc import Callable

import numpy as np

from ....spec import kmeans
from ....spec.core.arrays import Floats, Integers
from ....spec.core.space import Space
from ....spec.core.wording import Sentence
from ....spec.lloyd import LLOYD_PATH
from ..assign.mistakes import CHOICES, are_least
from ..centroids.mistakes import CENTERS, Center, centers_by, mean
from ..core.mistakes import (
    Experiment,
    Misreading,
    Pattern,
    Seen,
    Slip,
    Symptom,
    are_alike,
    only_breaks,
    same_clusters,
)
from ..core.other_distances import Between, Distance, table_of
from .answer import End
from .declaration import declarable_stop
from .iterations import moved, squared_gaps
from .starting import EMPTIES, TIED, lost_clusters, unlucky_starts
from .stopping import centers_are_points, labels_of

LONGEST_CYCLE = 30
LONGEST_RUN = 1000


def _euclidean(x: Floats, y: Floats, right: Between) -> Floats:
    return right(x, y)


def _leads_to(labels: Integers, centers: Floats, space: Space, distance: Distance, center: Center) -> bool:
    """Another iteration may end in a cycle, so that the labels of its answer only come back."""
    for _ in range(LONGEST_CYCLE):
        table = table_of(distance, space.data, centers)
        if are_least(table, labels):
            return True
        nearest, centers = table.argmin(axis=1), centers.copy()
        centers[np.unique(nearest)] = centers_by(center, space, nearest)
    return False


def _has_centers(center: Center) -> Callable[..., bool | None]:
    def test(answer: End, seen: Seen, space: Space) -> bool | None:
        labels = labels_of(seen)
        predicted = centers_by(center, space, labels)
        if not are_alike(answer.centers[np.unique(labels)], predicted):
            return False
        if not _leads_to(labels, answer.centers, space, _euclidean, center):
            return False
        return None if are_alike(predicted, centers_by(mean, space, labels)) else True

    return test


def _assigns_by(distance: Distance) -> Callable[..., bool | None]:
    def test(answer: End, seen: Seen, space: Space, centers: Floats | None = None) -> bool | None:
        labels = labels_of(seen)
        has_means = are_alike(answer.centers[np.unique(labels)], centers_by(mean, space, labels))
        may_cycle = has_means and np.ptp(labels) > 0  # many iterations pass by a single cluster
        is_at_rest = are_least(table_of(distance, space.data, answer.centers), labels)
        if not (is_at_rest or (may_cycle and _leads_to(labels, answer.centers, space, distance, mean))):
            return False
        if not are_least(squared_gaps(space, answer.centers), labels):
            return True
        # It is a right fixed point too, and only given starts can tell which way it came.
        return (centers is not None and _leads_to(labels, centers, space, distance, mean)) or None

    return test


def _keeps_last_center(answer: End, seen: Seen, space: Space) -> bool | None:
    labels = labels_of(seen)
    means = moved(space, labels, answer.centers)
    return (
        are_alike(answer.centers[:-1], means[:-1])
        and are_least(squared_gaps(space, answer.centers), labels)
        and (_is_start(answer.centers[-1], seen, space))
    )


def _keeps_old_members(answer: End, space: Space, centers: Floats) -> bool | None:
    """Such centers never quite settle, so the run may end at any iteration."""
    masses = np.zeros((len(centers), space.n))  # of each point in each cluster, over all the iterations
    for iteration in range(LONGEST_RUN):
        masses[squared_gaps(space, centers).argmin(axis=1), np.arange(space.n)] += space.weights
        totals = masses.sum(axis=1, keepdims=True)
        centers = np.divide(masses @ space.data, totals, out=centers.copy(), where=totals > 0)
        if are_alike(answer.centers, centers):
            return True if iteration else None  # the first has no old members
    return False


def _sums_onto_old_centers(answer: End, space: Space, centers: Floats) -> bool:
    for _ in range(LONGEST_RUN):
        labels = squared_gaps(space, centers).argmin(axis=1)
        sizes = np.bincount(labels, minlength=len(centers))[:, None]
        sums = centers + np.eye(len(centers))[labels].T @ space.data
        centers = sums / np.maximum(sizes, 1)
        if are_alike(answer.centers, centers):
            return True
    return False


def _is_start(center: Floats, seen: Seen, space: Space) -> bool:
    return center.tolist() in seen.case.arguments.get("centers", space.data).tolist()


def _is_nearest_to_the_mean(answer: End, seen: Seen, space: Space) -> bool:
    """Each center is a point, and no member of its cluster is nearer to the mean."""
    labels = labels_of(seen)
    means = moved(space, labels, answer.centers)[labels]
    to_center, to_point = (
        np.linalg.norm(each - means, axis=1) for each in (answer.centers[labels], space.data)
    )
    return centers_are_points(seen) and bool((to_center <= to_point * (1 + 1e-9)).all())


def _never_moves(answer: End, seen: Seen, centers: Floats | None = None) -> bool:
    return centers_are_points(seen) if centers is None else np.array_equal(answer.centers, centers)


def _reports(power: int, is_weighted: bool = True, outer: float = 1) -> Callable[..., bool]:
    def test(answer: End, seen: Seen, space: Space) -> bool:
        distances = np.linalg.norm(space.data - answer.centers[labels_of(seen)], axis=1) ** power
        average = space.weights @ distances if is_weighted else distances.mean()
        values = (np.array([1, space.n]) * average) ** outer
        return answer.inertia is not None and bool(np.isclose(answer.inertia, values, atol=1e-7).any())

    return test


def _nearest_labels(answer: End, space: Space) -> Integers:
    return squared_gaps(space, answer.centers).argmin(axis=1)


def _renumbered(answer: End, space: Space) -> End | None:
    nearest = _nearest_labels(answer, space)
    return answer._replace(labels=nearest) if same_clusters(nearest, answer.labels) else answer


def _relabelled(answer: End, space: Space) -> End:
    """An inertia goes with the labels that it was computed from."""
    nearest = _nearest_labels(answer, space)
    return answer if np.array_equal(nearest, answer.labels) else End(answer.centers, nearest)


MISTAKES = (
    Slip(
        Sentence("its clusters are right, but its labels do not follow the order of its centers"), _renumbered
    ),
    Slip(
        Sentence(
            "its centers are right, but its labels are not, as when they come from another iteration or run"
        ),
        _relabelled,
        kind="definition",
    ),
    Pattern(Sentence("it leaves the weights out of the inertia"), _reports(2, is_weighted=False)),
    Pattern(Sentence("its inertia sums unsquared distances (erratum E9)"), _reports(1)),
    Pattern(Sentence("it reports the square root of the inertia"), _reports(2, outer=0.5)),
    Pattern(Sentence("it moves each center to the point nearest to the mean"), _is_nearest_to_the_mean),
    Pattern(
        Sentence("it never moves its centers to the means of their clusters"), _never_moves, kind="no-work"
    ),
    *(Pattern(said, _has_centers(center)) for said, center in CENTERS),
    Pattern(Sentence("it never moves its last center"), _keeps_last_center),
    Pattern(
        Sentence("it does not empty its clusters between iterations, so each mean counts old members too"),
        _keeps_old_members,
    ),
    Pattern(
        Sentence("it adds the points to the old center, where each sum should start at zero"),
        _sums_onto_old_centers,
    ),
    Misreading(
        Sentence("it overwrites the first k points with its centers, as when the starts are a view of them"),
        lambda answer, points, k: {"points": np.vstack([answer.centers, points[k:]])},
    ),
    *(Pattern(said, _assigns_by(distance), kind=kind) for said, distance, kind in CHOICES),
    Experiment(lost_clusters),
    Experiment(declarable_stop),
    Experiment(unlucky_starts),
    EMPTIES,
    TIED,
    Symptom(
        Sentence(
            "it ends at a fixed point, but not where its starts lead, as when centers move during a pass"
        ),
        only_breaks(LLOYD_PATH, kmeans.DESCENT),
    ),
    Symptom(
        Sentence("its clusters are right: only the inertia that it reports is wrong"),
        only_breaks(kmeans.INERTIA),
    ),
)
