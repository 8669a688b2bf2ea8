"""Computes and answers in Fractions, with inertia and Ward's height as sums of squares."""

import math
from fractions import Fraction
from itertools import combinations


def _squares(rows):
    columns = [[Fraction(v) for v in column] for column in zip(*rows, strict=False)]
    return sum(sum(v * v for v in c) - sum(c) ** 2 / len(c) for c in columns)


def inertia(points, labels):
    within = sum(_squares(points[labels == j]) for j in set(labels))
    total = _squares(points)
    return within, total - within, total


def linkage(points, method):
    if method != "ward":
        raise NotImplementedError(method)
    n = len(points)
    live, cost, rows = {i: (1, [Fraction(v) for v in p]) for i, p in enumerate(points)}, {}, []
    for new in range(n, 2 * n - 1):
        for a, b in set(combinations(live, 2)) - cost.keys():
            (s, g), (t, h) = live[a], live[b]
            cost[a, b] = Fraction(s * t, s + t) * sum((u - v) ** 2 for u, v in zip(g, h, strict=False))
        a, b = min(combinations(live, 2), key=cost.get)
        (s, g), (t, h) = live.pop(a), live.pop(b)
        live[new] = s + t, [(s * u + t * v) / (s + t) for u, v in zip(g, h, strict=False)]
        rows.append((a, b, cost[a, b], s + t))
    return rows


def partition_count(n, k):
    terms = (
        Fraction((-1) ** (k - i) * i**n, math.factorial(i) * math.factorial(k - i)) for i in range(k + 1)
    )
    return int(sum(terms))
