"""The arguments that operations share."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ...spec.core.arrays import Floats, Integers
from ...spec.core.metric import metric_named
from ...spec.methods import METHODS
from .argument import Argument, Change, Choice, Subject, subsets
from .case import Case

BASIC_METRICS = ("euclidean", "manhattan")  # which an engine is sent unless it declares its own
EDITED_UP_TO = 8  # points, among which shrinking tries one number at a time


class Coordinates(Argument):
    """Places among the points, one a row."""

    dtype = np.float64
    is_coordinates = True

    @property
    def forms(self) -> tuple[str, ...]:
        return ("array", "lists", "tuples", "dataframe")

    def scaled(self, value: Floats, change: Change) -> Floats:
        return change(value) + 0.0  # which turns −0 into 0

    def plainer(self, case: Case) -> Iterator[Case]:
        for at, number in _plainer_entries(case, self.name):
            rows = case.arguments[self.name].copy()
            rows[at] = number
            yield case.having(**{self.name: rows})


class Point(Coordinates):
    """One place, as a vector."""

    is_coordinates = False


class Clusters(Coordinates):
    """The points of each cluster."""

    is_several = True

    @property
    def forms(self) -> tuple[str, ...]:
        return (*super().forms, *(f"dict of {form}" for form in super().forms))


class Points(Coordinates, Subject):
    def restricted(self, value: Floats, kept: Integers) -> Floats:
        return value[kept]

    def extent(self, value: Floats) -> float:
        return float(np.ptp(value, axis=0).max())

    def has_duplicates(self, value: Floats) -> bool:
        return len({tuple(row) for row in value.tolist()}) < len(value)

    def drawn(self, value: Floats, case: Case) -> dict[str, Any]:
        return {"points": value}


class Centers(Coordinates):
    def is_valid(self, value: Floats, case: Case) -> bool:
        return len(value) > 0

    def refitted(self, case: Case) -> Iterator[Case]:
        yield from [case] if case.is_valid else self.simpler(case)

    def simpler(self, case: Case) -> Iterator[Case]:
        return _fewer_rows(case, self.name)

    def drawn(self, value: Floats, case: Case) -> dict[str, Any]:
        return {"centers": value}


class Dissimilarity(Subject):
    dtype = np.float64

    @property
    def forms(self) -> tuple[str, ...]:
        return ("array", "lists", "dataframe")

    def restricted(self, value: Floats, kept: Integers) -> Floats:
        return value[np.ix_(kept, kept)]

    def scaled(self, value: Floats, change: Change) -> Floats:
        return change(value) + 0.0

    def extent(self, value: Floats) -> float:
        return float(value.max())

    def has_duplicates(self, value: Floats) -> bool:
        return int((value == 0).sum()) > len(value)

    def plainer(self, case: Case) -> Iterator[Case]:
        for (x, y), number in _plainer_entries(case, self.name):
            table = case.arguments[self.name].copy()
            table[x, y] = table[y, x] = number
            yield case.having(**{self.name: table})

    def implied(self, case: Case, is_required: bool) -> Floats | None:
        return case.space.table if is_required and case.space else None


class Merges(Subject):
    dtype = np.float64

    def size(self, value: Floats) -> int:
        return len(value) + 1

    def restricted(self, value: Floats, kept: Integers) -> Floats:
        """The dendrogram on the leaves kept: a merge that loses one side passes the other up."""
        becomes, sizes, rows = _places(kept), [1] * len(kept), []
        for node, (a, b, height, _) in enumerate(value.tolist(), start=len(value) + 1):
            sides = sorted(becomes[side] for side in (int(a), int(b)) if side in becomes)
            if len(sides) == 2:
                sizes.append(sizes[sides[0]] + sizes[sides[1]])
                rows.append((*sides, height, sizes[-1]))
            if sides:
                becomes[node] = len(sizes) - 1 if len(sides) == 2 else sides[0]
        return np.array(rows, dtype=float).reshape(-1, 4)

    def scaled(self, value: Floats, change: Change) -> Floats:
        return np.column_stack([value[:, :2], change(value[:, 2]), value[:, 3]])

    def extent(self, value: Floats) -> float:
        return float(value[:, 2].max())

    def has_duplicates(self, value: Floats) -> bool:
        return bool((value[:, 2] == 0).any())

    def in_r(self, value: Floats) -> dict[str, Any]:
        """An `hclust` object, in which the points are −1..−n and the steps 1..n−1."""
        n, pairs = self.size(value), value[:, :2].astype(int)
        members = {point: [point + 1] for point in range(n)}
        for step, (a, b) in enumerate(pairs.tolist()):
            members[n + step] = members.pop(a) + members.pop(b)
        merge = np.where(pairs < n, -pairs - 1, pairs - n + 1)
        return {"class": "hclust", "merge": merge, "height": value[:, 2], "order": members[2 * n - 2]}

    def drawn(self, value: Floats, case: Case) -> dict[str, Any]:
        return {"merges": value}


class Labels(Argument):
    """A cluster for each point, from 0 to k−1, all used."""

    dtype = np.int64

    @property
    def forms(self) -> tuple[str, ...]:
        return ("array", "lists", "members", "groups", "sets")

    def restricted(self, value: Integers, kept: Integers) -> Integers:
        return np.unique(value[kept], return_inverse=True)[1]

    def in_r(self, value: Integers) -> Integers:
        return value + 1

    def commoner(self, value: Integers) -> Integers:
        """No point is alone in its cluster."""
        n = len(value)
        if n < 4 or np.bincount(value).min() > 1:
            return value
        k = min(value.max() + 1, max(2, n // 3))
        shares = np.maximum(np.arange(n) - n % k, 0) // (n // k)  # the first takes what is left over
        return shares[value.argsort(kind="stable").argsort()]

    def drawn(self, value: Integers, case: Case) -> dict[str, Any]:
        return {"labels": value}


class Labelings(Subject):
    """The labels of several runs, one run a row."""

    dtype = np.int64

    def size(self, value: Integers) -> int:
        return len(value[0])

    def is_valid(self, value: Integers, case: Case) -> bool:
        return len(value) > 0

    def restricted(self, value: Integers, kept: Integers) -> Integers:
        return np.array([LABELS.restricted(run, kept) for run in value])

    def in_r(self, value: Integers) -> Integers:
        return value + 1

    def simpler(self, case: Case) -> Iterator[Case]:
        return _fewer_rows(case, self.name)


class Members(Argument):
    """One cluster, as a list of indices."""

    @property
    def forms(self) -> tuple[str, ...]:
        return ("lists", "array")

    def is_valid(self, value: list[int], case: Case) -> bool:
        return len(value) > 0

    def restricted(self, value: list[int], kept: Integers) -> list[int]:
        places = _places(kept)
        return [places[x] for x in value if x in places]

    def in_r(self, value: list[int]) -> list[int]:
        return [x + 1 for x in value]


class Weights(Argument):
    dtype = np.float64

    def restricted(self, value: Floats, kept: Integers) -> Floats:
        return value[kept] / value[kept].sum()

    def plainer(self, case: Case) -> Iterator[Case]:
        """All equal but one, and summing to a power of two, so that they print exactly."""
        total = 2 ** np.ceil(np.log2(case.size + 1))
        for heavy in range(case.size):
            masses = np.ones(case.size)
            masses[heavy] += total - case.size
            yield case.having(**{self.name: masses / total})

    def implied(self, case: Case, is_required: bool) -> Floats | None:
        return np.full(case.size, 1 / case.size) if is_required else None


class Count(Argument):
    """A whole number from 1 to the number of points."""

    def is_valid(self, value: int, case: Case) -> bool:
        return 1 <= value <= case.size

    def refitted(self, case: Case) -> Iterator[Case]:
        yield case.having(**{self.name: min(case.arguments[self.name], case.size)})
        yield from self.simpler(case)

    def simpler(self, case: Case) -> Iterator[Case]:
        yield case.having(**{self.name: case.arguments[self.name] - 1})

    def implied(self, case: Case, is_required: bool) -> int | None:
        return (case.cluster_count or None) if is_required else None


class Length(Argument):
    def scaled(self, value: float, change: Change) -> float:
        return float(change(np.float64(value)))


class MetricName(Argument):
    def is_valid(self, value: str, case: Case) -> bool:
        metric = metric_named(value)
        places = [rows for argument, rows in case.given() if argument.is_coordinates]
        if metric.takes_booleans and not all(np.isin(rows, (0, 1)).all() for rows in places):
            return False
        return all(map(metric.is_defined_on, places))

    def implied(self, case: Case, is_required: bool) -> str | None:
        """Said even where it need not be, as the function's own default may be another."""
        return "euclidean" if is_required or "points" in case.arguments else None


