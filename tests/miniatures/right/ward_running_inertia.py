"""Ward's height is the within-class inertia reached so far, the running sum of the losses."""

import numpy as np


def linkage(points, method, weights=None):
    if method != "ward":
        raise NotImplementedError(method)
    n = len(points)
    mass = np.full(n, 1 / n) if weights is None else weights
    at, ids, size = points - points[-1], np.arange(n), np.ones(n)
    z = np.zeros((n - 1, 4))
    for step in range(n - 1):
        live = np.flatnonzero(size)
        u, v = (live[side] for side in np.triu_indices(len(live), 1))
        loss = ((at[u] - at[v]) ** 2).sum(axis=1) / (1 / mass[u] + 1 / mass[v])
        i, j = u[loss.argmin()], v[loss.argmin()]
        z[step] = ids[j], ids[i], loss.min(), size[i] + size[j]
        mass[j] += mass[i]
        at[j] += (at[i] - at[j]) * mass[i] / mass[j]
        ids[j], size[j], size[i] = n + step, z[step, 3], 0
    z[:, 2] = z[:, 2].cumsum()
    return z
