"""How the steps of EM are marked and explained."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ....spec.beyond.gaussians import e_step, log_weights
from ....spec.core.wording import Sentence
from ...cases import Case
from ...run.trial import Trial
from ..core.marking import DEGENERATE, EXTREME, Kind, Marking, Shelf
from ..core.working import Working
from .arguments import mixture_of
from .cases import densities_vanish

READY_MADE = (
    Shelf("sklearn.mixture", "fit|fit_predict|predict_proba"),
    Shelf("mclust", "Mclust|[em]step|me", "r"),
)
VANISHING = Kind(
    EXTREME.name, Sentence("It goes wrong when a point is so far that all its densities round to 0.")
)


class StepMarking(Marking):
    def hard_kinds(self, case: Case) -> list[Kind]:
        """The textbook's formula, which has no logarithms, breaks where the densities vanish."""
        kinds = super().hard_kinds(case)
        if len(case.arguments["means"]) == 1 and DEGENERATE not in kinds:
            kinds.append(DEGENERATE)
        return kinds or ([VANISHING] if densities_vanish(case) else [])

    def guesses(self, case: Case) -> Iterator[Any]:
        yield np.tile(case.arguments["proportions"], (case.size, 1))
        yield mixture_of(case)

    def work(self, trial: Trial, document: Working) -> None:
        points, mixture, words = trial.case.arguments["points"], mixture_of(trial.case), document.words
        first, k = document.first_index, len(mixture.means)
        titles = [words("point"), *(words("component {j}", j=first + j) for j in range(k))]

        def show(table: Any) -> None:
            rows = zip(document.names or (), table, strict=False)
            document.grid(titles, ([name, *(words("{value}", value=x) for x in row)] for name, row in rows))

        document.paragraph("Each proportion, times the density of its component at each point.")
        show(np.exp(log_weights(points, mixture)))
        document.paragraph("The responsibilities: each row, divided by its sum.")
        show(e_step(points, mixture))
