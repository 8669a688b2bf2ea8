"""Hierarchies that follow another rule, the course's printed ones among them."""

from collections.abc import Callable
from dataclasses import replace
from itertools import combinations
from typing import Any

import numpy as np

from ...spec.class_dissimilarity import class_length
from ...spec.core.arrays import Integers
from ...spec.core.space import Space
from ...spec.core.stage import Stage
from ...spec.core.tolerance import FLOAT64
from ...spec.core.wording import Sentence
from ...spec.indirect import global_average
from ...spec.linkage import CLOSEST_PAIR
from ...spec.methods import METHODS, Method, Triangle
from ...spec.tree import read_tree
from ..run.trial import Trial
from .evidence import Evidence, Rivals, close, inverts, is_untied, same_classes, space_of
from .formulas.gravity import UNDIVIDED_CENTER

Rule = Callable[[Space, Integers, Integers], float]
SIMULATED_UP_TO = 10


def _gap(space: Space, a: Integers, b: Integers) -> float:
    return class_length(space, METHODS["centroid"], a, b)


def _masses(space: Space, a: Integers, b: Integers) -> tuple[float, float]:
    return space.weights[a].sum(), space.weights[b].sum()


def _printed_ward(space: Space, a: Integers, b: Integers) -> float:
    pa, pb = _masses(space, a, b)
    return pa * pb / (pa + pb) * _gap(space, a, b)


def _undivided_gap(space: Space, a: Integers, b: Integers) -> float:
    return float(np.linalg.norm(space.weights[a] @ space.data[a] - space.weights[b] @ space.data[b]))


def _merged_inertia(space: Space, a: Integers, b: Integers) -> float:
    both = np.concatenate([a, b])
    return (
        space.weights[both] @ space.between(both, both) ** 2 @ space.weights[both] / space.weights[both].sum()
    )


def _merged_mean(space: Space, a: Integers, b: Integers) -> float:
    both = np.concatenate([a, b])
    return space.between(both, both).sum() / (len(both) * (len(both) - 1))


RULES: list[tuple[Sentence, Rule]] = [
    (Sentence("it follows Ward's formula as printed, with the norm unsquared (erratum E4)"), _printed_ward),
    (UNDIVIDED_CENTER, _undivided_gap),
    (UNDIVIDED_CENTER, lambda s, a, b: _undivided_gap(s, a, b) ** 2 / (1 / np.array(_masses(s, a, b))).sum()),
    (Sentence("it takes the inertia of the merged class, and not the rise in inertia"), _merged_inertia),
    (
        Sentence("it sums the distances between the classes without dividing"),
        lambda s, a, b: s.between(a, b).sum(),
    ),
    (
        Sentence("it divides the sum of distances by the sum of the sizes, not their product"),
        lambda s, a, b: s.between(a, b).sum() / (len(a) + len(b)),
    ),
    (Sentence("it averages over all pairs of the merged class, not only those across"), _merged_mean),
    (
        Sentence("it takes the diameter of the merged class, with the pairs inside each part"),
        lambda s, a, b: s.between(np.append(a, b), np.append(a, b)).max(),
    ),
    (
        Sentence("it takes the median of the distances, not their mean"),
        lambda s, a, b: np.median(s.between(a, b)),
    ),
    (
        Sentence("it multiplies by the two weights without dividing by their sum"),
        lambda s, a, b: float(np.prod(_masses(s, a, b))) * _gap(s, a, b) ** 2,
    ),
    (
        Sentence("it measures a class by its first object alone: the merged row is never updated"),
        lambda s, a, b: float(s.distance(a.min(), b.min())),
    ),
]


def rivals(evidence: Evidence) -> Rivals:
    if evidence.method is None:
        return
    method = METHODS[evidence.method]
    if evidence.operation == "class_dissimilarity":
        yield from ((mistake, _gives_value(evidence, rule)) for mistake, rule in RULES)
        return
    yield Sentence("it merges the farthest pair, not the closest"), lambda t: _updates(t, method, np.argmax)
    if method.name in ("average", "ward", "centroid"):
        for early in (lambda t: t._replace(a=t.a + t.b), lambda t: t._replace(b=t.a + t.b)):
            hasty = replace(method, update=lambda t, early=early: method.update(early(t)))
            mistake = Sentence("it updates the size of the merged class before using the old one")
            yield mistake, lambda trial, hasty=hasty: _updates(trial, hasty, np.argmin)
    if method.name == "ward":
        sizeless = replace(method, update=lambda t: method.update(Triangle(t.ac, t.bc, t.ab, 1, 1, 1)))
        yield (
            Sentence("it never updates the sizes of the classes"),
            lambda t: _updates(t, sizeless, np.argmin),
        )
    for mistake, rule in RULES:
        yield mistake, lambda t, rule=rule: _follows(t, lambda space, labels, a, b: rule(space, a, b))
    yield (
        Sentence("it minimizes the global average criterion, which is not average linkage (erratum E7)"),
        lambda t: _follows(
            t,
            lambda s, labels, a, b: global_average(s, np.where(np.isin(range(s.n), a), labels[b[0]], labels)),
        ),
    )
    if evidence.operation == "linkage":
        yield from _right_pairs(evidence)


