"""Ward's linkage on points: merge, in rounds, all the clusters that are each other's nearest.

This is right under the median condition: a merge never comes nearer to a third class than its parts were.
So such pairs stay together whatever else merges, and a class keeps its neighbor until one of them merges.
"""

import numpy as np

from ...spec.core.arrays import Booleans, Floats, Integers
from .updates import update
from .ward_classes import WardClasses

SEARCHES_PER_MERGE = 8  # a search costs O(n) at most, so this allowance keeps the whole within O(n²)


def merge_reciprocal_pairs(classes: WardClasses) -> Floats:
    """Links (i, j, dissimilarity), lowest first, in which the class of i absorbs that of j."""
    n = len(classes.masses)
    living, links = np.arange(n), []
    neighbors, gaps, heights = np.arange(n), np.zeros(n), np.zeros(n)
    is_known = np.zeros(n, dtype=bool)  # if not, the class's gap is only a lower bound
    priorities, allowance, cascade_at = np.random.default_rng(0).permutation(n), 2 * n, n
    while len(living) > 1:
        asking = _worth_asking(living, neighbors, gaps, is_known, allowance)
        neighbors[asking] = classes.nearest(asking, asking)
        gaps[asking], is_known[asking] = classes.between(asking, neighbors[asking]), True
        known = living[is_known[living]]
        mutual = known[is_known[neighbors[known]] & (gaps[known] <= gaps[neighbors[known]])]
        a = mutual[_unrivalled(mutual, neighbors[mutual], priorities)]
        if 32 * len(a) < len(known) == len(living) <= cascade_at:
            a = max(a, _cascade(classes, living, neighbors, gaps), key=len)
            cascade_at = len(living) * 3 // 4
        allowance += SEARCHES_PER_MERGE * len(a) - len(asking)
        if not len(a):
            continue
        b = neighbors[a]
        # Rounding must not put a class below its parts.
        heights[a] = np.maximum(gaps[a], np.maximum(heights[a], heights[b]))
        links.append(np.column_stack([a, b, heights[a]]))
        classes.merge(a, b)
        is_merged = np.zeros(n, dtype=bool)
        is_merged[b] = True
        living = living[~is_merged[living]]
        is_merged[a] = True
        is_known[living] &= ~(is_merged[living] | is_merged[neighbors[living]])
    made = np.vstack([np.empty((0, 3)), *links])
    return made[np.argsort(made[:, 2], kind="stable")]


def _worth_asking(
    living: Integers, neighbors: Integers, gaps: Floats, is_known: Booleans, allowance: int
) -> Integers:
    """The classes that lack a neighbor or, past the allowance, the most promising of them."""
    unknown, known = living[~is_known[living]], living[is_known[living]]
    if len(unknown) <= allowance:
        return unknown
    chosen = unknown[np.argpartition(gaps[unknown], max(allowance, 0))[: max(allowance, not len(known))]]
    # Following the least known gap makes a chain of nearest neighbors, which must end in a pair.
    return np.union1d(chosen, neighbors[known[[gaps[known].argmin()]]]) if len(known) else chosen


def _unrivalled(a: Integers, b: Integers, priorities: Integers) -> Booleans:
    """Under ties, pairs may overlap. Keep those that come first, in a random order, at both their ends."""
    claims, own = np.full(len(priorities), len(priorities)), priorities[a]
    claims[a] = own
    np.minimum.at(claims, b, own)
    return (claims[a] == own) & (claims[b] == own)


def _cascade(classes: WardClasses, living: Integers, neighbors: Integers, gaps: Floats) -> Integers:
    """The classes that can merge with their neighbors now, or as soon as the pair ahead has merged.

    Along a chain a → b → c → d of shrinking gaps, only the last pair is reciprocal. But once c and d have
    merged, a and b are too, if a is second nearest to b and c∪d is no nearer.
    """
    n, masses, b = len(neighbors), classes.masses, neighbors[living]
    second = np.arange(n)
    second[living] = classes.nearest(living, b)
    is_end, is_sound = np.zeros(n, dtype=bool), np.zeros(n, dtype=bool)
    is_end[living] = is_sound[living] = neighbors[b] == living
    a = living[(second[b] == living) & ~is_end[living] & ~is_end[b]]
    b = neighbors[a]
    c = neighbors[b]
    d = neighbors[c]
    is_sound[a] = (
        update("ward", gaps[b], classes.between(b, d), gaps[c], masses[c], masses[d], masses[b]) >= gaps[a]
    )
    ahead = np.arange(n)
    ahead[a] = c
    for _ in range(n.bit_length()):
        is_sound, ahead = is_sound & is_sound[ahead], ahead[ahead]
    return np.flatnonzero(is_sound & is_end[ahead] & ~(is_end & (neighbors < np.arange(n))))
