"""The silhouette, from blocks of the table that each serve for their mirror too."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from ...spec.core.arrays import Floats, Integers
from ...spec.fast.threads import in_threads, slices
from .objects import Objects
from .products import Products

BAND = 256  # rows of a block
BLOCK = 1 << 17  # entries of a block


def silhouette(
    points: ArrayLike | None = None,
    dissimilarity: ArrayLike | None = None,
    metric: str = "euclidean",
    *,
    labels: ArrayLike,
) -> Floats:
    objects = Objects(points, dissimilarity, metric)
    _, clusters, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    if len(clusters) != objects.n or len(sizes) < 2:
        raise ValueError("the silhouette needs one label for each point, and at least two clusters")
    order = np.argsort(clusters, kind="stable")
    own, nearest = _mean_distances(_blocks(objects, order), clusters[order], sizes)
    larger, values = np.maximum(own, nearest), np.zeros(objects.n)
    has_value = (larger > 0) & (sizes[clusters[order]] > 1)
    values[order[has_value]] = (nearest - own)[has_value] / larger[has_value]
    return values


def _mean_distances(
    block_of: Callable[[slice, slice], Floats], clusters: Integers, sizes: Integers
) -> tuple[Floats, Floats]:
    """From each point to its own cluster, and to the nearest other. The points are sorted by cluster."""
    n, ends = len(clusters), sizes.cumsum()
    bands = [band for end, size in zip(ends, sizes, strict=True) for band in slices(end, BAND, end - size)]

    def sums_of(band: slice) -> tuple[Floats, Floats]:
        """From the band's points to each cluster, and from each later point to the band."""
        height = band.stop - band.start
        across, down = np.zeros((height, len(sizes))), np.empty(n)
        for columns in slices(n, BLOCK // height, band.start):
            block = block_of(band, columns)
            present, starts = np.unique(clusters[columns], return_index=True)
            across[:, present] += np.add.reduceat(block, starts, axis=1)
            down[columns] = np.ones(height) @ block
        return across, down[band.stop :]

    own, nearest, to_cluster = np.zeros(n), np.full(n, np.inf), np.zeros(n)
    for band, (across, down) in zip(bands, in_threads(sums_of, bands), strict=True):
        cluster = clusters[band.start]
        own[band] = (to_cluster[band] + across[:, cluster]) / max(1, sizes[cluster] - 1)
        to_later = (across / sizes)[:, cluster + 1 :].min(axis=1, initial=np.inf)
        nearest[band] = np.minimum(nearest[band], to_later)
        to_cluster[band.stop :] += down
        if band.stop == ends[cluster]:
            later = slice(band.stop, n)
            nearest[later] = np.minimum(nearest[later], to_cluster[later] / sizes[cluster])
            to_cluster[later] = 0
    return own, nearest


def _blocks(objects: Objects, order: Integers) -> Callable[[slice, slice], Floats]:
    if not objects.has_points or objects.metric != "euclidean" or objects.n <= BAND:
        return lambda rows, columns: objects.between(order[rows], order[columns])
    points, places = objects.data[order], np.arange(objects.n)
    products = Products(points)

    def block_of(rows: slice, columns: slice) -> Floats:
        squares = products.squares_from(points[rows], places[columns])
        return np.sqrt(squares, out=squares)

    return block_of
