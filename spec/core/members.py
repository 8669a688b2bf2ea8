"""A partition that is given by the members of each cluster, read as a label for each point."""

import numbers
import re
import reprlib
from collections import defaultdict
from collections.abc import Mapping, Set
from typing import Any

import numpy as np

from .arrays import Floats, is_sparse
from .fields import LABELS, field_or_whole
from .malformed import Ambiguous, Malformed


def as_labels(answer: Any, n: int | None, points: Floats | None = None, are_indices: bool = False) -> Any:
    """From {label: members}, {point: label}, a list of clusters, a column, or an object that holds one.

    Members are indices, or rows of `points`. What is in no such form is left as it is.
    `are_indices` says that the labels' values count, and not only which points share one.
    """
    answer = field_or_whole(answer, *LABELS)
    if (column := _column(answer, n)) is not None:
        if are_indices and isinstance(answer, list | tuple):
            _require_one_reading(column)
        return column
    if clusters := _clusters_in(answer):
        return _labels_of(clusters, n, points)
    return by_index(answer)


def by_index(answer: Any) -> Any:
    """A dict whose keys are 0, 1, 2… stands for a list."""
    entries = {_label(key): value for key, value in answer.items()} if isinstance(answer, Mapping) else {}
    is_list = entries and entries.keys() == set(range(len(entries)))
    return [entries[index] for index in range(len(entries))] if is_list else answer


def is_collection(value: Any) -> bool:
    return isinstance(value, list | tuple | range | Set) or getattr(value, "ndim", 0) > 0


def _entries(collection: Any) -> list[Any]:
    return np.asarray(collection).tolist() if hasattr(collection, "__array__") else list(collection)


def _label(key: Any) -> Any:
    """JSON makes text of every key."""
    return int(float(key)) if isinstance(key, str) and re.fullmatch(r"-?[0-9]{1,15}(\.0)?", key) else key


def _clusters_in(answer: Any) -> dict[Any, list[Any]]:
    """The members of each cluster, by its label. Empty if the answer is no collection of clusters."""
    if isinstance(answer, Mapping):
        clusters = {_label(key): members for key, members in answer.items()}
    elif is_collection(answer) and not is_sparse(answer) and _is_nested(answer):
        clusters = dict(enumerate(_entries(answer)))
    else:
        return {}
    if not all(is_collection(members) and not is_sparse(members) for members in clusters.values()):
        return {}
    return {label: _entries(members) for label, members in clusters.items()}


def _is_nested(collection: Any) -> bool:
    return getattr(collection, "ndim", 1) > 1 or is_collection(next(iter(collection), None))


def _column(answer: Any, n: int | None) -> list[Any] | None:
    """An n×1 table stands for its one column. A set is a cluster, and never a row."""
    if getattr(answer, "shape", ())[1:] == (1,) and not is_sparse(answer):
        return np.asarray(answer)[:, 0].tolist()
    if isinstance(answer, Mapping) or not (rows := _clusters_in(answer)) or n not in (None, len(rows)):
        return None
    if isinstance(answer, list | tuple) and any(isinstance(row, Set) for row in answer):
        return None
    is_column = all(len(row) == 1 and not is_collection(row[0]) for row in rows.values())
    return [label for (label,) in rows.values()] if is_column else None


def _require_one_reading(column: list[Any]) -> None:
    """[[1], [2], [0]] may be the labels 1, 2, 0, or the members of the clusters 0, 1 and 2."""
    may_be_members = all(map(_is_index, column)) and sorted(column) == list(range(len(column)))
    if may_be_members and np.argsort(column).tolist() != column:
        raise Ambiguous("{answer} may be labels, or clusters of one point", answer=reprlib.repr(column))


def _is_index(member: Any) -> bool:
    return isinstance(member, numbers.Integral) and not isinstance(member, bool)


def _labels_of(clusters: dict[Any, list[Any]], n: int | None, points: Floats | None) -> list[Any]:
    names = [label if isinstance(label, int | str) else str(label) for label in clusters]
    owners = [name for name, members in zip(names, clusters.values(), strict=True) for _ in members]
    members = [member for each in clusters.values() for member in each]
    n = len(members) if n is None else n
    if points is not None and members and all(map(is_collection, members)):
        members = _indices_among(points, members)
    labels = {}
    for member, owner in zip(members, owners, strict=True):
        if not _is_index(member) or not 0 <= member < n:
            raise Malformed("{x} is not one of the {n} points", x=reprlib.repr(member), n=n)
        if member in labels:
            raise Malformed("point {point} is listed twice", point=int(member))
        labels[member] = owner
    if len(labels) < n:
        raise Malformed("point {point} is in no cluster", point=min(set(range(n)) - labels.keys()))
    return [labels[point] for point in range(n)]


def _indices_among(points: Floats, rows: list[Any]) -> list[Any]:
    """Points that coincide are dealt in order. A row that is no point stays as it is."""
    places: dict[tuple[float, ...], list[int]] = defaultdict(list)
    for index, point in enumerate(points.tolist()):
        places[tuple(point)].append(index)
    indices = []
    for row in map(_entries, rows):
        is_flat = all(isinstance(each, numbers.Real) for each in row)
        left = places.get(tuple(row), []) if is_flat else []
        indices.append(left[0] if left else row)
        if len(left) > 1:
            del left[0]
    return indices
