"""Answers that become right once the same slip is undone in each."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ...engines import vectorized
from ...spec.core.wording import Sentence
from ..run.trial import Trial
from .evidence import ENOUGH, Evidence, Rivals, Test, fitting_failures, highest_below

NUMERIC = (
    "distances",
    "shortest_paths",
    "subdominant",
    "cophenetic",
    "class_dissimilarity",
    "centroids",
    "inertia",
)
TABLES = NUMERIC[:4]


def slip(evidence: Evidence) -> Sentence | None:
    def is_cure(test: Test) -> bool:
        return (
            sum(not trial.only_loses_digits for trial in fitting_failures(test, evidence.everyday)) >= ENOUGH
        )

    return _decimals(evidence) or next((mistake for mistake, test in _slips(evidence) if is_cure(test)), None)


def _slips(evidence: Evidence) -> Rivals:
    yield Sentence("it returns nothing: a `return` is missing"), lambda trial: trial.reply.answer is None
    for mistake, repair in _layouts(evidence.operation):
        yield mistake, lambda trial, repair=repair: evidence.accepts(trial, repair(trial.reply.answer, trial))
    if evidence.operation in (*NUMERIC, "linkage", "spanning_tree"):
        yield from _values(evidence)


def _layouts(operation: str) -> list[tuple[Sentence, Callable[[Any, Trial], Any]]]:
    if operation in TABLES:
        return [
            (
                Sentence("it fills only one triangle of the table"),
                lambda table, _: np.add(table, np.transpose(table)),
            ),
            (Sentence("only the diagonal is wrong: it must be 0"), lambda table, _: _without_diagonal(table)),
            (
                Sentence("it returns a condensed table, not a square one"),
                lambda row, t: _square(row, t.case.size),
            ),
        ]
    from_one = Sentence("it numbers the objects from 1, not from 0")
    return {
        "linkage": [
            (from_one, lambda rows, _: np.subtract(rows, [1, 1, 0, 0])),
            (
                Sentence("the merges are right, but the column of sizes is not"),
                lambda rows, _: _with_sizes(rows),
            ),
            (
                Sentence(
                    "a merged class keeps the number of one of its parts, where row i must make class n + i"
                ),
                lambda rows, _: _with_sizes(_renumbered(rows)),
            ),
            (Sentence("its rows come in reverse order"), lambda rows, _: rows[::-1]),
            (Sentence("its merges are right, but they are not sorted by height"), _by_height),
            (Sentence("it stops one merge short of the whole set"), _last_merge_added),
        ],
        "spanning_tree": [(from_one, lambda edges, _: [[i - 1, j - 1, *rest] for i, j, *rest in edges])],
        "centroids": [
            (Sentence("its centers are in columns, not in rows"), lambda rows, _: np.transpose(rows))
        ],
        "inertia": [
            (Sentence("it swaps within and between"), lambda three, _: [three[1], three[0], three[2]])
        ],
        "kmeans": [
            (
                Sentence("it returns the labels before the centers"),
                lambda pair, _: [pair[1], pair[0], *pair[2:]],
            )
        ],
    }.get(operation, [])


def _without_diagonal(table: Any) -> Any:
    return np.where(np.eye(len(table)), 0, np.array(table, dtype=float))


def _square(condensed: Any, n: int) -> Any:
    table = np.zeros((n, n))
    table[np.triu_indices(n, 1)] = np.array(condensed, dtype=float).reshape(n * (n - 1) // 2)
    return table + table.T


def _with_sizes(rows: Any) -> Any:
    sizes = [1] * (len(rows) + 1)
    for a, b, *_ in rows:
        sizes.append(sizes[int(a)] + sizes[int(b)])
    return [[*row[:3], size] for row, size in zip(rows, sizes[len(rows) + 1 :], strict=True)]


def _renumbered(rows: Any) -> Any:
    """Read each id as the class that now holds that object."""
    classes, renumbered = np.arange(len(rows) + 1), []
    for new, (a, b, *rest) in enumerate(rows, start=len(rows) + 1):
        pair = classes[[int(a), int(b)]]
        renumbered.append([*pair, *rest])
        classes[np.isin(classes, pair)] = new
    return renumbered


def _by_height(rows: Any, trial: Trial) -> Any:
    """The same tree with its lowest merges first, and its classes numbered accordingly."""
    rows, n = np.array(rows, dtype=float), trial.case.size
    order = np.argsort(highest_below(rows), kind="stable")  # rounding may put a parent below its child
    numbers = np.concatenate([np.arange(n), n + np.argsort(order)])
    return np.column_stack([numbers[rows[order, :2].astype(int)], rows[order, 2:]])


def _last_merge_added(rows: Any, trial: Trial) -> Any:
    n, arguments = trial.case.size, trial.case.arguments
    left = sorted(set(range(2 * n - 2)) - {int(id) for row in rows for id in row[:2]})
    return [*rows, [*left, vectorized.linkage(**arguments)[-1, 2], n]]


def _map_values(trial: Trial, change: Callable[[Any], Any]) -> Any:
    """The answer, with its real values changed, and its indices kept."""
    answer = trial.reply.answer
    if trial.case.operation.name == "kmeans":
        return [change(np.array(answer[0], dtype=float)), *answer[1:]]
    values = np.array(answer, dtype=float)
    if trial.case.operation.name in NUMERIC:
        return change(values)
    values[:, 2] = change(values[:, 2])
    return values


def _got_and_due(evidence: Evidence) -> list[tuple[Any, Any]]:
    """What came back and what was due, according to the witnesses that are about values."""
    facts = [trial.verdict.witness.facts for trial in evidence.ordinary if trial.verdict.witness]
    pairs = [(np.ravel(f["got"]), np.ravel(f["required"])) for f in facts if "got" in f and "required" in f]
    return [
        (got, due) for got, due in pairs if got.dtype.kind == due.dtype.kind == "f" and got.shape == due.shape
    ]


def _noun(evidence: Evidence) -> Sentence:
    return {"linkage": Sentence("heights"), "kmeans": Sentence("centers")}.get(
        evidence.operation, Sentence("values")
    )


def _decimals(evidence: Evidence) -> Sentence | None:
    """Every value has at most so many decimals, and the wrong ones are off by no more than that explains."""
    pairs = _got_and_due(evidence)
    for decimals in (
        range(13) if pairs and evidence.operation in (*NUMERIC, "linkage", "spanning_tree", "kmeans") else ()
    ):
        error = max(abs(got - due).max() for got, due in pairs) * 10.0**decimals
        has_decimals = partial(_has_decimals, decimals=decimals)
        if error <= 1.000001 and len(fitting_failures(has_decimals, evidence.ordinary)) >= ENOUGH:
            return _rounding(_noun(evidence), decimals, is_rounded=error < 0.51)
    return None


def _values(evidence: Evidence) -> Rivals:
    def undone(change: Callable[[Any], Any]) -> Callable[[Trial], Any]:
        return lambda trial: evidence.accepts(trial, _map_values(trial, change))

    what, pairs = _noun(evidence), _got_and_due(evidence)
    yield Sentence("its {what} are squared: a square root is missing", what=what), undone(np.sqrt)
    yield Sentence("its {what} are the square roots of the right ones", what=what), undone(np.square)
    factor = float(np.median([got[0] / due[0] for got, due in pairs if due[0]] or [0]))
    if factor and abs(factor - 1) > 1e-3:
        yield (
            Sentence("its {what} are {factor} times the right ones", what=what, factor=factor),
            undone(lambda x: x / factor),
        )
    if evidence.operation == "linkage":
        yield Sentence("its heights are running sums"), undone(lambda heights: np.diff(heights, prepend=0))


def _rounding(what: Sentence, decimals: int, is_rounded: bool) -> Sentence:
    if not decimals:
        return Sentence("its {what} are cut to whole numbers, as in an array of integers", what=what)
    if is_rounded:
        return Sentence("its {what} are rounded to {decimals} decimals", what=what, decimals=decimals)
    return Sentence("its {what} are cut to {decimals} decimals", what=what, decimals=decimals)


def _has_decimals(trial: Trial, decimals: int) -> bool:
    seen = []
    _map_values(trial, lambda values: seen.append(values * 10.0**decimals) or values)
    return bool((abs(seen[0] - np.rint(seen[0])) <= 1e-15 * abs(seen[0])).all())
