"""Keeps the recurrence in 64-bit integers, which wrap around."""

import numpy as np


def partition_count(n, k):
    row = np.zeros(k + 1, dtype=np.int64)
    row[0] = 1
    for _ in range(n):
        row[1:] = np.arange(1, k + 1) * row[1:] + row[:-1]
        row[0] = 0
    return int(row[k])