def _gives_value(evidence: Evidence, rule: Rule) -> Callable[[Trial], Any]:
    """The rule's value or its root, times a constant that may involve n."""

    def test(trial: Trial) -> bool:
        space, arguments = space_of(trial), trial.case.arguments
        value = rule(space, np.array(arguments["a"]), np.array(arguments["b"]))
        scaled = value * np.array([1, 0.5, space.n, space.n / 2, 2 * space.n, space.n**2])
        return any(close(trial.reply.answer, each) for each in [*scaled, *np.sqrt(scaled)])

    return test


def _is_fit(trial: Trial) -> bool:
    """Small and free of ties, and wrong in its choices if at all: heights alone would say nothing."""
    is_wrong_otherwise = (
        trial.verdict.failed and trial.case.operation.name == "linkage" and not trial.breaks(CLOSEST_PAIR)
    )
    return trial.case.size <= SIMULATED_UP_TO and is_untied(trial) and not is_wrong_otherwise


def _agrees(trial: Trial, stages: list[Integers]) -> bool:
    """`stages` holds the labels at n classes, then n − 1, and so on."""
    n, answer = trial.case.size, trial.reply.answer
    if trial.case.operation.name == "linkage_labels":
        return same_classes(answer, stages[n - trial.case.arguments["k"]])
    tree = read_tree(answer, n)
    return all(same_classes(tree.labels(n - done), labels) for done, labels in enumerate(stages))


def _follows(trial: Trial, cost: Callable[[Space, Integers, Integers, Integers], float]) -> bool | None:
    if not _is_fit(trial):
        return None
    space, stages = space_of(trial), [np.arange(trial.case.size)]
    for _ in range(space.n - 1):
        labels = stages[-1]
        classes = [np.flatnonzero(labels == label) for label in np.unique(labels)]
        a, b = min(combinations(classes, 2), key=lambda pair: cost(space, labels, *pair))
        stages.append(np.where(labels == labels[b[0]], labels[a[0]], labels))
    return _agrees(trial, stages)


def _updates(trial: Trial, method: Method, choose: Callable[[Any], Any]) -> bool | None:
    """Run a rule of update, whose first class is the one with the first object, or the older one."""
    if trial.case.size > SIMULATED_UP_TO or not is_untied(trial):
        return None
    for by_age in (False, True):
        space = space_of(trial)
        stage, stages, ages, heights = (
            Stage(space, method, FLOAT64),
            [np.arange(space.n)],
            list(range(space.n)),
            [],
        )
        for age in range(space.n, 2 * space.n - 1):
            pairs = np.argwhere(np.triu(np.isfinite(stage.table), 1))
            a, b = sorted(
                pairs[choose(stage.table[tuple(pairs.T)])], key=lambda slot: ages[slot] if by_age else slot
            )
            heights.append(stage.table[a, b])
            stage.merge(a, b)
            stages.append(np.where(stages[-1] == b, a, stages[-1]))
            ages[a] = age
        if _agrees(trial, stages) and (
            trial.case.operation.name != "linkage" or _in_proportion(trial, np.array(heights))
        ):
            return True
    return False


def _in_proportion(trial: Trial, lengths: Any) -> bool:
    heights = np.array(trial.reply.answer, dtype=float)[:, 2]
    return any(close(heights / heights[0], (lengths / lengths[0]) ** power) for power in (1, 2))


def _right_pairs(evidence: Evidence) -> Rivals:
    def heights_by(method: Method) -> Callable[[Trial], Any]:
        def test(trial: Trial) -> Any:
            space, tree = space_of(trial), read_tree(trial.reply.answer)
            lengths = [
                class_length(space, method, *(np.array(tree.members(c)) for c in pair))
                for pair in tree.children
            ]
            return not trial.breaks(CLOSEST_PAIR) and close(tree.heights, lengths)

        return test

    for name, method in METHODS.items():
        if not method.uses_history:
            mistake = Sentence(
                "it merges the right pairs, but reports the heights of {method} linkage", method=name
            )
            yield mistake, heights_by(method)
    if METHODS[evidence.method or ""].may_invert:
        yield (
            Sentence("it forces the heights to rise, where this method may rightly invert"),
            lambda t: (
                (np.diff(np.array(t.reply.answer)[:, 2]) >= 0).all()
                and (not t.verdict.failed or inverts(t.case))
            ),
        )
