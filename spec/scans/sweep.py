"""One look at every pair of objects, which gives the dissimilarity between the two parts of every row."""

from collections.abc import Callable

import numpy as np

from ..arrays import Floats
from ..threads import in_threads, slices
from . import tuning
from .classes import Classes


def sweep(
    classes: Classes, combine: np.ufunc, weigh: Callable[[Floats, slice], object] | None = None
) -> Floats:
    """Combine the entries over each span, once `weigh` has scaled them, a band of places at a time."""
    spans = classes.spans

    def reduced(places: slice) -> Floats:
        band = classes.bands.band(places, np.empty((places.stop - places.start, places.stop)))
        if weigh is not None:
            weigh(band, places)
        own = slice(*np.searchsorted(spans.place, [places.start, places.stop]))
        offsets = (spans.place[own] - places.start) * places.stop
        cuts = np.column_stack([offsets + spans.start[own], offsets + spans.stop[own]])
        return combine.reduceat(band.ravel(), cuts.ravel())[::2]  # the others lie between two spans

    return np.concatenate(list(in_threads(reduced, slices(classes.n, tuning.BAND))))


def largest_entries(classes: Classes) -> Floats:
    largest = np.zeros(classes.n - 1)
    np.maximum.at(largest, classes.spans.row, sweep(classes, np.maximum))
    return largest


def mean_entries(classes: Classes) -> Floats:
    """Each object counts by its mass."""
    masses, (place, row, _, _) = classes.masses[classes.order], classes.spans

    def weigh(band: Floats, places: slice) -> None:
        band *= masses[: places.stop]

    sums = sweep(classes, np.add, weigh if classes.space.is_weighted else None)
    return (
        np.bincount(row, sums * masses[place]) / classes.masses[classes.left] / classes.masses[classes.right]
    )


def halved_entries(classes: Classes) -> Floats:
    """Each object counts for half as much at each level down, which only exponents can hold."""
    depths = classes.sum_from_root(np.ones(len(classes.sizes), dtype=np.int32))
    leaf_depths, (place, row, start, stop) = depths[classes.order], classes.spans
    part_depths = depths[classes.left[row]]

    def weigh(band: Floats, places: slice) -> None:
        own = slice(*np.searchsorted(place, [places.start, places.stop]))
        exponents = np.zeros(band.shape, dtype=np.int32)
        in_a_span = np.tri(*band.shape, places.start - 1, dtype=bool)
        exponents[in_a_span] = np.repeat(part_depths[own], stop[own] - start[own])
        np.ldexp(band, exponents - leaf_depths[: places.stop], out=band)

    return np.bincount(row, np.ldexp(sweep(classes, np.add, weigh), part_depths - leaf_depths[place]))