class Seed(Argument):
    changes_the_answer = False  # or rather, which answers are right

    def implied(self, case: Case, is_required: bool) -> int:
        return 0


class Linkage(Choice):
    def needs_euclidean(self, value: str) -> bool:
        return METHODS[value].uses_centers

    def takes_weights(self, value: str) -> bool:
        return not METHODS[value].uses_history


POINTS = Points("points")
DISSIMILARITY = Dissimilarity("dissimilarity", stands_for="points")
METRIC = MetricName("metric", is_optional=True)
DATA = (POINTS, DISSIMILARITY, METRIC)
WEIGHTS = Weights("weights", is_optional=True)
METHOD = Linkage("method", tuple(METHODS))
MERGES = Merges("merges")
LABELS = Labels("labels")
LABELINGS = Labelings("labelings")
CENTERS = Centers("centers")
CLUSTER = Coordinates("cluster")
CLUSTERS = Clusters("clusters")
K = Count("k")
RADIUS = Length("radius")
SEED = Seed("seed", is_optional=True)


def _places(kept: Integers) -> dict[int, int]:
    return {x: place for place, x in enumerate(kept.tolist())}


def _fewer_rows(case: Case, name: str) -> Iterator[Case]:
    rows = case.arguments[name]
    return (case.having(**{name: rows[kept]}) for kept in subsets(len(rows)))


def _plainer_entries(case: Case, name: str) -> Iterator[tuple[Any, float]]:
    array = case.arguments[name]
    for at in map(tuple, np.argwhere(array).tolist() if case.size <= EDITED_UP_TO else ()):
        value = array[at]
        for number in (0.0, 1.0, np.trunc(value / 2), np.trunc(value - np.sign(value))):
            yield at, number + 0.0
