"""A partition as people write it: the members of each cluster."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ....spec.core.answers import Malformed
from ....spec.core.wording import Sentence
from ..cells.delimited import BRACKETED
from ..cells.sheet import Sheet
from ..cells.text import text_of
from ..cells.titles import MEMBERS, NOISE, is_title
from ..data.point_names import Directory
from ..data.record import Data
from .record import NOISE_LABEL, Labels

TITLE = re.compile(r"[^:=]*[:=]")
MINUS_ONE = re.compile(r"(?<!\w)-1\b")  # the cluster of noise in scikit-learn


def has_brackets(sheet: Sheet) -> bool:
    return any(set(cell) & set("{([") for cell in sheet.cells[sheet.filled & ~sheet.is_number])


def bracketed_sets(sheet: Sheet, data: Data, has_noise: bool) -> Labels | None:
    """Such as `{A, B} {C}`, or `C1 = {A, B}` on one line and `C2 = {C}` on the next."""
    if len(sheet.rows) > data.n or not has_brackets(sheet):
        return None
    lines = _lines(sheet)
    directory = Directory(data, BRACKETED.findall("\n".join(lines)), may_list_values=True)
    groups = []
    for row, line in enumerate(lines):
        for title, text in zip(BRACKETED.split(line), BRACKETED.findall(line), strict=False):
            if not (members := directory.members(text)):
                raise directory.unknown(sheet.place(row), text)
            groups.append((title, members))
    unlisted = set(range(data.n)) - {x for _, members in groups for x in members}
    outside = re.findall(r"\w+", " ".join(BRACKETED.sub(" ", line) for line in lines))
    are_labels = len(groups) == 1 and len(set(groups[0][1])) < len(groups[0][1])  # no set has repeats
    if not groups or are_labels or unlisted & set(map(directory.point, outside)):
        return None
    return _of_sets(sheet, groups, directory, has_noise)


def set_in_each_row(sheet: Sheet, data: Data) -> Labels | None:
    """Such as `A B` or `Cluster 1: A, B`. With no brackets to go by, every point must be there once."""
    if not 1 < len(sheet.rows) < data.n:
        return None
    lines = _lines(sheet)
    lists = [TITLE.sub("", line, count=1) for line in lines]
    directory = Directory(data, lists, may_list_values=True)
    groups = [
        (line.removesuffix(text), directory.members(text)) for line, text in zip(lines, lists, strict=True)
    ]
    reading = _of_sets(sheet.noting(Sentence("a cluster in each row")), groups, directory)
    return reading if reading.fault is None and all(members for _, members in groups) else None


def sets_in_column(sheet: Sheet, data: Data, has_noise: bool) -> Labels | None:
    """A row for each cluster, with its points in one cell, under a title such as Members."""
    titled = [c for c, cell in enumerate(sheet.cells[0]) if is_title(MEMBERS, text_of(cell))]
    if len(titled) != 1 or not 1 < len(sheet.rows) <= data.n or sheet.is_number[1:, titled].all():
        return None
    lists = [text_of(cell) for cell in sheet.cells[1:, titled[0]]]
    directory = Directory(data, lists, may_list_values=True)
    groups = [
        (text_of(title), directory.members(text))
        for title, text in zip(sheet.cells[1:, 0], lists, strict=True)
    ]
    sizes = [len(members) for _, members in groups]
    return _of_sets(sheet, groups, directory, has_noise) if min(sizes) > 0 and max(sizes) > 1 else None


def _lines(sheet: Sheet) -> list[str]:
    return [", ".join(sheet.texts(row)) for row in range(len(sheet.rows))]


def _labels_of(titles: list[str]) -> Iterator[str]:
    """A set is known by its rank, or by its title if that is all words, and its own."""
    words = [" ".join(re.findall(r"\w+", title)).casefold() for title in titles]
    for rank, (title, word) in enumerate(zip(titles, words, strict=True), start=1):
        if is_title(NOISE, title) or MINUS_ONE.search(title):
            yield NOISE_LABEL
        elif TITLE.match(title) and word.replace(" ", "").isalpha() and words.count(word) == 1:
            yield word
        else:
            yield str(rank)


def _of_sets(
    sheet: Sheet, groups: list[tuple[str, list[int]]], directory: Directory, has_noise: bool = False
) -> Labels:
    """Each group is the title that stands before a set, and its members. Noise need not be listed."""
    if has_noise:
        unlisted = set(range(len(directory.names))).difference(*(members for _, members in groups))
        groups = [*groups, ("noise", sorted(unlisted))]
    if directory.is_by_value:
        sheet = sheet.noting(Sentence("each point is written as its value"))
    named = zip(_labels_of([title for title, _ in groups]), groups, strict=True)
    labels = {x: label for label, (_, members) in named for x in members}
    reading = Labels(
        source=sheet.name,
        layout=Sentence(
            "{count} clusters as sets of points", count=len(set(labels.values()) - {NOISE_LABEL})
        ),
        option="--layout sets",
        notes=sheet.notes,
        labels=[labels[x] for x in sorted(labels)],
    )
    try:
        directory.require_each_once([x for _, members in groups for x in members])
    except Malformed as malformed:
        return replace(reading, fault=malformed.witness)
    return reading
