"""Other ways to grow a cluster."""

from collections.abc import Callable

import numpy as np

from ....spec.beyond.dbscan import NOISE
from ....spec.core.arrays import Booleans, Integers
from ....spec.core.space import Space
from ....spec.core.wording import Sentence
from ..core.mistakes import Formula, Pattern, Seen, Slip, same_clusters

Growth = Callable[[Booleans, Booleans], Integers]  # from who are neighbors, and who are core points


def _grown(near: Booleans, starts: Booleans, spreads: Booleans, joins: Booleans) -> Integers:
    """Who may start a cluster, who takes it further, and who may join it."""
    labels = np.full(len(near), NOISE)
    for start in np.flatnonzero(starts):
        ring = [start] if labels[start] == NOISE else []
        labels[ring] = start
        while len(ring):
            reached = near[ring].any(axis=0) & (labels == NOISE) & joins
            labels[reached] = start
            ring = np.flatnonzero(reached & spreads)
    return labels


def _through_borders(near: Booleans, is_core: Booleans) -> Integers:
    everyone = np.ones(len(near), dtype=bool)
    return _grown(near, is_core, everyone, everyone)


def _one_ring(near: Booleans, is_core: Booleans) -> Integers:
    return _grown(near, is_core, np.zeros(len(near), dtype=bool), np.ones(len(near), dtype=bool))


def _one_label(near: Booleans, is_core: Booleans) -> Integers:
    return np.where(near[is_core].any(axis=0), 0, NOISE)


def _noise_for_good(near: Booleans, is_core: Booleans) -> Integers:
    """A border point is lost if the loop meets it before the first point of any cluster beside it."""
    labels = _grown(near, is_core, is_core, is_core)
    for x in np.flatnonzero(~is_core):
        labels[x] = min((label for label in labels[near[x] & is_core] if label < x), default=NOISE)
    return labels


def _grows(growth: Growth) -> Callable[..., bool]:
    def test(answer: Integers, space: Space, radius: float, min_points: int) -> bool:
        tables = space.table <= radius, space.table < radius
        predictions = (
            growth(near, near.sum(axis=1) >= least)
            for near in tables
            for least in (min_points, min_points + 1)
        )
        return any(
            same_clusters(answer, each) and np.array_equal(answer == NOISE, each == NOISE)
            for each in predictions
        )

    return test


def _noise_as_singletons(answer: Integers, min_points: int) -> Integers | None:
    is_alone = np.bincount(answer + 1)[answer + 1] == 1
    return np.where(is_alone, NOISE, answer) if min_points > 2 else None


def _noise_as_0(seen: Seen) -> Integers:
    return np.asarray(seen.raw) - 1


MISTAKES = (
    Slip(Sentence("it marks noise with 0, not with −1"), _noise_as_0),
    Slip(Sentence("it gives each noise point a cluster of its own, not the label −1"), _noise_as_singletons),
    Pattern(
        Sentence("it extends a cluster from border points too, not only from core points"),
        _grows(_through_borders),
    ),
    Pattern(
        Sentence("it leaves the border points as noise"),
        _grows(lambda near, is_core: _grown(near, is_core, is_core, is_core)),
    ),
    Pattern(
        Sentence("a point that it has marked as noise can no longer become a border point"),
        _grows(_noise_for_good),
    ),
    Pattern(
        Sentence("a cluster takes the neighbors of its first core point, but does not grow from them"),
        _grows(_one_ring),
    ),
    Pattern(Sentence("it finds the noise, but gives all the clusters the same label"), _grows(_one_label)),
    Pattern(
        Sentence("it ignores min_points, and links all the neighbors"),
        lambda answer, space, radius: any(
            same_clusters(answer, _through_borders(near, np.ones(space.n, dtype=bool)))
            for near in (space.table <= radius, space.table < radius)
        ),
    ),
    Formula(Sentence("it marks every point as noise"), lambda space: [NOISE] * space.n, kind="no-work"),
)
