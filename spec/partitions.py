"""Covers and partitions of the points 0..n−1 (Suchanek, “Classification d'un ensemble” and “Partition”)."""

import operator
import reprlib
from collections import Counter
from collections.abc import Collection, Iterable

import numpy as np

from .core.arrays import Integers
from .core.errors import InputError
from .core.verdict import Clause, Verdict, suchanek
from .core.wording import Group
from .errata import E8

SOURCE = suchanek("Partition d'un ensemble")
COVER = Clause(
    "partition.cover",
    "Every point is in at least one cluster.",
    "classification",
    suchanek("Classification d'un ensemble"),
)
DISJOINT = Clause("partition.disjoint", "No point is in two clusters.", "partition", SOURCE)
NON_EMPTY = Clause("partition.non-empty", "No cluster is empty.", "partition", SOURCE, erratum=E8)


def check_cover(classes: Iterable[Collection[int]], n: int) -> Verdict:
    """Is every point in at least one of these clusters?"""
    covered = {x for cluster in read_clusters(classes) for x in cluster}
    if missing := set(range(n)) - covered:
        return COVER.fails("point {point} is in no cluster", point=min(missing))
    if strangers := covered - set(range(n)):
        return COVER.fails("{x} is not one of the {n} points", x=min(strangers), n=n)
    return COVER.holds()


def check_partition(classes: Collection[Collection[int]], n: int) -> Verdict:
    """Is every point in exactly one of these clusters, and is none of them empty?"""
    clusters = read_clusters(classes)
    return Verdict.of([check_cover(clusters, n), _disjoint(clusters), _non_empty(clusters)])


def _disjoint(clusters: list[Group]) -> Verdict:
    for x, count in Counter(x for cluster in clusters for x in cluster).items():
        if count > 1:
            return DISJOINT.fails("point {point} is in several clusters", point=x)
    return DISJOINT.holds()


def _non_empty(clusters: list[Group]) -> Verdict:
    for label, cluster in enumerate(clusters):
        if not cluster:
            return NON_EMPTY.fails("cluster {label} is empty", label=label)
    return NON_EMPTY.holds()


def has_k_classes(clause: Clause, labels: Integers, k: int) -> Verdict:
    count = len(np.unique(labels))
    if count != k:
        return clause.fails("k is {k}, but the number of clusters in the labels is {count}", k=k, count=count)
    return clause.holds()


def read_clusters(clusters: Iterable[Collection[int]]) -> list[Group]:
    try:
        return [Group({operator.index(x) for x in cluster}) for cluster in clusters]
    except TypeError:
        raise InputError(
            f"clusters are lists of indices, as in [[0, 1], [2]], not {reprlib.repr(clusters)}"
        ) from None
