"""Merges as people write them: each cluster by the names of its members, or by a name that a step gave it."""

import re
from dataclasses import replace

from ....spec.core.answers import Malformed
from ....spec.core.wording import Group, Sentence
from ..cells.delimited import without_brackets
from ..cells.headers import Table
from ..cells.text import key_of
from ..data.point_names import Directory
from ..errors import ReadError
from .record import Merges
from .rows import MergeRows
from .steps import Step, with_steps

BETWEEN_CLUSTERS = re.compile(r"(?<=[})\]])\s*(?:[+∪,;|]|and|et)?\s*(?=[{(\[])")


def read_members(rows: MergeRows, metric: str, is_chosen: bool) -> Merges | None:
    """`is_chosen` says that the user has asked for this layout."""
    table, columns = rows.table, rows.columns.clusters
    if not is_chosen and table.body.is_number[:, columns].all():
        return None
    texts = [text for column in columns for text in table.texts(column)]
    directory = Directory(rows.data, texts)
    if not all(_may_list_members(table, column, directory) for column in columns):
        return None
    reading = rows.described(Sentence("clusters given by their members"), "names", directory.first_point)
    heights = rows.heights()
    try:
        steps = _steps(rows, directory)
        merges = with_steps(reading, steps, heights, rows.data, metric)
        rows.require_sizes([sum(map(len, step)) for step in steps])
    except Malformed as malformed:
        is_understood = is_chosen or not _may_be_another_layout(rows, texts, directory)
        return replace(reading, fault=malformed.witness) if is_understood else None
    return merges


def _may_be_another_layout(rows: MergeRows, texts: list[str], directory: Directory) -> bool:
    """Lone points do not show that members were meant. They may be edges, or R's −1 shown as (1) or 1-."""
    are_lone = [len(directory.members(text)) == 1 for text in texts]
    if len(rows.columns.clusters) == 1:
        return any(are_lone)
    return all(are_lone) and rows.count == rows.data.n - 1


def _may_list_members(table: Table, column: int, directory: Directory) -> bool:
    """A column of numbers does so only if they are the names of points."""
    is_numeric = table.body.is_number[:, column].all()
    return not is_numeric or all(directory.point(text) is not None for text in table.texts(column))


def _steps(rows: MergeRows, directory: Directory) -> list[Step]:
    """Two columns hold the clusters that merge. One holds `{A, B} + {C}`, or the cluster that they make."""
    table, columns, name_column = rows.table, rows.columns.clusters, rows.columns.name
    clusters = {x: Group([x]) for x in range(len(directory.names))}  # that of each point
    named: dict[str, Group] = {}
    steps = []
    for row, cells in enumerate(zip(*map(table.texts, columns), strict=True)):
        groups = []
        for column, cell in zip(columns, cells, strict=True):
            for text in _written_parts(cell, table, row) if len(columns) == 1 else [cell]:
                group = named.get(key_of(text)) or Group(directory.members(text))
                if not group:
                    raise directory.unknown(table.body.place(row, column), text)
                groups.append(group)
        steps.append(_step(groups, clusters, row + 1))
        made = Group(x for group in groups for x in group)
        clusters |= dict.fromkeys(made, made)
        if name_column is not None:
            named[key_of(str(table.body.cells[row, name_column]))] = made
    return steps


def _written_parts(cell: str, table: Table, row: int) -> list[str]:
    outline = without_brackets(cell)
    if re.fullmatch(r"Q(\s*[,;|]?\s*Q){2,}", outline):
        raise ReadError(
            "{place}: write only the clusters that merge, with + between them", place=table.body.place(row)
        )
    parts = BETWEEN_CLUSTERS.split(cell)
    are_side_by_side = re.fullmatch(r"Q((\W*| and | et )Q)+", outline) and len(parts) == outline.count("Q")
    return parts if are_side_by_side else [cell]


def _step(groups: list[Group], clusters: dict[int, Group], step: int) -> Step:
    if len(groups) == 1:
        parts = list(dict.fromkeys(clusters[x] for x in groups[0]))
        if len(parts) < 2 or Group(x for part in parts for x in part) != groups[0]:
            raise Malformed(
                "step {step} makes {made}, which is not a union of clusters by then",
                step=step,
                made=groups[0],
            )
        return parts
    for place, group in enumerate(groups):
        if clusters[group[0]] != group or group in groups[:place]:
            raise Malformed(
                "step {step} merges {group}, which is not a cluster by then", step=step, group=group
            )
    return groups
