"""Pairs of submissions that share much of their code, whatever its names, comments and layout.

Code is cut into tokens, and each run of consecutive tokens gives a fingerprint. A name counts only by how
far back in the run it was last used, so renaming changes nothing, but using another variable does.
"""

import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Name, Number, String, _TokenType

from ...reports.document import Document
from ...reports.grading.overview import Line, Pair
from ...reports.grading.record import Flag, Marksheet
from .submissions.contents import Contents

RUN = 16  # tokens
LEAST_SHARED = 120  # fingerprints: less is what one textbook function gives
LEAST_SHARE = 0.5  # of the shorter submission's own fingerprints
COMMON_SHARE, COMMON_COUNT = 0.3, 8  # what more of the class than both of these have was given in class
NEIGHBORS = 4  # each submission is compared with so many others, which keeps the time linear
MOST_READ = 100_000  # characters of one submission
MOST_SHOWN = 20  # pairs
MOST_LINES = 400

MIXERS = np.random.default_rng(0).integers(0, 2**63, (2, RUN), np.uint64) * np.uint64(2) + np.uint64(1)

Fingerprints = NDArray[np.uint64]


class Match(NamedTuple):
    share: float
    first: str
    second: str


class Copies:
    def __init__(self, given: Contents) -> None:
        """`given` is the code that everyone had."""
        self.ignored = _distinct_fingerprints(given)
        self.prints: dict[str, Fingerprints] = {}

    def add(self, student: str, contents: Contents) -> None:
        self.prints[student] = _distinct_fingerprints(contents)

    def matches(self) -> list[Match]:
        """The closest first."""
        students = list(self.prints)
        self._drop_what_many_have()
        found = []
        for one, other in _candidates(list(self.prints.values())):
            first, second = students[one], students[other]
            shared = len(self._shared(first, second))
            share = shared / min(len(self.prints[first]), len(self.prints[second]))
            if shared >= LEAST_SHARED and share >= LEAST_SHARE:
                found.append(Match(share, first, second))
        return sorted(found, key=lambda match: (-match.share, match.first, match.second))

    def side_by_side(self, matches: list[Match], work_of: Callable[[str], Contents]) -> list[Pair]:
        pairs = []
        for share, *students in matches[:MOST_SHOWN]:
            shared = self._shared(*students)
            pairs.append(Pair(share, {each: _lines(work_of(each), shared)[:MOST_LINES] for each in students}))
        return pairs

    def _shared(self, first: str, second: str) -> Fingerprints:
        return np.intersect1d(self.prints[first], self.prints[second], assume_unique=True)

    def _drop_what_many_have(self) -> None:
        every = np.concatenate(list(self.prints.values()))
        distinct, which, holders = np.unique(every, return_inverse=True, return_counts=True)
        is_common = holders > max(COMMON_COUNT, COMMON_SHARE * len(self.prints))
        is_own = ~(is_common | np.isin(distinct, self.ignored))[which]
        start = 0
        for student, prints in self.prints.items():
            self.prints[student] = prints[is_own[start : start + len(prints)]]
            start += len(prints)


def flagged(sheets: list[Marksheet], matches: list[Match], language: str) -> list[Marksheet]:
    document, flags = Document(language), defaultdict(list)
    for share, first, second in matches:
        for student, other in ((first, second), (second, first)):
            text = document.words(
                "{percent}% like the code of {other}", percent=int(100 * share), other=other
            )
            flags[student].append(Flag(kind="similar", text=text))
    return [
        sheet.model_copy(update={"flags": [*sheet.flags, *flags[sheet.student][:NEIGHBORS]]})
        for sheet in sheets
    ]


def _candidates(prints: list[Fingerprints]) -> set[tuple[int, int]]:
    """Sorting brings together the holders of each fingerprint, and each holder votes for the next few."""
    every, count = np.concatenate(prints), len(prints)
    order = np.argsort(every, kind="stable")
    every, holders = every[order], np.repeat(np.arange(count), [len(each) for each in prints])[order]
    votes = [
        (holders[:-step] * count + holders[step:])[every[:-step] == every[step:]]
        for step in range(1, NEIGHBORS + 1)
    ]
    pairs, tallies = np.unique(np.concatenate(votes), return_counts=True)
    ranked = pairs[np.argsort(-tallies, kind="stable")][: np.count_nonzero(tallies >= LEAST_SHARED // 4)]
    chosen, partners = set(), Counter()
    for pair in ranked.tolist():
        one, other = divmod(pair, count)
        if min(partners[one], partners[other]) < NEIGHBORS:
            chosen.add((one, other))
            partners.update((one, other))
    return chosen


def _lines(contents: Contents, shared: Fingerprints) -> list[Line]:
    """The lines of each file that has a part in the match."""
    lines = []
    for name, text, lexer in _read(contents):
        prints, numbers = _fingerprints(text, lexer)
        starts = np.flatnonzero(np.isin(prints, shared))
        if marked := {number for start in starts for number in numbers[start : start + RUN]}:
            lines.append(Line(name, is_title=True))
            lines += [Line(line, at in marked) for at, line in enumerate(text.split("\n")) if line.strip()]
    return lines


def _read(contents: Contents) -> Iterator[tuple[str, str, Lexer]]:
    room = MOST_READ
    for name, text in contents.code.items():
        if room > 0:
            yield name, text[:room], _lexer(contents.languages[name].name)
        room -= len(text)


@cache
def _lexer(language: str) -> Lexer:
    return get_lexer_by_name(language)


def _distinct_fingerprints(contents: Contents) -> Fingerprints:
    prints = (_fingerprints(text, lexer)[0] for _, text, lexer in _read(contents))
    return np.unique(np.concatenate([np.empty(0, np.uint64), *prints]))


def _fingerprints(text: str, lexer: Lexer) -> tuple[Fingerprints, list[int]]:
    """One for each run, and the line of each token."""
    kinds, gaps, lines, last_use = [], [], [], {}
    for at, (kind, name, line) in enumerate(_tokens(text, lexer)):
        kinds.append(zlib.crc32(kind.encode(errors="replace")))
        gaps.append(at - last_use.get(name, at) if name else 0)
        lines.append(line)
        last_use[name] = at
    if len(kinds) < RUN:
        return np.empty(0, np.uint64), lines
    run_kinds, run_gaps = (sliding_window_view(np.array(each, np.uint64), RUN) for each in (kinds, gaps))
    is_within_run = run_gaps <= np.arange(RUN, dtype=np.uint64)
    return run_kinds @ MIXERS[0] + (run_gaps * is_within_run) @ MIXERS[1], lines


def _tokens(text: str, lexer: Lexer) -> Iterator[tuple[str, str, int]]:
    """Each token's kind, its spelling if it is a name that can be changed, and its line."""
    line, before = 0, ""
    for _, token, spelling in lexer.get_tokens_unprocessed(text + "\n"):
        if spelling.strip() and token not in Comment and token not in String:
            kind = _kind(token, spelling, before)
            yield kind, spelling if kind == "name" else "", line
            before = spelling
        line += spelling.count("\n")


def _kind(token: _TokenType, spelling: str, before: str) -> str:
    if token in Number:
        return "number"
    if token in Name and token not in Name.Builtin and before != ".":
        return "name"
    return "=" if spelling == "<-" else spelling
