"""Whether an answer is right, in fractions, sharing nothing with the spec.

A square root is kept to 200 binary places. Floating point is forgiven a billionth of a value.
"""

import math
from fractions import Fraction
from functools import cache, cached_property
from itertools import combinations, product

from tests.exact import Exact, manhattan, squared

SLACK = Fraction(1, 10**9)


def exactly(value):
    return [exactly(each) for each in value] if isinstance(value, list) else Fraction(value)


def root(value):
    return Fraction(math.isqrt(int(value * 4**200)), 2**200)


def is_near(got, due, floor=0):
    if isinstance(due, list | tuple):
        return len(got) == len(due) and all(is_near(*pair, floor) for pair in zip(got, due, strict=True))
    return abs(Fraction(got) - due) <= SLACK * abs(due) + floor


def is_least(value, values):
    return value <= min(values) * (1 + SLACK)


def groups(labels):
    return frozenset(frozenset(i for i, label in enumerate(labels) if label == each) for each in set(labels))


@cache
def best_paths(table, join):
    d = list(map(list, table))
    for z, x, y in product(range(len(d)), repeat=3):
        d[x][y] = min(d[x][y], join((d[x][z], d[z][y])))
    return d


class Oracle:
    """One input. It has a method for each operation, which says whether an answer is right."""

    def __init__(self, operation, arguments):
        self.operation, self.given = operation, arguments
        self.points = exactly(arguments.get("points", []))
        self.n = len(self.points or arguments.get("dissimilarity", []))
        self.weights = exactly(arguments.get("weights", [1] * self.n))
        self.verdicts = {}

    def accepts(self, answer):
        if (key := repr(answer)) not in self.verdicts:
            try:
                self.verdicts[key] = bool(getattr(self, self.operation)(answer))
            except (TypeError, ValueError, LookupError, OverflowError):  # it has not the shape of an answer
                self.verdicts[key] = False
        return self.verdicts[key]

    @cached_property
    def table(self):
        if "dissimilarity" in self.given:
            return exactly(self.given["dissimilarity"])
        if self.given.get("metric") == "manhattan":
            return [[manhattan(x, y) for y in self.points] for x in self.points]
        return [[root(squared(x, y)) for y in self.points] for x in self.points]

    @cached_property
    def grain(self):
        """What rounding may do to a coordinate."""
        return max(abs(c) for point in self.points for c in point) / 10**13

    @cached_property
    def hierarchy(self):
        exact = Exact(self.given["method"], self.points or None, self.table)
        exact.weights = [weight / sum(self.weights) for weight in self.weights]
        return exact

    def mean(self, members):
        mass = sum(self.weights[i] for i in members)
        columns = range(len(self.points[0]))
        return [sum(self.weights[i] * self.points[i][j] for i in members) / mass for j in columns]

    def best_paths(self, join):
        return best_paths(tuple(map(tuple, self.table)), join)

    def distances(self, answer):
        return is_near(answer, self.table)

    def shortest_paths(self, answer):
        return is_near(answer, self.best_paths(sum))

    def subdominant(self, answer):
        return is_near(answer, self.best_paths(max))

    def spanning_tree(self, edges):
        labels, steps = list(range(self.n)), self.best_paths(max)
        for i, j, *length in edges:
            is_edge = min(i, j) >= 0 and labels[i] != labels[j]
            if not is_edge or not is_near(length, [self.table[i][j]] * len(length)):
                return False
            if not is_least(self.table[i][j], [steps[i][j]]):
                return False
            labels = [labels[i] if label == labels[j] else label for label in labels]
        return len(edges) == self.n - 1

    def class_dissimilarity(self, answer):
        a, b = self.given["a"], self.given["b"]
        pa, pb = (sum(self.weights[i] for i in each) / sum(self.weights) for each in (a, b))
        spread = max(map(max, self.table)) ** 2
        return is_near(answer, pa * pb / (pa + pb) * squared(self.mean(a), self.mean(b)), spread / 10**13)

    def first_bad_merge(self, rows, heights=True):
        """The number of the first row that is wrong, from 1."""
        exact, clusters = self.hierarchy, dict(enumerate(range(self.n)))
        for step, (a, b, height, size) in enumerate(rows, start=1):
            if a == b or not {a, b} <= clusters.keys():
                return step
            values = [exact.value(*pair) for pair in combinations(clusters.values(), 2)]
            merged = clusters[self.n + step - 1] = clusters.pop(a), clusters.pop(b)
            value = exact.value(*merged)
            due = root(2 * self.n * value) if exact.method == "ward" else value
            if not is_least(value, values) or size != len(exact.shares(merged)):
                return step
            if heights and not is_near(height, due):
                return step
        return None

    def linkage(self, rows):
        return len(rows) == self.n - 1 and self.first_bad_merge(rows) is None

    def linkage_labels(self, labels):
        """Complete linkage, under any tie-break."""
        wanted = groups(labels)

        @cache
        def reaches(clusters):
            if len(clusters) == len(wanted):
                return clusters == wanted
            gaps = {(a, b): max(self.table[i][j] for i in a for j in b) for a, b in combinations(clusters, 2)}
            least = [min(gaps.values())]
            inside = [(a, b) for a, b in gaps if any(a | b <= each for each in wanted)]
            return any(reaches(clusters - {a, b} | {a | b}) for a, b in inside if is_least(gaps[a, b], least))

        return len(labels) == self.n and len(wanted) == self.given["k"] and reaches(groups(range(self.n)))

    def cophenetic(self, answer):
        merges = self.given["merges"]
        n = len(merges) + 1
        members, table = [[i] for i in range(n)], [[0] * n for _ in range(n)]
        for a, b, height, _ in merges:
            for i, j in product(members[int(a)], members[int(b)]):
                table[i][j] = table[j][i] = Fraction(height)
            members.append(members[int(a)] + members[int(b)])
        return is_near(answer, table)

    def cut(self, labels):
        """The merges made are the first n − k, but for a choice among consecutive ones of that height."""
        merges, k, wanted = self.given["merges"], self.given["k"], groups(labels)
        members = [frozenset([i]) for i in range(len(merges) + 1)]
        for a, b, *_ in merges:
            members.append(members[int(a)] | members[int(b)])
        made = [any(node <= each for each in wanted) for node in members[len(merges) + 1 :]]
        swapped = [step for step, is_made in enumerate(made) if is_made != (step <= len(merges) - k)]
        heights = [row[2] for row in merges[swapped[0] : swapped[-1] + 1]] if swapped else [0]
        is_whole = len(labels) == len(merges) + 1 and len(wanted) == k and wanted <= set(members)
        return is_whole and is_least(max(heights), heights)

    def centroids(self, answer):
        labels = self.given["labels"]
        clusters = sorted(groups(labels), key=lambda members: labels[min(members)])
        return is_near(answer, [self.mean(members) for members in clusters], self.grain)

    def is_nearest(self, centers, labels):
        gaps = [[squared(x, center) for center in exactly(centers)] for x in self.points]
        return all(j >= 0 and is_least(row[j], row) for row, j in zip(gaps, labels, strict=True))

    def assign(self, labels):
        return self.is_nearest(self.given["centers"], labels)

    @cached_property
    def inertias(self):
        def spread(members):
            center = self.mean(members)
            return sum(squared(self.points[i], center) for i in members) / self.n

        within, total = sum(map(spread, groups(self.given["labels"]))), spread(range(self.n))
        return [within, total - within, total]

    def inertia(self, answer):
        return is_near(answer, self.inertias, self.inertias[2] / 10**13)

    def are_means(self, centers, labels):
        return all(
            is_near(centers[labels[min(each)]], self.mean(each), self.grain) for each in groups(labels)
        )

    @cached_property
    def lloyd(self):
        """The labels of each iteration. None if a tie or an empty cluster leaves a choice."""
        centers, path = exactly(self.given["centers"]), []
        while len(path) < 2 or path[-1] != path[-2]:
            gaps = [[squared(x, center) for center in centers] for x in self.points]
            path.append(labels := [row.index(min(row)) for row in gaps])
            is_tied = any(len(row) > 1 and is_least(sorted(row)[1], row) for row in gaps)
            if is_tied or len(set(labels)) < len(centers):
                return None
            centers = [self.mean(each) for each in sorted(groups(labels), key=lambda g: labels[min(g)])]
        return path

    def kmeans(self, answer):
        centers, labels = answer
        if "centers" in self.given and self.lloyd and groups(labels) != groups(self.lloyd[-1]):
            return False
        k = self.given.get("k") or len(self.given["centers"])
        return len(centers) <= k and self.is_nearest(centers, labels) and self.are_means(centers, labels)

    def leader(self, labels):
        leaders, radius = [], Fraction(self.given["radius"])
        for x, row in enumerate(self.table):
            surely = [y for y in leaders if row[y] < radius * (1 - SLACK)]
            [y] = [y for y in leaders if labels[y] == labels[x]] or [None]
            if y is None:
                leaders.append(x)
                if surely:
                    return False
            elif (
                not is_least(row[y], [radius])
                or surely
                and y > surely[0]
                and not is_least(row[y], [row[z] for z in leaders])
            ):
                return False
        return len(labels) == self.n

    def strong_forms(self, labels):
        return groups(labels) == groups(list(zip(*self.given["labelings"], strict=True)))

    def partition_count(self, answer):
        k = self.given["k"]
        row = [1] + [0] * k
        for _ in range(self.given["n"]):
            row = [0, *(j * row[j] + row[j - 1] for j in range(1, k + 1))]
        return answer == row[k]
