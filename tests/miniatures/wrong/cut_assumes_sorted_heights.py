"""Applies the n-k lowest merges instead of the first n-k, which differ under inversions."""

import numpy as np


def cut(merges, k):
    n = len(merges) + 1
    members = [[i] for i in range(n)]
    for a, b, _, _ in merges:
        members.append(members[int(a)] + members[int(b)])
    labels = np.arange(n)
    for step in np.argsort(merges[:, 2], kind="stable")[: n - k]:
        labels[members[n + step]] = n + step
    return labels
