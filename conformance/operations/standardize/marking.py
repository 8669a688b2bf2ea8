"""How standardizing is explained."""

import numpy as np

from ....spec.beyond.standardize import DIVISOR
from ...run.trial import Trial
from ..core.marking import Marking
from ..core.working import Working


class ScalingMarking(Marking):
    def work(self, trial: Trial, document: Working) -> None:
        points, words = trial.call.arguments["points"], document.words
        if trial.case.method == "z-score":
            is_sample = trial.verdict.conventions.get(DIVISOR.name, DIVISOR.choices)[0] == "n-1"
            titles = [words("mean"), words("standard deviation")]
            values = points.mean(axis=0), points.std(axis=0, ddof=int(is_sample))
        else:
            titles, values = ["min", "max"], (points.min(axis=0), points.max(axis=0))
        rows = (
            [str(column), *(words("{value}", value=value) for value in pair)]
            for column, pair in enumerate(np.transpose(values), start=document.first_index)
        )
        document.grid([words("column"), *titles], rows)
