"""Stirling numbers of the second kind, a row of their triangle at a time."""

import numpy as np


def partition_count(n: int, k: int) -> int:
    """S(n,k) = k·S(n−1,k) + S(n−1,k−1), in Python's exact integers."""
    row, classes = np.zeros(k + 1, dtype=object), np.arange(k + 1).astype(object)
    row[0] = 1
    for _ in range(n):
        row[1:], row[0] = classes[1:] * row[1:] + row[:-1], 0
    return int(row[k])
