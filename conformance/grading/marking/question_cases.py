"""The cases of a question: those that count for marks, and those that only give advice."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ....spec.core.arrays import Floats
from ...cases import Case, Tag, families, suite
from ...cases.case import SMALL
from ...cases.edits import with_coordinates
from ...cases.seeds import case_id, generator
from ...cases.suite import completed
from ...operations.core.registry import operations
from ..assignment import Assignment, Question

CASES_PER_SUBMISSION = 200
FEWEST_MARKED = 64
ADVISORY_PER_KIND = 8
LARGER_PER_SIZE = 4  # but one for a linkage, where they take most of the time
ROUNDS = 12  # suites that one seed may draw on


@dataclass(frozen=True)
class QuestionCases:
    """A question and its cases, the smallest first."""

    question: Question
    marked: list[Case]
    advisory: list[Case]


def question_cases(assignment: Assignment, seed: int) -> list[QuestionCases]:
    count = max(FEWEST_MARKED, math.ceil(CASES_PER_SUBMISSION / len(assignment.questions)))
    return [_cases_of(question, seed, count) for question in assignment.questions]


def is_marked(question: Question, case: Case) -> bool:
    return {*case.operation.marking.hard_kinds(case)} <= {*question.graded}


def is_in_domain(question: Question, case: Case) -> bool:
    columns = case.arguments["points"].shape[1] if "points" in case.arguments else None
    metric = case.arguments.get("metric", "euclidean")
    is_free = "points" not in case.arguments or (question.metric is None and "metric" in question.arguments)
    return (
        case.size <= question.max_size
        and case.arguments.get("k", 1) <= case.size
        and case.method in (question.method or (None,))
        and question.columns in (None, columns)
        and (is_free or metric == (question.metric or "euclidean"))
    )


def _cases_of(question: Question, seed: int, count: int) -> QuestionCases:
    """Whole suites are taken in turn, as each covers every family, and the last one is thinned evenly."""
    count = max(count, FEWEST_MARKED // 2 * len(question.method))
    is_drawn = question.signature.operation.cases.rounds > 0  # or else it has only its aimed cases
    small: list[Case] = []
    others: list[Case] = []
    advisory: list[Case] = []
    for round in range(ROUNDS):
        fresh, taken = [], Counter((case.method, case.size) for case in others)
        for case in _candidates(question, seed * ROUNDS + round):
            if case.series:
                (others if is_marked(question, case) else advisory).extend([case] * (round == 0))
            elif not is_marked(question, case):
                advisory += [case] * (case.size <= SMALL and round < 2)
            elif case.size <= SMALL or not is_drawn:
                fresh.append(case)
            elif taken[case.method, case.size] < (1 if question.method else LARGER_PER_SIZE):
                taken[case.method, case.size] += 1
                others.append(case)
        small += fresh if round == 0 else _thinned(fresh, count - len(small))
        if len(small) >= count or not is_drawn:
            break
    marked = sorted(small + others, key=lambda case: case.size)
    return QuestionCases(question, marked, _advisory(question, advisory))


def _advisory(question: Question, cases: list[Case]) -> list[Case]:
    """A few of each kind, each hard in one way only. The many starts come first, as a hang ends the rest."""
    chosen = [case for case in cases if case.series]
    by_kind: dict[str, list[Case]] = {}
    for case in sorted(cases, key=lambda case: case.size):
        kinds = [kind for kind in case.operation.marking.hard_kinds(case) if kind not in question.graded]
        if len(kinds) == 1 and not case.series:
            by_kind.setdefault(kinds[0], []).append(case)
    return chosen + [case for same in by_kind.values() for case in _thinned(same, ADVISORY_PER_KIND)]


def _thinned(cases: list[Case], count: int) -> list[Case]:
    return cases if len(cases) <= count else [cases[at * len(cases) // count] for at in range(count)]


def _candidates(question: Question, seed: int) -> Iterator[Case]:
    signature = question.signature
    for case in (*suite(question.signature.operation, seed), *_largest(question, seed)):
        # What Hypothesis draws changes with its version, and marks must not.
        if case.method in (question.method or (None,)) and Tag.EXPLORED not in case.tags:
            case = _fitted(question, case)
            if case.is_valid and is_in_domain(question, case) and signature.pose(case):
                yield case


def _largest(question: Question, seed: int) -> Iterator[Case]:
    """The suite's own larger cases need not come near the question's limit."""
    operation = operations()[question.operation]
    for method in (question.method or (None,)) if operation.cases.rounds else ():
        for at in range(LARGER_PER_SIZE):
            rng = generator(id := case_id(operation.name, method, f"largest-{at}"), seed)
            data = {"points": families.normal(rng, question.max_size)}
            yield Case(id, operation, completed(rng, operation, method, data))


def _fitted(question: Question, case: Case) -> Case:
    """Bring a case into the question's domain where that keeps its point, instead of losing it."""
    if "weights" not in question.arguments:
        case = case.having(weights=None)
    if "points" not in case.arguments:
        return case
    if question.metric or "metric" not in question.arguments:
        case = case.having(metric="manhattan" if question.metric == "manhattan" else None)
    if columns := question.columns:
        case = with_coordinates(case, lambda rows: _with_columns(rows, columns))
    return case


def _with_columns(rows: Floats, count: int) -> Floats:
    """The first columns, and then the same again with their rows shifted."""
    width = rows.shape[1]
    return np.column_stack([np.roll(rows[:, at % width], at // width) for at in range(count)])
