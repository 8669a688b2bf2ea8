"""Mistakes in assigning, averaging and reporting. Those of starting and stopping are modules apart."""

from collections.abc import Callable

import numpy as np

from ....spec import kmeans
from ....spec.core.arrays import Floats, Integers
from ....spec.core.space import Space
from ....spec.core.wording import Sentence
from ..assign.mistakes import CHOICES, are_least
from ..centroids.mistakes import CENTERS, Center, centers_by
from ..core.mistakes import Experiment, Pattern, Seen, Slip, Symptom, are_alike, only_breaks, same_clusters
from ..core.other_distances import Distance, table_of
from .answer import End
from .declaration import declarable_stop
from .iterations import moved, squared_gaps
from .starting import EMPTIES, TIED, lost_clusters, unlucky_starts
from .stopping import labels_of

LONGEST_CYCLE = 30


def _mean(x: Floats, p: Floats) -> Floats:
    return p @ x / p.sum()


def _has_centers(center: Center) -> Callable[..., bool | None]:
    def test(answer: End, seen: Seen, space: Space) -> bool | None:
        labels = labels_of(seen)
        predicted = centers_by(center, space, labels)
        if not are_alike(answer.centers[np.unique(labels)], predicted):
            return False
        return None if are_alike(predicted, centers_by(_mean, space, labels)) else True

    return test


def _assigns_by(distance: Distance) -> Callable[..., bool | None]:
    def leads_to(labels: Integers, centers: Floats, space: Space) -> bool:
        for _ in range(LONGEST_CYCLE):
            table = table_of(distance, space.data, centers)
            if are_least(table, labels):
                return True
            centers = moved(space, table.argmin(axis=1), centers)
        return False

    def test(answer: End, seen: Seen, space: Space, centers: Floats | None = None) -> bool | None:
        labels = labels_of(seen)
        # Under another distance, the iteration may end in a cycle. Its labels then come back.
        if not leads_to(labels, answer.centers, space):
            return False
        is_fixed_point_too = are_least(squared_gaps(space, answer.centers), labels)
        return not is_fixed_point_too or (centers is not None and leads_to(labels, centers, space)) or None

    return test


def _is_nearest_to_the_mean(answer: End, seen: Seen, space: Space) -> bool:
    labels = labels_of(seen)
    used, table = np.unique(labels), squared_gaps(space, moved(space, labels, answer.centers))
    places = squared_gaps(space, answer.centers[used]).argmin(axis=0)
    return _are_points(answer, seen, space) and are_least(table[:, used].T, places)


def _are_points(answer: End, seen: Seen, space: Space) -> bool:
    return bool((squared_gaps(space, answer.centers[np.unique(labels_of(seen))]).min(axis=0) == 0).all())


def _never_moves(answer: End, seen: Seen, space: Space, centers: Floats | None = None) -> bool:
    return _are_points(answer, seen, space) if centers is None else np.array_equal(answer.centers, centers)


def _reports(power: int, is_weighted: bool = True, outer: float = 1) -> Callable[..., bool]:
    def test(answer: End, seen: Seen, space: Space) -> bool:
        distances = np.linalg.norm(space.data - answer.centers[labels_of(seen)], axis=1) ** power
        mean = space.weights @ distances if is_weighted else distances.mean()
        values = (np.array([1, space.n]) * mean) ** outer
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
    Slip(Sentence("it returns the labels before the centers"), lambda raw: [raw[1], raw[0], *raw[2:]]),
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
    *(Pattern(said, _has_centers(center)) for said, center in CENTERS),
    Pattern(Sentence("it moves each center to the point nearest to the mean"), _is_nearest_to_the_mean),
    Pattern(
        Sentence("it never moves its centers to the means of their clusters"), _never_moves, kind="no-work"
    ),
    *(Pattern(said, _assigns_by(distance), kind=kind) for said, distance, kind in CHOICES),
    Experiment(lost_clusters),
    Experiment(declarable_stop),
    Experiment(unlucky_starts),
    EMPTIES,
    TIED,
    Symptom(
        Sentence("its clusters are right: only the inertia that it reports is wrong"),
        only_breaks(kmeans.INERTIA),
    ),
)
