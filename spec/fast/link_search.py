"""The shortest link between two runs of points, from a k-d tree: in few columns, most pairs need no look.

Each box of the tree knows the first and the last place of its points. So a search enters only the boxes
that are near enough and that may hold a point of the run. Euclidean lengths stay squared until the end.
"""

from typing import NamedTuple

import numpy as np

from ..core.arrays import Floats, Integers
from .compiled import compiled

LEAF = 16  # points that a box may hold without being cut
BEGIN, END, FIRST, LAST, HALF, WHOLE = range(6)

Axes = tuple[int, ...]  # as a tuple, so that the code is compiled for this number of columns


class KdTree(NamedTuple):
    """Box 1 holds every point. The halves of a box are an even one and the next."""

    points: Floats  # box by box
    places: Integers  # where each of these points was
    leaves: Integers  # for each place, the smallest box that holds it
    # For each box: where its points BEGIN and END, their FIRST and LAST place, its first HALF (0 if it is
    # not cut), and the WHOLE of which it is a half.
    boxes: Integers
    lows: Floats
    highs: Floats


@compiled
def cut_into_boxes(points: Floats) -> KdTree:
    """Cut each box across the middle of its longest side."""
    n, d = points.shape
    points, places, leaves = points.copy(), np.arange(n), np.empty(n, np.intp)
    boxes, lows, highs = np.empty((2 * n, 6), np.intp), np.empty((2 * n, d)), np.empty((2 * n, d))
    boxes[1, BEGIN], boxes[1, END], box, count = 0, n, 1, 2
    while box < count:
        begin, end, longest = boxes[box, BEGIN], boxes[box, END], 0
        boxes[box, FIRST], boxes[box, LAST] = _extremes(places[begin:end])
        for axis in range(d):
            lows[box, axis], highs[box, axis] = _extremes(points[begin:end, axis])
            if highs[box, axis] - lows[box, axis] > highs[box, longest] - lows[box, longest]:
                longest = axis
        if end - begin <= LEAF:
            boxes[box, HALF] = 0
            for x in range(begin, end):
                leaves[places[x]] = box
        else:
            low, high = lows[box, longest], highs[box, longest]
            middle = max((low + high) / 2, np.nextafter(low, high))  # rounding must not leave a half empty
            below = _partition(points[begin:end], places[begin:end], longest, middle)
            cut = begin + (below or (end - begin) // 2)  # equal points are halved as they come
            boxes[count, BEGIN], boxes[count, END], boxes[count, WHOLE] = begin, cut, box
            boxes[count + 1, BEGIN], boxes[count + 1, END], boxes[count + 1, WHOLE] = cut, end, box
            boxes[box, HALF], count = count, count + 2
        box += 1
    return KdTree(points, places, leaves, boxes[:count], lows, highs)


@compiled
def links_across(runs: Integers, points: Floats, tree: KdTree, axes: Axes, power: float) -> tuple:
    """For each (start, middle, stop): the shortest link across the middle, and its end after the middle."""
    lengths, ends = np.full(len(runs), np.inf), runs[:, 1].copy()
    pending = np.empty(len(tree.boxes), np.intp)
    for row in range(len(runs)):
        start, middle, stop = runs[row, 0], runs[row, 1], runs[row, 2]
        for x in range(middle, stop):
            length, is_sure = lengths[row], False
            if middle - start > 2 * LEAF:
                length, is_sure = _nearest(points, x, start, middle, length, tree, pending, axes, power)
            if not is_sure:
                for y in range(start, middle):
                    length = min(length, _gap(points, x, points, points, y, axes, power))
            if length < lengths[row]:
                lengths[row], ends[row] = length, x
    return np.sqrt(lengths) if power == 2 else lengths, ends


@compiled
def _nearest(
    points: Floats,
    x: int,
    start: int,
    stop: int,
    bound: float,
    tree: KdTree,
    pending: Integers,
    axes: Axes,
    power: float,
) -> tuple[float, bool]:
    """Lower the bound to the distance from x to the places `start:stop`, in ever larger boxes around x.

    In a wrong dendrogram, a run may be scattered among many boxes. The search gives up, and says so, once
    a look at each of the run's points would have been faster.
    """
    boxes, lows, highs = tree.boxes, tree.lows, tree.highs
    around, count = tree.leaves[x], 1
    pending[0] = around
    for _ in range((stop - start) // 2):
        if count == 0:
            if around == 1 or _depth(points, x, lows, highs, around, axes, power) >= bound:
                return bound, True
            pending[0] = around ^ 1  # the other half
            around, count = boxes[around, WHOLE], 1
        count -= 1
        box = pending[count]
        if boxes[box, LAST] < start or stop <= boxes[box, FIRST]:
            continue
        if _gap(points, x, lows, highs, box, axes, power) >= bound:
            continue
        half = boxes[box, HALF]
        if half == 0:
            for y in range(boxes[box, BEGIN], boxes[box, END]):
                if start <= tree.places[y] < stop:
                    bound = min(bound, _gap(points, x, tree.points, tree.points, y, axes, power))
        else:
            to_first = _gap(points, x, lows, highs, half, axes, power)
            nearer = half + 1 if _gap(points, x, lows, highs, half + 1, axes, power) < to_first else half
            pending[count], pending[count + 1] = nearer ^ 1, nearer
            count += 2
    return bound, False


@compiled
def _gap(points: Floats, x: int, lows: Floats, highs: Floats, box: int, axes: Axes, power: float) -> float:
    """From a point to a box. A point is a box too."""
    total = 0.0
    for axis in range(len(axes)):
        side = max(lows[box, axis] - points[x, axis], points[x, axis] - highs[box, axis], 0.0)
        total = max(total, side) if power == np.inf else total + (side * side if power == 2 else side)
    return total


@compiled
def _depth(points: Floats, x: int, lows: Floats, highs: Floats, box: int, axes: Axes, power: float) -> float:
    """From a point in a box to its nearest side. The points of other boxes are no nearer."""
    depth = np.inf
    for axis in range(len(axes)):
        depth = min(depth, points[x, axis] - lows[box, axis], highs[box, axis] - points[x, axis])
    return depth * depth if power == 2 else depth


@compiled
def _extremes(values: Floats | Integers) -> tuple:
    least = greatest = values[0]
    for x in range(len(values)):
        least, greatest = min(least, values[x]), max(greatest, values[x])
    return least, greatest


@compiled
def _partition(points: Floats, places: Integers, axis: int, middle: float) -> int:
    """Move the points that lie below the middle to the front, and count them."""
    below = 0
    for x in range(len(points)):
        is_below = points[x, axis] < middle
        for column in range(points.shape[1]):
            points[below, column], points[x, column] = points[x, column], points[below, column]
        places[below], places[x] = places[x], places[below]
        below += is_below
    return below
