import numpy as np


def euclid(a, b):
    return np.sqrt(np.sum((a - b) ** 2))


def kmeans(X, k):
    n = X.shape[0]
    C = X[np.random.permutation(n)[:k]].copy()
    y = np.zeros(n, dtype=int)
    changed = True
    while changed:
        changed = False
        for i in range(n):
            j = np.argmin([euclid(X[i], c) for c in C])
            if j != y[i]:
                y[i] = j
                changed = True
        for j in range(k):
            if np.any(y == j):
                C[j] = np.mean(X[y == j], axis=0)
    return C, y


def cah(X):
    n = X.shape[0]
    D = np.full((2 * n - 1, 2 * n - 1), np.inf)
    for i in range(n):
        for j in range(i + 1, n):
            D[i, j] = D[j, i] = euclid(X[i], X[j])
    size = np.ones(2 * n - 1)
    Z = np.zeros((n - 1, 4))
    for t in range(n - 1):
        i, j = np.unravel_index(np.argmin(D), D.shape)
        size[n + t] = size[i] + size[j]
        Z[t] = i, j, D[i, j], size[n + t]
        D[n + t] = D[:, n + t] = (size[i] * D[i] + size[j] * D[j]) / size[n + t]
        D[[i, j]] = np.inf
        D[:, [i, j]] = np.inf
    return Z
