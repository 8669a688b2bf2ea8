import numpy as np


def e_step(points, proportions, means, covariances):
    gaps = points[:, None] - means
    squares = np.einsum("nka,kab,nkb->nk", gaps, np.linalg.inv(covariances), gaps)
    logs = np.log(proportions) - np.linalg.slogdet(covariances)[1] / 2 - squares / 2
    weights = np.exp(logs - logs.max(axis=1, keepdims=True))
    return weights / weights.sum(axis=1, keepdims=True)


def mixture_step(points, proportions, means, covariances):
    shares = e_step(points, proportions, means, covariances)
    masses = shares.sum(axis=0)
    centers = shares.T @ points / masses[:, None]
    offsets = points[:, None] - centers
    spreads = np.einsum("nk,nka,nkb->kab", shares, offsets, offsets) / masses[:, None, None]
    return masses / len(points), centers, spreads
