"""Other formulas for centers and inertia, the course's printed ones among them."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ....spec.core.wording import Sentence
from ....spec.inertia import BETWEEN, IDENTITY, TOTAL, WITHIN
from ...run.trial import Trial
from ..evidence import Evidence, Rivals, Test, close, only_breaks, space_of

Formula = Callable[[Any, Any], Any]  # from a class's points and their weights


UNDIVIDED_CENTER = Sentence(
    "it takes Σ P(x)·x as printed, without dividing by the class's weight (erratum E1)"
)
CENTERS: list[tuple[Sentence, Formula]] = [
    (UNDIVIDED_CENTER, lambda x, p: p @ x),
    (Sentence("it takes the median of each class, not its mean"), lambda x, p: np.median(x, axis=0)),
    (Sentence("it sums the points of a class without dividing"), lambda x, p: x.sum(axis=0)),
    (
        Sentence("it divides the weighted sum by the class's size, not its weight"),
        lambda x, p: p @ x / len(x),
    ),
    (Sentence("it divides by one more than the class's size"), lambda x, p: x.sum(axis=0) / (len(x) + 1)),
    (
        Sentence("it takes the middle of each class's range, not its mean"),
        lambda x, p: (x.min(0) + x.max(0)) / 2,
    ),
    (Sentence("it averages all the coordinates together"), lambda x, p: np.full(x.shape[1], x.mean())),
    (Sentence("it ignores the weights"), lambda x, p: x.mean(axis=0)),
]


def per_class(trial: Trial, labels: Any, formula: Formula) -> Any:
    space = space_of(trial)
    return np.array([formula(space.data[labels == c], space.weights[labels == c]) for c in np.unique(labels)])


def other_centers(evidence: Evidence) -> Rivals:
    for mistake, formula in CENTERS:
        yield mistake, lambda t, f=formula: close(t.reply.answer, per_class(t, t.case.arguments["labels"], f))

    def by_appearance(trial: Trial) -> Any:
        order = np.argsort(np.unique(trial.case.arguments["labels"], return_index=True)[1])
        return evidence.accepts(trial, np.array(trial.reply.answer)[np.argsort(order)])

    yield Sentence("its rows follow the order in which classes appear, not their labels"), by_appearance


def other_inertias(evidence: Evidence) -> Rivals:
    def spread(x: Any, p: Any, power: int = 2, around: Any = None) -> float:
        return p @ np.linalg.norm(x - (p @ x / p.sum() if around is None else around), axis=1) ** power

    def entry(index: int, value: Callable[[Any, Any, Any], float]) -> Test:
        """`value` takes a class's points and weights, and the overall center. The classes add up."""

        def test(trial: Trial) -> bool | None:
            space, (clause, got) = space_of(trial), ((WITHIN, BETWEEN)[index], trial.reply.answer[index])
            overall = space.weights @ space.data
            total = per_class(trial, trial.case.arguments["labels"], lambda x, p: value(x, p, overall)).sum()
            fits = any(
                abs(got - scale * total) <= 1e-6 * abs(got) + 1e-12
                for scale in (1, space.n, space.n**2, 1 / space.n)
            )
            return fits and (trial.breaks(clause) or None)

        return test

    def gap(x: Any, p: Any, overall: Any) -> float:
        return float(np.linalg.norm(p @ x / p.sum() - overall))

    yield (
        Sentence("it sums unsquared distances, as the slides' tables do (erratum E9)"),
        entry(0, lambda x, p, g: spread(x, p, 1)),
    )
    yield (
        Sentence("its between follows the printed formula, with the norm unsquared (erratum E2)"),
        entry(1, lambda x, p, g: p.sum() * gap(x, p, g)),
    )
    yield (
        Sentence("its within follows the printed formula, which weights each class twice (erratum E3)"),
        entry(0, lambda x, p, g: p.sum() * spread(x, p)),
    )
    yield (
        Sentence("its within adds the classes' variances without their weights"),
        entry(0, lambda x, p, g: spread(x, p) / p.sum()),
    )
    yield (
        Sentence("its between leaves out the weights of the classes"),
        entry(1, lambda x, p, g: gap(x, p, g) ** 2),
    )
    yield (
        Sentence("it divides by n − 1, not by n"),
        lambda t: evidence.accepts(t, np.multiply(t.reply.answer, 1 - 1 / t.case.size)),
    )
    for mistake, clause in (
        (Sentence("only its within-class inertia is wrong"), WITHIN),
        (Sentence("only its between-class inertia is wrong"), BETWEEN),
        (Sentence("only its total inertia is wrong"), TOTAL),
    ):
        yield (
            mistake,
            lambda t, clause=clause: only_breaks(t, clause, IDENTITY),
        )
