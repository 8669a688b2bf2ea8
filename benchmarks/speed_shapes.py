"""Point sets of the shapes that trouble fast code, at any size."""

import numpy as np


def _blobs(random, n, d, count, spread):
    return random.normal(size=(count, d))[random.integers(count, size=n)] + spread * random.normal(
        size=(n, d)
    )


def _grid(random, n, d):
    side = int(np.ceil(n ** (1 / d)))
    return np.column_stack([np.arange(n) // side**axis % side for axis in range(min(d, 20))]).astype(float)


def _chain(random, n, d):
    return np.outer(np.cumsum(np.arange(n) + 1.0), np.ones(d))


SHAPES = {
    "normal": lambda random, n, d: random.normal(size=(n, d)),
    "tight blobs": lambda random, n, d: _blobs(random, n, d, 20, 1e-7),
    "small blobs": lambda random, n, d: _blobs(random, n, d, n // 30 + 1, 1e-5),
    "grid": _grid,
    "duplicates": lambda random, n, d: _blobs(random, n, d, n // 200 + 3, 0),
    "all equal": lambda random, n, d: np.full((n, d), 0.1),
    "chain": _chain,
    "far": lambda random, n, d: random.normal(size=(n, d)) + 2.0**30,
    "outlier": lambda random, n, d: np.vstack([np.full(d, 1e12), random.normal(size=(n - 1, d))]),
}
TARGET_SHAPES = {
    "blobs": lambda random, n, d: _blobs(random, n, d, 20, 0.1),
    "mostly equal": lambda random, n, d: random.normal(size=(n, d)) * (random.random((n, 1)) < 0.1),
}


def points_of(shape, n, d, seed=0):
    return (SHAPES | TARGET_SHAPES)[shape](np.random.default_rng(seed), n, d)
