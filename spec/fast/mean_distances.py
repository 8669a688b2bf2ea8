"""The silhouette's two mean distances, from half of the table and in little memory."""

from collections.abc import Iterator

import numpy as np

from ..core.arrays import Floats, Integers
from ..core.space import Space
from . import tuning
from .bands import mend_squares, square_factors
from .threads import in_threads, slices
from .tiles import Tiles

CANCELLED = 2.0**-16  # below this part of |x|², |x|² + |y|² − 2x·y keeps fewer than 11 digits


def scan_mean_distances(space: Space, labels: Integers) -> tuple[Floats, Floats]:
    """The points are sorted by cluster, and each band of one cluster meets the points from itself on."""
    order, sizes, tiles = np.argsort(labels, kind="stable"), np.bincount(labels), Tiles(space)
    ends, clusters, placed = sizes.cumsum(), labels[order], tiles.placed[order]
    bands = [
        band for end, size in zip(ends, sizes, strict=True) for band in slices(end, tuning.BAND, end - size)
    ]

    def sums(band: slice) -> tuple[Floats, Floats]:
        """From each point of the band to each cluster, and from each later point to the band."""
        height = band.stop - band.start
        runs = slices(space.n, tuning.BLOCK // 2 // height, band.start)
        if space.norm and space.norm.power == 2:
            blocks = _by_products(placed, band, runs, space.norm.is_squared)
        else:
            blocks = (tiles.between(order[band], order[run]) for run in runs)
        across, down = np.zeros((height, len(sizes))), np.empty(space.n)
        for run, block in zip(runs, blocks, strict=True):
            low, high = clusters[run.start], clusters[run.stop - 1] + 1
            starts = np.maximum(ends[low:high] - sizes[low:high] - run.start, 0)
            across[:, low:high] += np.add.reduceat(block, starts, axis=1)
            down[run] = np.ones(height) @ block
        return across, down[band.stop :]

    a, b, to_cluster = np.zeros(space.n), np.full(space.n, np.inf), np.zeros(space.n)
    for band, (across, down) in zip(bands, in_threads(sums, bands), strict=True):
        own, later = clusters[band.start], slice(band.stop, None)
        a[band] = (to_cluster[band] + across[:, own]) / max(1, sizes[own] - 1)
        b[band] = np.minimum(b[band], (across / sizes)[:, own + 1 :].min(axis=1, initial=np.inf))
        to_cluster[later] += down
        if band.stop == ends[own]:
            b[later] = np.minimum(b[later], to_cluster[later] / sizes[own])
            to_cluster[later] = 0
    places = np.argsort(order)
    return a[places], b[places]


def _by_products(points: Floats, band: slice, runs: list[slice], squared: bool) -> Iterator[Floats]:
    near, far = square_factors(points[band].T, points[band.start :].T)
    trusted = CANCELLED * near[-1].max()
    for run in runs:
        squares = near.T @ far[:, run.start - band.start : run.stop - band.start]
        mend_squares(squares, points[band], points[run], trusted)
        yield squares if squared else np.sqrt(squares, out=squares)
