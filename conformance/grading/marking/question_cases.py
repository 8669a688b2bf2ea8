"""The inputs of a question. Mistakes show on a few points, so nearly all of them are small."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice

import numpy as np

from ....spec import InputError
from ....spec.core.arrays import Floats
from ...cases import Case, families
from ...cases.edits import translated, with_coordinates, with_lengths
from ...cases.seeds import generator
from ...cases.suite import drawn, needs_euclidean
from ...operations.core.marking import DUPLICATES, Kind
from ..assignment import Assignment, Question
from ..labs.custom import Example
from ..labs.values import Values

CASES_PER_SUBMISSION = 100  # ordinary ones, shared by its questions
FEWEST_PER_QUESTION = 32
FEWEST_PER_METHOD = 24
MOST_DRAWS = 20  # for each input that is wanted, as a question may have no use for most
PER_MARKED_KIND = 16
COINCIDING = 6
PER_ADVISORY_KIND = 3

SIZES = (5, 4, 6, 3, 5, 7, 4, 6, 5, 8, 5)
GROWTH = 1.6  # from each larger size to the next, so that a slow program is seen to slow down
CLOUDS = (
    *(families.line, families.grid, families.normal, families.plane, families.decimals, families.blobs),
    *(families.normal, families.grid, families.chain, families.plane, families.near_ties, families.wide),
    *(families.line, families.grid, families.normal, families.plane, families.equidistant),
)
TABLES = (families.whole_table, families.real_table, families.path_table)


@dataclass(frozen=True)
class QuestionCases:
    """A question and its inputs, the smallest first."""

    question: Question
    marked: list[Case]
    coinciding: list[Case]  # where two points coincide: a failure costs a little
    advisory: list[Case]  # a failure costs nothing
    examples: Sequence[Example] = ()  # all that a custom question has


def question_cases(assignment: Assignment, seed: int) -> list[QuestionCases]:
    count = max(FEWEST_PER_QUESTION, CASES_PER_SUBMISSION // len(assignment.questions))
    return [cases_of(question, seed, count) for question in assignment.questions]


def unmarked_kinds(question: Question, case: Case) -> list[Kind]:
    """The ways in which an input is hard, but for those that the question counts in full."""
    return [kind for kind in case.operation.marking.hard_kinds(case) if kind.name not in question.graded]


def is_in_domain(question: Question, case: Case) -> bool:
    columns = case.arguments["points"].shape[1] if "points" in case.arguments else None
    metric = case.arguments.get("metric", "euclidean")
    is_free = "points" not in case.arguments or (question.metric is None and "metric" in question.arguments)
    return (
        case.size <= question.max_size
        and case.arguments.get("k", 1) <= case.size
        and case.method in (question.method or (None,))
        and question.columns in (None, columns)
        and question.values.bounds.allow(_as_given(question, case))
        and (not case.is_valid or question.calls.fitted(case) is case)
        and (is_free or metric == (question.metric or "euclidean"))
    )


def cases_of(question: Question, seed: int, count: int) -> QuestionCases:
    if question.is_custom or question.is_manual:
        return QuestionCases(question, [], [], [])
    operation, methods = question.signature.operation, question.method or (None,)
    marking = operation.marking
    aimed = list(askable(question, marking.aimed(operation, seed)))
    marked = [case for case in aimed if not marking.hard_kinds(case)]
    hard = [case for case in aimed if marking.hard_kinds(case) and not case.series]
    for method in methods if operation.cases.rounds else ():
        draws = Draws(question, method, seed)
        marked += draws.ordinary(max(FEWEST_PER_METHOD, count // len(methods))) + draws.larger()
        hard += draws.hard()
    coinciding, advisory = [], []
    for kind, cases in _by_kind(hard).items():
        if kind.name in question.graded:
            marked += cases[: PER_MARKED_KIND * len(methods)]
        elif kind is DUPLICATES:
            coinciding = _thinned(cases, COINCIDING * len(methods))
        else:
            advisory += cases[:PER_ADVISORY_KIND]
    if not marked:
        raise InputError(f"the keys of the question {question.name!r} leave it no ordinary input")
    return QuestionCases(question, _by_size(marked), _by_size(coinciding), advisory)


@dataclass(frozen=True)
class Draws:
    """The inputs of one method of a question that come from the families."""

    question: Question
    method: str | None
    seed: int

    def ordinary(self, count: int) -> list[Case]:
        """Real data goes from hundredths to thousands, and so do some of these."""
        small = self._drawn("small", self._families(CLOUDS, TABLES), SIZES, count)
        extents = cycle([None, None, None, 2500, None, None, None, None, 0.2])
        scaled = (_with_extent(case, extent) for case, extent in zip(small, extents, strict=False))
        varied = (_commoner(case) if turn % 2 else case for turn, case in enumerate(scaled))
        return list(islice(filter(_is_ordinary, askable(self.question, varied)), count))

    def larger(self) -> list[Case]:
        """One of each size, up to the question's limit."""
        sizes, clouds, found = [self.question.max_size], [families.normal, families.blobs], []
        while sizes[-1] / GROWTH > max(SIZES):
            sizes.append(round(sizes[-1] / GROWTH))
        for n in sizes:
            found += islice(filter(_is_ordinary, self._drawn(f"n{n}", clouds, [n], 2)), 1)
        return found

    def hard(self) -> list[Case]:
        """Each way of being hard comes in turn, so that the first few hold them all."""
        count = PER_MARKED_KIND
        coinciding = self._families([families.duplicates], [families.zeros_table])
        plain = list(islice(self._drawn("hard", [families.plane, families.line], [4, 5, 3, 6], count), 40))
        extreme = (each for case in filter(_is_ordinary, plain) for each in _extremes(case))
        return [
            *islice(self._drawn("coinciding", coinciding, SIZES, count), count),
            *islice(self._drawn("two", [families.plane], [2], 2), 2),
            *islice(askable(self.question, extreme), count),
            *plain,
        ]

    def _families(
        self, clouds: Iterable[families.Family], tables: Iterable[families.Family]
    ) -> list[families.Family]:
        """A function that takes a table gets as many tables that come from no cloud."""
        choice = self.question.signature.operation.choice
        if "dissimilarity" not in self.question.arguments or (
            choice and choice.needs_euclidean(str(self.method))
        ):
            return list(clouds)
        return [family for pair in zip(clouds, cycle(tables), strict=False) for family in pair]

    def _drawn(
        self, name: str, chosen: Iterable[families.Family], sizes: Iterable[int], wanted: int
    ) -> Iterator[Case]:
        operation, most = self.question.signature.operation, self.question.max_size
        turns = zip(range(MOST_DRAWS * wanted), cycle(chosen), cycle(sizes), strict=False)
        cases = (
            drawn(operation, self.method, f"{name}-{turn}", self.seed, family, min(n, most))
            for turn, family, n in turns
        )
        return askable(self.question, cases)


