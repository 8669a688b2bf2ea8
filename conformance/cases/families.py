"""Families of clouds and tables, each aimed at a kind of mistake. Rows always come shuffled."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from ...spec.core.arrays import Floats
from ...spec.core.metric import metric_named

Family = Callable[[Generator, int], Floats]


def line(rng: Generator, n: int) -> Floats:
    """Distinct whole numbers, easy to check by hand."""
    return rng.choice(4 * n, (n, 1), replace=False).astype(float)


def grid(rng: Generator, n: int) -> Floats:
    """Distinct points of a crowded grid: ties everywhere."""
    columns = int(rng.choice([1, 2, 2, 3]))
    side = int(np.ceil(n ** (1 / columns))) + int(rng.integers(0, 3))
    cells = rng.choice(side**columns, n, replace=False)
    return np.transpose(np.unravel_index(cells, (side,) * columns)).astype(float)


def plane(rng: Generator, n: int) -> Floats:
    """Whole coordinates of both signs, the origin among them."""
    side = 2 * max(5, int(n**0.5)) + 1
    cells = rng.choice(side**2, n, replace=False)
    points = np.transpose(np.divmod(cells, side)).astype(float)
    return points - points[rng.integers(n)]


def decimals(rng: Generator, n: int) -> Floats:
    """Ties that rounding breaks one way or the other."""
    return grid(rng, n) * 0.1 + rng.choice([0.0, 0.7, -1.3])


def near_ties(rng: Generator, n: int) -> Floats:
    """Differences that are small, but far above rounding."""
    points = grid(rng, n)
    return points + rng.normal(size=points.shape) * 10.0 ** -rng.integers(2, 8)


def duplicates(rng: Generator, n: int) -> Floats:
    distinct = _any_of(rng, max(2, int(rng.integers(n // 2, n))))
    return distinct[rng.permutation(np.append(rng.integers(len(distinct), size=n - 1), 0))]


def equidistant(rng: Generator, n: int) -> Floats:
    """The corners of a simplex."""
    return np.eye(n)[rng.permutation(n)] * rng.choice([1.0, 0.1, 3.0])


def identical(rng: Generator, n: int) -> Floats:
    return np.full((n, rng.integers(1, 3)), rng.choice([0.0, 0.1, 7.0]))


def normal(rng: Generator, n: int) -> Floats:
    return rng.normal(size=(n, rng.choice([1, 2, 2, 2, 3, 4, 5, 6, 7, 8]))) * rng.choice([0.3, 1.0, 10.0])


def wide(rng: Generator, n: int) -> Floats:
    """Many columns of different spreads, one of them constant."""
    columns = rng.choice([9, 17, 40, 70])
    return rng.normal(size=(n, columns)) * rng.permutation(np.linspace(0, 3, columns))


def blobs(rng: Generator, n: int) -> Floats:
    """Separated clusters of unequal sizes."""
    centers = rng.uniform(-30, 30, (3, rng.choice([2, 2, 3])))
    return centers[rng.choice(3, n, p=[0.6, 0.3, 0.1])] + rng.normal(size=(n, centers.shape[1]))


def islands(rng: Generator, n: int) -> Floats:
    """Dense clusters in thin noise: a point's nearest neighbors say little of the tree."""
    points = rng.uniform(0, 1, (3, 2))[rng.integers(3, size=n)] + 0.01 * rng.normal(size=(n, 2))
    noise = rng.random(n) < 0.15
    points[noise] = rng.uniform(-2, 3, (noise.sum(), 2))
    return 10 * points


def chain(rng: Generator, n: int) -> Floats:
    """Growing gaps: the deepest tree."""
    return rng.permutation(np.cumsum(np.geomspace(1, rng.choice([1.5, 4, 30]), n)))[:, None]


def tiny(rng: Generator, n: int) -> Floats:
    return _any_of(rng, n) * 2.0 ** rng.choice([-12, -20, -30, -40, -40, -70])


def huge(rng: Generator, n: int) -> Floats:
    return _any_of(rng, n) * 2.0 ** rng.choice([10, 20, 30, 40, 40, 110])


def offset(rng: Generator, n: int) -> Floats:
    """Far from the origin, where careless formulas lose their digits."""
    return _any_of(rng, n) + rng.choice([2.0**13, 1e6, 2.0**30, 2.0**30, -1e9])


def far(rng: Generator, n: int) -> Floats:
    """Always far enough for those formulas to fail, as some programs use them on large inputs only."""
    return rng.normal(size=(n, 2)) + 2.0**30


def float32_offset(rng: Generator, n: int) -> Floats:
    """As far out as float32 can go and still tell the points apart."""
    return rng.normal(size=(n, rng.choice([1, 2, 2, 3]))) + rng.choice([1000.0, 4096.0])


def bits(rng: Generator, n: int) -> Floats:
    return rng.integers(2, size=(n, rng.integers(3, 9))).astype(float)


def suited(points: Floats, name: str, rng: Generator) -> Floats:
    """The points, changed as little as it takes for a metric to be defined on them."""
    metric = metric_named(name)
    if metric.takes_booleans:
        return (points > np.median(points)).astype(float)
    if metric.undefined:
        if points.shape[1] == 1:
            points = np.column_stack([points, np.roll(points, 1)])
        strays = metric.undefined.find(points)
        points = points + strays[:, None] * rng.permutation(np.arange(1, points.shape[1] + 1))
    return points


def outlier(rng: Generator, n: int) -> Floats:
    points = grid(rng, n)
    points[rng.integers(n), 0] = rng.choice([1e3, -1e4, 2.0**20])
    return points


def _any_of(rng: Generator, n: int) -> Floats:
    return (line, grid, plane, normal)[rng.integers(4)](rng, n)


def whole_table(rng: Generator, n: int) -> Floats:
    """Tied, and seldom a distance."""
    return _symmetric(rng.integers(1, rng.choice([3, 6, 30]), (n, n)))


def real_table(rng: Generator, n: int) -> Floats:
    return _symmetric(rng.uniform(0.3, 3, (n, n)) ** 3)


def zeros_table(rng: Generator, n: int) -> Floats:
    """Points at 0 that are not alike."""
    return _symmetric(rng.integers(0, 5, (n, n)))


def path_table(rng: Generator, n: int) -> Floats:
    """The best paths take many short steps."""
    table, order = rng.integers(5 * n, 10 * n, (n, n)), rng.permutation(n)
    table[order[:-1], order[1:]] = table[order[1:], order[:-1]] = rng.integers(1, 5, n - 1)
    return _symmetric(table)


def scaled_table(rng: Generator, n: int) -> Floats:
    return (whole_table, real_table)[rng.integers(2)](rng, n) * 2.0 ** rng.choice([-40, -20, 20, 40])


def _symmetric(values: np.ndarray) -> Floats:
    upper = np.triu(values, 1).astype(float)
    return upper + upper.T


# Each family, and its share of the cases.
CLOUDS: dict[Family, int] = {
    line: 3,
    grid: 6,
    plane: 4,
    decimals: 2,
    near_ties: 2,
    duplicates: 4,
    equidistant: 1,
    identical: 1,
    normal: 5,
    wide: 1,
    blobs: 2,
    chain: 1,
    tiny: 3,
    huge: 3,
    offset: 3,
    outlier: 1,
}
TABLES: dict[Family, int] = {whole_table: 3, real_table: 2, zeros_table: 1, path_table: 1, scaled_table: 1}
