"""Answers that become right once the same slip is undone in each. These follow from an answer's shape."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ...spec.core.arrays import Floats
from ...spec.core.wording import Sentence
from ..operations import AnswerShape, Operation, answers
from ..operations.core.mistakes import Diagnosis, Pattern, Seen, Slip
from .evidence import ENOUGH, Evidence

MOST_DECIMALS = 12


def slips(operation: Operation, seen: list[Seen]) -> Iterator[Pattern]:
    shape = operation.answer
    if isinstance(shape, answers.Table):
        yield Slip(Sentence("it fills only one triangle of the table"), _mirrored)
        yield Slip(Sentence("only its diagonal is wrong: it must be 0"), _without_diagonal)
    if isinstance(shape, answers.Numbers):
        yield Slip(Sentence("its rows and columns are swapped"), lambda raw: np.transpose(raw))
    if isinstance(shape, answers.Merges | answers.Edges):
        yield Slip(Sentence("it numbers the points from 1, not from 0"), _from_zero)
    if isinstance(shape, answers.Numbers | answers.Merges | answers.Edges):
        for sentence, change in _changes_of_value(_noun(shape), _got_and_due(seen)):
            yield Slip(sentence, _undone(shape, change), kind="definition")


def _mirrored(answer: Floats) -> Floats:
    is_triangle = not (np.triu(answer).any() and np.tril(answer).any())
    return answer + answer.T if is_triangle else answer


def _without_diagonal(raw: Any) -> Floats:
    return np.where(np.eye(len(raw)), 0, np.array(raw, dtype=float))


def _from_zero(raw: Any) -> Any:
    return [[a - 1, b - 1, *rest] for a, b, *rest in raw]


def _noun(shape: AnswerShape) -> Sentence:
    return Sentence("heights") if isinstance(shape, answers.Merges) else Sentence("values")


def _undone(shape: AnswerShape, change: Callable[[Floats], Floats]) -> Callable[[Floats], Floats]:
    def repair(answer: Floats) -> Floats:
        if isinstance(shape, answers.Numbers):
            return change(answer)
        return np.column_stack([answer[:, :2], change(answer[:, 2:3]), answer[:, 3:]])

    return repair


def _changes_of_value(
    what: Sentence, pairs: list[tuple[Floats, Floats]]
) -> Iterator[tuple[Sentence, Callable[[Floats], Floats]]]:
    """A constant is read from one wrong value, and then has to suit all the others."""
    yield Sentence("its {what} are squared: a square root is missing", what=what), np.sqrt
    yield Sentence("its {what} are the square roots of the right ones", what=what), np.square
    for got, due in pairs[:1]:
        largest = abs(due).argmax()
        factor, shift = (float(f"{x[largest]:.12g}") for x in (got / due, got - due))
        if factor and np.isfinite(factor):
            said = Sentence("its {what} are {factor} times the right ones", what=what, factor=factor)
            yield said, lambda values, factor=factor: values / factor
        shift = float(f"{shift:.4g}")
        said = Sentence("its {what} are the right ones plus {shift}", what=what, shift=shift)
        yield said, lambda values, shift=shift: np.where(values == 0, 0, values - shift)


def _got_and_due(answers: list[Seen]) -> list[tuple[Floats, Floats]]:
    """What came back and what was due, according to the witnesses that are about real values."""
    witnesses = [seen.verdict.witness for seen in answers if seen.verdict.is_readable]
    pairs = [(np.ravel(each.got), np.ravel(each.required)) for each in witnesses if each]
    return [(a, b) for a, b in pairs if a.dtype.kind == b.dtype.kind == "f" and a.shape == b.shape]


def rounding(evidence: Evidence) -> Diagnosis | None:
    """Every value has at most so many decimals, and the wrong ones are off by no more than that explains."""
    shape, seen = evidence.operation.answer, [evidence.seen(trial) for trial in evidence.ordinary]
    pairs = _got_and_due(seen)
    if len(pairs) < ENOUGH or not all(each.verdict.is_readable for each in seen):
        return None
    reals = np.concatenate([shape.reals(each.answer) for each in seen])
    counts = (count for count in range(MOST_DECIMALS + 1) if _has_decimals(reals, count))
    if not reals.any() or (decimals := next(counts, None)) is None:
        return None
    error = max(abs(got - due).max() for got, due in pairs) * 10.0**decimals
    if error > 1.000001:
        return None
    wrong = [evidence.seen(trial) for trial in evidence.wrong if not trial.case.is_offset]
    kind = "presentation" if len(_got_and_due(wrong)) == len(wrong) else "definition"
    return Diagnosis(_rounded(_noun(shape), decimals, is_cut=error > 0.51), kind, decimals=decimals)


def _has_decimals(values: Floats, count: int) -> bool:
    shifted = values * 10.0**count
    return bool((abs(shifted - np.rint(shifted)) <= 1e-15 * abs(shifted)).all())


def _rounded(what: Sentence, decimals: int, is_cut: bool) -> Sentence:
    if not decimals:
        return Sentence("its {what} are whole numbers, as in an array of integers", what=what)
    if is_cut:
        return Sentence("its {what} are cut to {decimals} decimals", what=what, decimals=decimals)
    return Sentence("its {what} are rounded to {decimals} decimals", what=what, decimals=decimals)


def other_convention(answers: list[Seen]) -> Diagnosis | None:
    """Each answer is right by itself, once it is free to choose its conventions."""
    wrong = [seen for seen in answers if not all(clause.is_precision for clause in seen.broken)]
    if len(wrong) < ENOUGH:
        return None
    if all(seen.judged() for seen in wrong) and _disagree(answers):
        return Diagnosis(Sentence("each answer is right by itself, but they do not follow one convention"))
    for name in wrong[0].declared.keys() & wrong[0].verdict.conventions.keys():
        others = {key: value for key, value in wrong[0].declared.items() if key != name}
        if all(each.case.operation.judge(each.raw, each.case.arguments, others).verdict for each in wrong):
            said = Sentence("its answers are right, but not with the `{name}` that it declares", name=name)
            return Diagnosis(said, "presentation")
    return None


def _disagree(answers: list[Seen]) -> bool:
    """No choice of some convention suits them all."""
    common: dict[str, set[object]] = {}
    for seen in answers:
        for name, choices in seen.judged().conventions.items():
            common[name] = common.get(name, {*choices}) & {*choices}
    return not all(common.values())
