"""Sizes that choose among the scans and cut their work into blocks. No verdict depends on them."""

SMALL = 320  # points up to which a check works on the whole table
COMPILED_FROM = 5000  # points from which plain loops are compiled, and a check loads Numba
BAND = 152  # points whose distances to all the others are held at once
BLOCK = 1 << 18  # numbers that stay in a core's cache
NEIGHBORS = 8  # asked of a k-d tree at first
PRUNING_FROM = 250  # points from which a k-d tree pays, times PRUNING_GROWTH for each column
PRUNING_GROWTH = 2.4


def pruning_pays(count: int, columns: int) -> bool:
    """Is a k-d tree faster than looking at every pair?"""
    return count >= PRUNING_FROM * PRUNING_GROWTH ** min(columns, 30)
