"""The definitions once more, in exact fractions, sharing nothing with the spec.

Ward, centroid and median are compared by their squares, which are rational.
"""

from fractions import Fraction
from itertools import combinations


def squared(x, y):
    return sum((a - b) ** 2 for a, b in zip(x, y, strict=True))


def manhattan(x, y):
    return sum(abs(a - b) for a, b in zip(x, y, strict=True))


class Exact:
    """A class is an object, or a pair of classes. `table` serves the methods that use no center."""

    def __init__(self, method, points=None, table=None, masses=None):
        self.method, self.n = method, len(table if points is None else points)
        self.points = None if points is None else [[Fraction(c) for c in point] for point in points]
        self.table = table or [[manhattan(x, y) for y in self.points] for x in self.points]
        masses = masses or [1] * self.n
        self.weights = [Fraction(mass, sum(masses)) for mass in masses]
        self.known = {}

    def shares(self, cls):
        if isinstance(cls, int):
            return {cls: Fraction(1)}
        if self.method in ("weighted", "median"):
            return {x: share / 2 for part in cls for x, share in self.shares(part).items()}
        members = [x for part in cls for x in self.shares(part)]
        return {x: self.weights[x] / sum(self.weights[y] for y in members) for x in members}

    def value(self, a, b):
        if (a, b) not in self.known:
            self.known[a, b] = self._value(self.shares(a), self.shares(b))
        return self.known[a, b]

    def _value(self, a, b):
        if self.method in ("single", "complete"):
            return (min if self.method == "single" else max)(Fraction(self.table[x][y]) for x in a for y in b)
        if self.method in ("average", "weighted"):
            return sum(a[x] * b[y] * Fraction(self.table[x][y]) for x in a for y in b)
        columns = range(len(self.points[0]))
        gap = squared(*([sum(c[x] * self.points[x][j] for x in c) for j in columns] for c in (a, b)))
        pa, pb = (sum(self.weights[x] for x in c) for c in (a, b))
        return pa * pb / (pa + pb) * gap if self.method == "ward" else gap

    def tables(self, classes=None, rows=(), is_valid=True):
        """Every table of merges, each at its pairs' true values, and whether it always took a least one."""
        classes = classes or dict(enumerate(range(self.n)))
        if len(classes) == 1:
            yield rows, is_valid
            return
        values = {(i, j): self.value(classes[i], classes[j]) for i, j in combinations(classes, 2)}
        for (i, j), value in values.items():
            merged = classes[i], classes[j]
            rest = {id: cls for id, cls in classes.items() if id not in (i, j)} | {self.n + len(rows): merged}
            row = i, j, float(value), len(self.shares(merged))
            yield from self.tables(rest, (*rows, row), is_valid and value == min(values.values()))


def partition_after(rows, steps):
    classes = {x: frozenset([x]) for x in range(len(rows) + 1)}
    for new, (a, b, *_) in enumerate(rows[:steps], start=len(rows) + 1):
        classes[new] = classes.pop(a) | classes.pop(b)
    return frozenset(classes.values())


def lloyd_ends(points, starts):
    """The partitions at which Lloyd's iteration can end on a line, or None if a class can empty."""
    ends, seen, pending = set(), set(), [tuple(map(Fraction, starts))]
    while pending:
        centers = pending.pop()
        if centers in seen:
            continue
        seen.add(centers)
        labelings = [()]
        for x in points:
            least = min(abs(x - c) for c in centers)
            labelings = [(*ls, j) for ls in labelings for j, c in enumerate(centers) if abs(x - c) == least]
        for labels in labelings:
            classes = [
                [x for x, label in zip(points, labels, strict=True) if label == j]
                for j in range(len(centers))
            ]
            if not all(classes):
                return None
            moved = tuple(Fraction(sum(members), len(members)) for members in classes)
            pending.append(moved)
            if moved == centers:
                ends.add(frozenset(tuple(sorted(members)) for members in classes))
    return ends
