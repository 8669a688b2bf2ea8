"""Keeps only the variances."""

import numpy as np


def e_step(points, proportions, means, covariances):
    gaps = points[:, None] - means
    squares = np.einsum("nka,kab,nkb->nk", gaps, np.linalg.inv(covariances), gaps)
    logs = np.log(proportions) - np.linalg.slogdet(covariances)[1] / 2 - squares / 2
    weights = np.exp(logs - logs.max(axis=1, keepdims=True))
    return weights / weights.sum(axis=1, keepdims=True)


def mixture(points, k, seed):
    starts = np.random.default_rng(seed).choice(np.unique(points, axis=0), k, replace=False)
    model = np.full(k, 1 / k), starts, np.array([np.diag(points.var(axis=0))] * k)
    for _ in range(200):
        shares = e_step(points, *model)
        masses = shares.sum(axis=0)
        centers = shares.T @ points / masses[:, None]
        offsets = points[:, None] - centers
        spreads = np.einsum("nk,nka,nkb->kab", shares, offsets, offsets) / masses[:, None, None]
        model = masses / len(points), centers, (spreads + 1e-6) * np.eye(points.shape[1])
    return model
