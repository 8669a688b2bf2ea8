"""A failing trial, as the record keeps it."""

import contextlib
import shlex
from collections.abc import Sequence
from typing import Any

import numpy as np

from ...reports.record import Counterexample, Picture
from ...reports.summary import brief
from ...spec import Clause
from ...spec.core.answers import Malformed, read_centers, read_partition
from ...spec.core.wording import Group, Object
from ...spec.spanning_tree import read_edges
from ...spec.tree import read_tree
from .snippets import snippet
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
        name: "…" if case.recipe and np.size(value) > 100 else np.asarray(value).tolist()
        for name, value in trial.call.request.arguments.items()
    }
    replay = ["clusterspec", "replay", *target.words, case.id, *(["--seed", str(seed)] if seed else [])]
    return Counterexample(
        size=case.size,
        case=case.id,
        arguments=arguments,
        returned="" if trial.crashed else brief(trial.reply.answer),
        witness=str(part.witness),
        conventions=unusual_conventions(trial),
        snippet=snippet(target, [*before, trial]),
        replay=shlex.join(replay),
        picture=picture_of(trial, part.witness.facts) if case.size <= LARGEST_DRAWN else None,
    )


def unusual_conventions(trial: Trial) -> str:
    return ", ".join(
        f"{name} = {values[0]}" for name, values in trial.verdict.conventions.items() if values[0] != 0
    )


def picture_of(trial: Trial, facts: dict[str, Any]) -> Picture:
    arguments, answer, n = trial.case.arguments, trial.reply.answer, trial.case.size
    drawn = {name: arguments.get(name) for name in ("points", "merges", "labels", "centers")}
    with contextlib.suppress(Malformed):
        match trial.case.operation if trial.verdict.is_readable else None:
            case "linkage":
                drawn["merges"] = answer if read_tree(answer, n) else None
            case "spanning_tree":
                drawn["edges"] = read_edges(answer, n)[0]
            case "kmeans":
                drawn["centers"] = read_centers(answer[0], None, arguments["points"].shape[1])
                drawn["labels"] = read_partition(answer[1], n)
            case "centroids":
                drawn["centers"] = read_centers(answer, None, arguments["points"].shape[1])
            case "assign" | "leader" | "linkage_labels":
                drawn["labels"] = read_partition(answer, n)
    is_edge = trial.case.operation == "spanning_tree"
    return Picture.model_validate(
        {name: np.asarray(value).tolist() for name, value in drawn.items() if value is not None}
        | {
            "wrong_row": facts["step"] - 1 if "step" in facts else None,
            "wrong": _pair(facts, "a", "b") or _pair(facts, "x", "y"),
            "better": _pair(facts, "x", "y") if is_edge and "a" in facts else _pair(facts, "c", "d"),
        }
    )


def _pair(facts: dict[str, Any], *names: str) -> list[list[int]] | None:
    sides = [facts.get(name) for name in names]
    if not all(isinstance(side, Group | Object) for side in sides):
        return None
    return [np.atleast_1d(side).tolist() for side in sides]  # pyright: ignore
