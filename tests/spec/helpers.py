"""What the tests of several chapters share."""

import tracemalloc

SINGLE = {"precision": "float32"}


def last_accepted(check, required):
    """Does the check accept an error a little below `required`, and refuse one a little above?"""
    return bool(check(0.97 * required)) and check(1.03 * required).failed


def two_merges(first, second, pair=(0, 1)):
    return [[*pair, first, 2], [3 - sum(pair), 3, second, 3]]


FAR = 2.0**30
FLOOR = 2.0**-20  # of a point near FAR: four units in its last place
LENGTHS = {"ward_height": "sqrt(2n*delta)", "centroid_height": "distance"}


def peak_bytes(work):
    tracemalloc.start()
    try:
        assert work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
