import numpy as np


def subdominant(dissimilarity):
    u = dissimilarity.copy()
    for via in range(len(u)):
        detours = np.maximum(u[:, via, None], u[None, via, :])
        u = np.minimum(u, detours)
    return u
