"""Covers and partitions of the objects 0..n−1."""

import operator
import reprlib
from collections import Counter
from collections.abc import Collection, Iterable

import numpy as np

from .core.arrays import Integers
from .core.errors import InputError
from .core.verdict import Clause, Verdict
from .core.wording import Group, Point
from .errata import E8

COVER = Clause("partition.cover", "Every object is in at least one class.", "classification")
DISJOINT = Clause("partition.disjoint", "No object is in two classes.", "partition")
NON_EMPTY = Clause("partition.non-empty", "No class is empty.", "partition", erratum=E8)


def read_classes(classes: Iterable[Collection[int]]) -> list[Group]:
    try:
        return [Group({operator.index(member) for member in members}) for members in classes]
    except TypeError:
        raise InputError(
            f"classes are lists of indices, as in [[0, 1], [2]], not {reprlib.repr(classes)}"
        ) from None


def check_cover(classes: Iterable[Collection[int]], n: int) -> Verdict:
    covered = {member for members in read_classes(classes) for member in members}
    if missing := set(range(n)) - covered:
        return COVER.fails("{x} is in no class", x=Point(min(missing)))
    if strangers := covered - set(range(n)):
        return COVER.fails("{x} is not one of the {n} objects", x=min(strangers), n=n)
    return COVER.holds()


def check_partition(classes: Collection[Collection[int]], n: int) -> Verdict:
    classes = read_classes(classes)
    memberships = Counter(member for members in classes for member in members)
    shared = [Point(member) for member, count in memberships.items() if count > 1]
    empty = [rank for rank, members in enumerate(classes) if not len(members)]
    return Verdict.of(
        [
            check_cover(classes, n),
            DISJOINT.fails("{x} is in several classes", x=shared[0]) if shared else DISJOINT.holds(),
            NON_EMPTY.fails("class {label} is empty", label=empty[0]) if empty else NON_EMPTY.holds(),
        ]
    )


def has_k_classes(clause: Clause, labels: Integers, k: int) -> Verdict:
    count = len(np.unique(labels))
    return (
        clause.holds()
        if count == k
        else clause.fails("k is {k}, but the labels make {count}", k=k, count=count)
    )
