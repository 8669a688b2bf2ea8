"""Answers that are right, but to another question: other weights, another distance, another method."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ...spec.core.wording import Sentence
from ...spec.kmeans import MEAN, NEAREST
from ...spec.methods import METHODS
from ..run.trial import Trial
from .evidence import Evidence, Rivals, Test, close, space_of

Length = Callable[[Any], Any]  # of differences, along the last axis

METHOD_NAMES = {
    "single": Sentence("it takes the least distance between the two classes: that is single linkage"),
    "complete": Sentence("it takes the largest distance between the two classes: that is complete linkage"),
    "average": Sentence("it takes the mean distance between the two classes: that is average linkage"),
    "weighted": Sentence("it averages the two rows without their sizes: that is WPGMA"),
    "centroid": Sentence("it takes the distance between the centers of gravity: that is centroid linkage"),
    "median": Sentence("it puts a merged center halfway, whatever the sizes: that is median linkage"),
    "ward": Sentence("it takes the rise in inertia: that is Ward's method"),
}
LENGTHS: list[tuple[Sentence, Length]] = [
    (Sentence("it uses the Euclidean distance, whatever the metric"), lambda d: np.sqrt((d**2).sum(axis=-1))),
    (Sentence("it uses the Manhattan distance"), lambda d: abs(d).sum(axis=-1)),
    (Sentence("it works on squared distances"), lambda d: (d**2).sum(axis=-1)),
    (
        Sentence("it takes the largest difference of coordinates for the distance"),
        lambda d: abs(d).max(axis=-1),
    ),
    (
        Sentence("it adds the differences of coordinates before taking their size"),
        lambda d: abs(d.sum(axis=-1)),
    ),
]


def rivals(evidence: Evidence) -> Rivals:
    accepted = evidence.examination.operation.names

    def asked(name: str, change: Callable[[Any], Any]) -> Test:
        def test(trial: Trial) -> Any:
            arguments = trial.call.arguments
            return evidence.accepts(trial, **{name: change(arguments[name])}) if name in arguments else False

        return test

    if "weights" in accepted:
        yield Sentence("it ignores the weights"), asked("weights", lambda weights: None)
        yield Sentence("it squares the weights"), asked("weights", np.square)
    for method in evidence.examination.operation.methods:
        if method != evidence.method:
            yield METHOD_NAMES[method], lambda trial, method=method: _as_method(evidence, trial, method)
    if "points" in accepted:
        yield from _other_distances(evidence)
    if "dissimilarity" in accepted:
        yield from _other_tables(evidence)
    if "radius" in accepted:
        yield Sentence("it compares squared distances with the unsquared radius"), asked("radius", np.sqrt)
        yield Sentence("it compares distances with the square of the radius"), asked("radius", np.square)
        for factor in (0.5, 2):
            mistake = Sentence("it uses {factor} times the radius", factor=factor)
            yield mistake, asked("radius", lambda radius, factor=factor: factor * radius)
    if evidence.operation in ("cut", "linkage_labels"):
        yield Sentence("it makes one merge too few"), lambda trial: _at_k(evidence, trial, lambda n, k: k + 1)
        yield (
            Sentence("it makes one merge too many"),
            lambda trial: _at_k(evidence, trial, lambda n, k: k - 1),
        )
        yield (
            Sentence("it makes k merges, not n − k"),
            lambda trial: _at_k(evidence, trial, lambda n, k: n - k),
        )


def _as_method(evidence: Evidence, trial: Trial, method: str) -> Any:
    arguments = trial.call.arguments
    if METHODS[method].uses_centers and ("metric" in arguments or "points" not in trial.case.arguments):
        return None
    if METHODS[method].uses_history or "weights" not in arguments:
        return evidence.accepts(trial, method=method, weights=None)
    return evidence.accepts(trial, method=method) or evidence.accepts(trial, method=method, weights=None)


def _at_k(evidence: Evidence, trial: Trial, change: Callable[[int, int], int]) -> Any:
    k = change(trial.case.size, trial.case.arguments["k"])
    return evidence.accepts(trial, k=k) if 1 <= k <= trial.case.size else None


def _other_distances(evidence: Evidence) -> Rivals:
    def under(length: Length, columns: slice | None = None) -> Test:
        def test(trial: Trial) -> Any:
            arguments, answer = trial.call.arguments, trial.reply.answer
            if "points" not in arguments:
                return False
            points = arguments["points"][:, columns or slice(None)]
            if not points.size:
                return None
            if evidence.operation in ("assign", "kmeans"):
                centers, labels = (
                    (arguments["centers"], answer) if evidence.operation == "assign" else answer[:2]
                )
                table = length(points[:, None] - np.array(centers, dtype=float)[:, columns or slice(None)])
                own = table[
                    np.arange(len(points)), np.subtract(labels, evidence.first_label(trial)).astype(int)
                ]
                if trial.breaks(MEAN) or not (own <= table.min(axis=1) * (1 + 1e-9)).all():
                    return False
                return evidence.operation == "assign" or trial.breaks(NEAREST) or None
            table = length(points[:, None] - points)
            return (
                close(answer, table) if evidence.operation == "distances" else evidence.on_table(trial, table)
            )

        return test

    if evidence.operation in ("centroids", "inertia"):
        return
    yield from ((mistake, under(length)) for mistake, length in LENGTHS)
    for mistake, columns in (
        (Sentence("it uses only the first column"), slice(1)),
        (Sentence("it uses only the first two columns"), slice(2)),
        (Sentence("it uses only the first three columns"), slice(3)),
        (Sentence("it leaves out the last column"), slice(-1)),
        (Sentence("it leaves out the first column"), slice(1, None)),
    ):
        yield (
            mistake,
            lambda trial, columns=columns: under(LENGTHS["metric" in trial.call.arguments][1], columns)(
                trial
            ),
        )


def _other_tables(evidence: Evidence) -> Rivals:
    def changed(change: Callable[[Any], Any], answer: Callable[[Any], Any] = lambda answer: answer) -> Test:
        return lambda trial: evidence.on_table(
            trial, change(space_of(trial).table), answer(trial.reply.answer)
        )

    if evidence.operation == "linkage":
        # The update applied to √d, squared, is the update of squares applied to d.
        if METHODS[evidence.method or ""].uses_centers:
            mistake = Sentence("it applies the update formula to unsquared distances, as R's ward.D does")
            if evidence.method != "ward":
                mistake = Sentence("it applies the update formula to unsquared distances")
            yield mistake, changed(np.sqrt)
        else:
            rooted = changed(np.square, lambda rows: np.array(rows, dtype=float) ** [1, 1, 2, 1])
            yield Sentence("it averages squared distances, and then takes the root"), rooted
    elif evidence.operation == "linkage_labels" and METHODS[evidence.method or ""].uses_centers:
        yield Sentence("it applies the update formula to unsquared distances"), changed(np.sqrt)
    yield (
        Sentence("it takes the rows of the table for points"),
        changed(lambda table: np.linalg.norm(table[:, None] - table, axis=2)),
    )
    yield Sentence("it cuts the distances to whole numbers"), changed(np.trunc)
    for decimals in range(7):
        mistake = Sentence(
            "it rounds the distances to {decimals} decimals before using them", decimals=decimals
        )
        yield mistake, changed(lambda table, decimals=decimals: np.round(table, decimals))
