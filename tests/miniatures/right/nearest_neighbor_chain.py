"""Follows a nearest-neighbor chain and sorts afterwards, with Ward's height as 2n times the loss."""

import numpy as np


def linkage(dissimilarity, method):
    if method not in ("complete", "average", "ward"):
        raise NotImplementedError(method)
    d, n = dissimilarity ** (2 if method == "ward" else 1), len(dissimilarity)
    np.fill_diagonal(d, np.inf)
    size, top, chain, found = np.ones(n), np.zeros(n), [], []
    while len(found) < n - 1:
        chain = chain or [size.argmax()]
        i, j = chain[-1], d[chain[-1]].argmin()
        if len(chain) == 1 or d[i, j] < d[i, chain[-2]]:
            chain.append(j)
            continue
        i, j = chain.pop(), chain.pop()
        s, t, h = size[i], size[j], d[i, j]
        top[i] = max(h, top[i], top[j])
        found.append((top[i], len(found), i, j))
        if method == "ward":
            row = ((s + size) * d[i] + (t + size) * d[j] - size * h) / (s + t + size)
        else:
            row = np.maximum(d[i], d[j]) if method == "complete" else (s * d[i] + t * d[j]) / (s + t)
        d[i] = d[:, i] = np.maximum(row, np.minimum(d[i], d[j]))
        d[j] = d[:, j] = np.inf
        size[i], size[j] = s + t, 0
    owner, rows = np.arange(n), []
    for new, (h, _, i, j) in enumerate(sorted(found), n):
        both = np.isin(owner, owner[[i, j]])
        rows.append((owner[i], owner[j], h, both.sum()))
        owner[both] = new
    return rows
