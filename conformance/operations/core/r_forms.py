"""The forms that answers take in R. What is in none of them is left as it is, for its shape to refuse.

A named list comes as a dict, a matrix or a data frame as its rows, and a vector of one value as that value.
"""

from typing import Any

from ....spec.core import fields
from ....spec.core.fields import field

LABELS, CENTERS = "|".join(fields.LABELS), "|".join(fields.CENTERS)


def unnamed(answer: Any, *names: str) -> Any:
    """The fields with these names, if each is there. Otherwise all the fields, in their order."""
    if not isinstance(answer, dict):
        return answer
    found = [field(answer, each) for each in names]
    parts = found if found and None not in found else list(answer.values())
    return parts[0] if len(parts) == 1 else parts


def vector(answer: Any) -> list[Any]:
    return answer if isinstance(answer, list) else [answer]


def dropped(answer: Any) -> Any:
    """A matrix of one row or column as a vector, and one of one entry as a number: `%*%` gives such ones."""
    if not isinstance(answer, list):
        return answer
    return dropped(answer[0]) if len(answer) == 1 else [dropped(each) for each in answer]


def labels(answer: Any, n: int) -> list[Any]:
    """From a vector, a matrix of one row or column, or a list with the indices of each cluster's points."""
    parts = [vector(part) for part in vector(unnamed(answer, LABELS))]
    entries = [entry for part in parts for entry in part]
    are_members = len(parts) != n and all(isinstance(each, int) for each in entries)
    if are_members and sorted(entries) == list(range(1, n + 1)):
        label = {index: number for number, part in enumerate(parts, start=1) for index in part}
        return [label[index] for index in sorted(label)]
    return entries if len(parts) in (1, len(entries)) else parts


def rows(answer: Any, columns: int) -> Any:
    """A matrix that is left with one row or column becomes a vector in R."""
    entries = vector(unnamed(answer))
    if any(isinstance(entry, list | dict) for entry in entries):
        return [vector(unnamed(row)) for row in entries]
    return [[entry] for entry in entries] if columns == 1 else [entries]


def from_one(indices: Any) -> Any:
    """The same indices, counted from 0."""
    if isinstance(indices, list):
        return [from_one(each) for each in indices]
    return indices - 1 if isinstance(indices, int | float) else indices


def merges(answer: Any, n: int) -> Any:
    """From an `hclust` object, or from rows in which points are −1..−n or else 1..n."""
    pairs, heights = field(answer, "merges?|fusions?"), field(answer, "heights?|hauteurs?")
    table = rows(answer if pairs is None else pairs, 4)
    if heights is not None and len(vector(heights)) == len(table):
        table = [[*pair, height] for pair, height in zip(table, vector(heights), strict=True)]
    if not all(len(row) >= 3 and isinstance(row[0], int) and isinstance(row[1], int) for row in table):
        return table
    return _from_zero(table, n)


def _from_zero(table: list[Any], n: int) -> list[Any]:
    """Where the points are negative, a positive number is that of a step."""
    before_steps = n if any(min(row[:2]) < 0 for row in table) else 0
    sizes, found = dict.fromkeys(range(n), 1), []
    for step, (a, b, height, *rest) in enumerate(table):
        pair = [(-each if each < 0 else before_steps + each) - 1 for each in (a, b)]
        sizes[n + step] = sum(sizes.get(each, 0) for each in pair)
        found.append([*pair, height, *(rest or [sizes[n + step]])])
    return found
