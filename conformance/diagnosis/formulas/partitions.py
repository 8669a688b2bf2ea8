"""Other rules for the leader algorithm, the nearest center and the strong forms."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ....spec.core.wording import Sentence
from ...run.trial import Trial
from ..evidence import Evidence, Rivals, Test, close, same_classes, space_of


def other_leaders(evidence: Evidence) -> Rivals:
    def one_pass(
        choose: Callable[[Any], int], reach: Callable[[Any, int, Any], float], backwards: bool = False
    ) -> Test:
        def test(trial: Trial) -> bool | None:
            space, radius = space_of(trial), trial.case.arguments["radius"]
            labels = np.full(space.n, -1)
            for x in range(space.n)[:: -1 if backwards else 1]:
                classes = [
                    np.flatnonzero(labels == c)[:: -1 if backwards else 1] for c in range(labels.max() + 1)
                ]
                reaches = np.array([reach(space, x, members) for members in classes])
                if np.isclose(reaches, radius, rtol=1e-9, atol=0).any() or len(np.unique(reaches)) < len(
                    reaches
                ):
                    return None
                near = np.flatnonzero(reaches <= radius)
                labels[x] = near[choose(reaches[near])] if len(near) else len(classes)
            return same_classes(trial.reply.answer, labels)

        return test

    def to_leader(space: Any, x: int, members: Any) -> float:
        return space.distance(x, members[0])

    def to_mean(space: Any, x: int, members: Any) -> float:
        offset = space.data[x] - space.data[members].mean(axis=0)
        return float(np.linalg.norm(offset, 1 if space.metric.name == "manhattan" else 2))

    yield Sentence("an object joins the last leader within the radius"), one_pass(lambda near: -1, to_leader)
    yield Sentence("an object joins the farthest leader within the radius"), one_pass(np.argmax, to_leader)
    for choose in (lambda near: 0, np.argmin):
        any_member = one_pass(choose, lambda space, x, members: space.distance(x, members).min())
        newest = one_pass(choose, lambda space, x, members: space.distance(x, members[-1]))
        yield Sentence("it measures to any member of a class, not to its leader"), any_member
        yield Sentence("the newest member of a class replaces its leader"), newest
        yield Sentence("it moves each leader to the mean of its class"), one_pass(choose, to_mean)
        yield Sentence("it takes the objects in reverse order"), one_pass(choose, to_leader, backwards=True)
    yield Sentence("it compares an object with the latest leader only"), _latest_leader
    yield Sentence("it measures to any member of a class, not to its leader"), _first_member
    yield Sentence("it assigns in a second pass, so an object may join a later leader"), _second_pass


def _first_member(trial: Trial) -> bool | None:
    table, radius, labels = space_of(trial).table, trial.case.arguments["radius"], []
    for x, first in enumerate((table <= radius).argmax(axis=1)):
        labels.append(labels[first] if first < x else x)
    return None if np.isclose(table, radius).any() else same_classes(trial.reply.answer, labels)


def _second_pass(trial: Trial) -> bool | None:
    table, radius, leaders = space_of(trial).table, trial.case.arguments["radius"], [0]
    for x in range(1, len(table)):
        leaders += [x] if table[x, leaders].min() > radius else []
    if np.isclose(table, radius).any() or any(len(set(row)) < len(row) for row in table[:, leaders]):
        return None
    return same_classes(trial.reply.answer, table[:, leaders].argmin(axis=1))


def _latest_leader(trial: Trial) -> bool | None:
    table, radius, leaders = space_of(trial).table, trial.case.arguments["radius"], [0]
    for x in range(1, len(table)):
        leaders.append(leaders[-1] if table[x, leaders[-1]] <= radius else x)
    return None if np.isclose(table, radius).any() else same_classes(trial.reply.answer, leaders)


def other_choices(evidence: Evidence) -> Rivals:
    def best_by(score: Callable[[Any, Any], Any]) -> Test:
        def test(trial: Trial) -> Any:
            scores = score(trial.case.arguments["points"], trial.case.arguments["centers"])
            chosen = scores[np.arange(len(scores)), trial.reply.answer]
            return None if "metric" in trial.case.arguments else close(chosen, scores.max(axis=1))

        return test

    yield (
        Sentence("it takes the farthest center"),
        best_by(lambda x, c: np.linalg.norm(x[:, None] - c, axis=2)),
    )
    yield (
        Sentence("it takes the largest dot product, and forgets the centers' own lengths"),
        best_by(lambda x, c: x @ c.T),
    )
    yield (
        Sentence("it never considers the last center"),
        lambda t: evidence.accepts(t, centers=c[:-1]) if len(c := t.case.arguments["centers"]) > 1 else None,
    )


def other_forms(evidence: Evidence) -> Rivals:
    def from_runs(change: Callable[[Any], Any]) -> Test:
        return lambda t: (
            evidence.accepts(t, labelings=runs)
            if len(runs := change(t.case.arguments["labelings"]))
            else None
        )

    def by_share(share: Callable[[Any], Any]) -> Test:
        def test(trial: Trial) -> bool | None:
            together = share(
                np.mean([np.equal.outer(run, run) for run in trial.case.arguments["labelings"]], axis=0)
            )
            if ((together @ together) != together).any():
                return None  # it is no equivalence, and programs differ in how they make it one
            return same_classes(trial.reply.answer, together.argmax(axis=1))

        return test

    for mistake, change in (
        (Sentence("it uses only the first run"), lambda runs: runs[:1]),
        (Sentence("it uses only the last run"), lambda runs: runs[-1:]),
        (Sentence("it uses only the first two runs"), lambda runs: runs[:2]),
        (Sentence("it uses only the first and the last run"), lambda runs: runs[[0, -1]]),
        (Sentence("it leaves out the last run"), lambda runs: runs[:-1]),
        (Sentence("it leaves out the first run"), lambda runs: runs[1:]),
        (
            Sentence("it adds up an object's labels, and different labels may have one sum"),
            lambda runs: [runs.sum(0)],
        ),
        (Sentence("it forgets which run gave which label"), lambda runs: np.sort(runs, axis=0)),
        (
            Sentence("it joins the labels as text with no separator: 1, 11 and 11, 1 look alike"),
            lambda runs: [["".join(map(str, labels)) for labels in runs.T]],
        ),
    ):
        yield mistake, from_runs(change)
    yield (
        Sentence("it groups objects that share a class in some run, not in every run"),
        by_share(lambda s: s > 0),
    )
    for is_most in (lambda s: s > 0.5, lambda s: s >= 0.5):
        yield (
            Sentence("it groups objects that share a class in most runs, not in every run"),
            by_share(is_most),
        )