def _is_ordinary(case: Case) -> bool:
    return not case.operation.marking.hard_kinds(case)


def _commoner(case: Case) -> Case:
    return case.having(**{argument.name: argument.commoner(value) for argument, value in case.given()})


def _with_extent(case: Case, extent: float | None) -> Case:
    """About that extent, by a factor of one digit."""
    if extent is None or not case.extent:
        return case
    factor = extent / case.extent
    factor = round(factor, -math.floor(math.log10(factor)))
    return with_lengths(case, lambda lengths: lengths * factor)


def _extremes(case: Case) -> Iterator[Case]:
    yield replace(with_lengths(case, lambda lengths: lengths * 2.0**40), id=f"{case.id}-huge")
    yield replace(with_lengths(case, lambda lengths: lengths * 2.0**-40), id=f"{case.id}-tiny")
    yield replace(translated(case, 2.0**30), id=f"{case.id}-far")


def _by_kind(cases: list[Case]) -> dict[Kind, list[Case]]:
    """Only those that are hard in one way, so that a failure has one reason."""
    found: dict[Kind, list[Case]] = {}
    for case in cases:
        if len(kinds := case.operation.marking.hard_kinds(case)) == 1:
            found.setdefault(kinds[0], []).append(case)
    return found


def _by_size(cases: list[Case]) -> list[Case]:
    return sorted(cases, key=lambda case: case.size)


def _thinned(cases: list[Case], count: int) -> list[Case]:
    return cases if len(cases) <= count else [cases[at * len(cases) // count] for at in range(count)]


def askable(question: Question, cases: Iterable[Case]) -> Iterator[Case]:
    signature = question.signature
    for case in (_fitted(question, case) for case in cases):
        if is_in_domain(question, case) and case.is_valid and signature.pose(case):
            yield case


def _fitted(question: Question, case: Case) -> Case:
    """Bring a case into the question's domain where that keeps its point, instead of losing it."""
    if "weights" not in question.arguments:
        case = case.having(weights=None)
    if "points" not in case.arguments:
        return question.values.bounds.fitted(case)
    if question.metric or "metric" not in question.arguments:
        case = case.having(metric=None if question.metric == "euclidean" else question.metric)
    if columns := question.columns:
        case = with_coordinates(case, lambda rows: _with_columns(rows, columns))
    if question.metric:
        rng = generator(case.id, 0)
        case = with_coordinates(case, lambda rows: families.suited(rows, str(question.metric), rng))
    if not needs_euclidean(case.operation, case.method):
        case = _as_given(question, case)
    return question.calls.fitted(question.values.bounds.fitted(case))


def _as_given(question: Question, case: Case) -> Case:
    """The `values` of a function that takes a table are about that table."""
    is_bounded = "dissimilarity" in question.arguments and question.values.bounds != Values()
    if is_bounded and "points" not in question.arguments and case.is_valid and case.space:
        return case.having(points=None, metric=None, dissimilarity=case.space.table)
    return case


def _with_columns(rows: Floats, count: int) -> Floats:
    """The first columns, and then the last one again with its rows shifted."""
    more = [np.roll(rows[:, -1], shift + 1) for shift in range(count - rows.shape[1])]
    return np.column_stack([rows[:, :count], *more])
