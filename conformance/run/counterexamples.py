"""A failing trial, as the record keeps it."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ...reports.figures.heights import on_reported_scale, true_heights
from ...reports.record import Counterexample, Picture
from ...reports.summary import brief
from ...spec import Clause
from ...spec.core.witness import Witness
from ..protocol import shell
from ..protocol.worker import plain
from .snippets import is_unprintable, snippet
from .targets import Target
from .trial import Trial

LARGEST_DRAWN = 60


def counterexample(
    target: Target, trial: Trial, clause: Clause, seed: int, before: Sequence[Trial]
) -> Counterexample:
    part = trial.part(clause)
    assert part is not None and part.witness
    case = trial.case
    arguments = {
        name: "…" if is_unprintable(case) and np.size(value) > 100 else np.asarray(value).tolist()
        for name, value in trial.call.request.arguments.items()
    }
    replay = ["clusterspec", "replay", *target.words, case.id, *(["--seed", str(seed)] if seed else [])]
    return Counterexample(
        size=case.size,
        case=case.id,
        arguments=arguments,
        returned="" if trial.crashed else brief(trial.reply.answer),
        witness=str(on_reported_scale(trial.verdict, part.witness, case.size)),
        conventions=unusual_conventions(trial),
        snippet=snippet(target, [*before, trial], seed),
        replay=shell.join(replay),
        picture=picture_of(trial, part.witness) if case.size <= LARGEST_DRAWN else None,
    )


def unusual_conventions(trial: Trial) -> str:
    """A 0, as for the first label or a ridge, goes without saying. A False does not."""
    followed = {name: values[0] for name, values in trial.verdict.conventions.items()}
    return ", ".join(f"{name} = {value}" for name, value in followed.items() if value or value is False)


def picture_of(trial: Trial, witness: Witness) -> Picture:
    drawn: dict[str, Any] = {}
    for argument, value in trial.case.given():
        drawn |= argument.drawn(value, trial.case)
    if trial.verdict.is_readable:
        drawn |= trial.case.operation.answer.drawn(trial.answer)
    lone_point = None if witness.point is None else ([witness.point], [witness.point])
    drawn |= {"wrong": witness.wrong or lone_point, "better": witness.better}
    drawn |= true_heights(trial.verdict, witness, trial.case.size)
    drawn["wrong_row"] = witness.step - 1 if witness.step else None
    return Picture.model_validate({name: plain(value) for name, value in drawn.items()})
