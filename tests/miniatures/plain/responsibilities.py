import numpy as np


def responsibilities(points, proportions, means, covariances):
    gaps = points[:, None] - means
    squares = np.einsum("nka,kab,nkb->nk", gaps, np.linalg.inv(covariances), gaps)
    logs = np.log(proportions) - np.linalg.slogdet(covariances)[1] / 2 - squares / 2
    weights = np.exp(logs - logs.max(axis=1, keepdims=True))
    return weights / weights.sum(axis=1, keepdims=True)
