"""Merges as people write them: each class by the names of its members."""

import re

import numpy as np

from ...spec.core.answers import Malformed
from ...spec.core.arrays import Floats
from ...spec.core.space import InputError
from ...spec.core.wording import Group
from .data import Data
from .tables import Table
from .words import text_of

BRACKETS = "{}()[] "
BETWEEN_CLASSES = re.compile(r"(?<=[})\]])\s*[+∪,;|]?\s*(?=[{(\[])")


def children_of_members(table: Table, columns: list[int], data: Data, first_object: int) -> Floats:
    """Two columns hold the classes that merge. One holds `{A, B} + {C}`, or the class that they make."""
    names = data.names_from(first_object)
    objects = {name.casefold(): x for x, name in enumerate(names)} | {name: x for x, name in enumerate(names)}
    classes, children = {Group([x]): x for x in range(data.n)}, []

    def read(text: str, row: int, column: int) -> Group:
        if members := _members(text, objects):
            return Group(members)
        raise InputError(
            f"{table.body.name}, row {table.body.rows[row]}, column {table.body.columns[column]}: "
            f"{text[:60]!r} is not a list of objects of {data.source}, "
            f"which are called {', '.join(names[:3])}…"
        )

    for row, cells in enumerate(table.body.cells[:, columns]):
        texts = [*map(text_of, cells)]
        if len(texts) == 1 and len(halves := BETWEEN_CLASSES.split(texts[0])) == 2:
            texts = halves
        groups = [read(text, row, columns[i % len(columns)]) for i, text in enumerate(texts)]
        a, b = groups if len(groups) == 2 else _parts(groups[0], list(classes), row + 1)
        for group in (a, b):
            if group not in classes:
                raise Malformed("step {step} merges {a}, which is not a class by then", step=row + 1, a=group)
            children.append(classes.pop(group))
        classes[Group(a + b)] = data.n + row
    return np.array(children, dtype=float).reshape(-1, 2)


def _parts(made: Group, classes: list[Group], step: int) -> list[Group]:
    members = set(made)
    parts = [group for group in classes if group[0] in members]
    if len(parts) != 2 or Group(parts[0] + parts[1]) != made:
        raise Malformed(
            "step {step} makes {a}, which is not the union of two classes by then", step=step, a=made
        )
    return parts


def _members(
    text: str, objects: dict[str, int], separators: tuple[str, ...] = (r"[+,;∪]", r"[\s-]+", "")
) -> list[int]:
    """Read {A, B}, A+B, A B or AB. The list is empty if some part names no object."""
    for name in (text, text.strip(BRACKETS), text.strip(BRACKETS).casefold()):
        if name in objects:
            return [objects[name]]
    if not separators or (not separators[0] and text.isdigit() and len(objects) > 9):
        return []
    parts = [
        _members(part, objects, separators[1:])
        for part in re.split(separators[0], text)
        if part.strip(BRACKETS)
    ]
    return [x for part in parts for x in part] if all(parts) else []
