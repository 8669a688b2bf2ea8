"""How DBSCAN is marked and explained."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from ....spec.beyond.dbscan import COMPARISON, COUNTS_ITSELF, NOISE
from ...cases import Case, families
from ...cases.suite import drawn
from ...run.trial import Trial
from ..core.marking import Marking
from ..core.operation import Operation
from ..core.working import Working, exercise_of, show_data


class DensityMarking(Marking):
    def aimed(self, operation: Operation, seed: int) -> Iterable[Case]:
        """A few points are mostly all noise, or one cluster, as a guess is. Half of these are core points."""
        yield from super().aimed(operation, seed)
        for turn in range(24):
            case = drawn(operation, None, f"lab-{turn}", seed, families.normal, 12)
            assert case.space
            to_second_neighbor = np.sort(case.space.table)[:, 2]
            yield case.having(radius=float(np.median(to_second_neighbor)), min_points=3)

    def guesses(self, case: Case) -> Iterator[Any]:
        yield np.full(case.size, NOISE)
        yield from super().guesses(case)

    def merit(self, trial: Trial) -> float:
        """Most clauses are met with no work, by calling every point noise or by making one cluster."""
        return float(not trial.verdict.failed)

    def work(self, trial: Trial, document: Working) -> None:
        """Under the conventions that the student's function follows."""
        exercise, words, arguments = exercise_of(trial, document), document.words, trial.call.arguments
        comparison, counts_itself = (
            trial.verdict.conventions.get(each.name, each.choices)[0] for each in (COMPARISON, COUNTS_ITSELF)
        )
        near = (np.less if comparison == "<" else np.less_equal)(exercise.space.table, arguments["radius"])
        np.fill_diagonal(near, counts_itself)
        is_core = near.sum(axis=1) >= arguments["min_points"]
        rows = []
        for name, neighbors, core in zip(exercise.names, near, is_core, strict=True):
            kind = words("border point") if (neighbors & is_core).any() else words("noise")
            rows.append(
                [name, exercise.group(np.flatnonzero(neighbors)), words("core point") if core else kind]
            )
        show_data(trial, document)
        document.grid([words("point"), words("neighbors"), ""], rows, worded=(0, 1, 2))
