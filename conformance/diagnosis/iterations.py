"""Mistakes of k-means: in its update, its stopping test, its starts, or what it reports."""

from itertools import chain
from typing import Any

import numpy as np

from ...engines import naive
from ...spec import kmeans
from ...spec.core.wording import Sentence
from ...spec.lloyd import LLOYD_PATH
from ..cases import Case
from ..operations.kmeans.iterations import cluster_sizes, empties_a_cluster
from ..run.findings import findings
from ..run.trial import Trial
from .evidence import ENOUGH, Evidence, Rivals, close, only_breaks, same_classes, space_of
from .formulas.gravity import CENTERS, per_class


def rivals(evidence: Evidence) -> Rivals:
    if evidence.operation != "kmeans":
        return
    yield from _reported_inertia(evidence)
    for mistake, formula in CENTERS:
        yield (
            mistake,
            lambda t, f=formula: close(
                _centers(t)[np.unique(_labels(evidence, t))], per_class(t, _labels(evidence, t), f)
            ),
        )
    yield (
        Sentence("it moves each center to one of the points, not to the mean"),
        lambda t: (
            all(
                center in t.case.arguments["points"].tolist()
                for center in _centers(t)[np.unique(_labels(evidence, t))].tolist()
            )
            and (t.breaks(kmeans.MEAN) or None)
        ),
    )
    yield Sentence("it ignores the starting centers"), lambda t: _ignores_starts(evidence, t)
    yield from _early_stops(evidence)
    yield (
        Sentence("its classes and centers are right, but its labels do not follow the order of the centers"),
        lambda t: None if t.verdict else _is_renumbered(evidence, t),
    )
    yield (
        Sentence("its centers are right, but its labels come from another iteration or another run"),
        lambda t: None if t.verdict else t.breaks(kmeans.NEAREST) and _centers_settle(evidence, t),
    )


def _is_renumbered(evidence: Evidence, trial: Trial) -> bool | None:
    points, centers = trial.case.arguments["points"], _centers(trial)
    if not trial.breaks(kmeans.NEAREST):
        return False
    if _is_tied(points, centers):
        return None
    return same_classes(trial.reply.answer[1], naive.assign(points, centers)) and _centers_settle(
        evidence, trial
    )


def _centers_settle(evidence: Evidence, trial: Trial) -> bool:
    """With each point at its nearest center, the answer would be a fixed point."""
    labels = naive.assign(trial.case.arguments["points"], _centers(trial))
    is_tied = _is_tied(trial.case.arguments["points"], _centers(trial))
    return is_tied or bool(evidence.accepts(trial, (_centers(trial), labels), centers=None))


def _centers(trial: Trial) -> Any:
    return np.array(trial.reply.answer[0], dtype=float).reshape(-1, trial.case.arguments["points"].shape[1])


def _labels(evidence: Evidence, trial: Trial) -> Any:
    return np.array(trial.reply.answer[1], dtype=int) - evidence.first_label(trial)


def _reported_inertia(evidence: Evidence) -> Rivals:
    def is_sum(trial: Trial, power: int, is_weighted: bool = True, outer: float = 1) -> bool | None:
        space = space_of(trial)
        distances = np.linalg.norm(space.data - _centers(trial)[_labels(evidence, trial)], axis=1) ** power
        mean = space.weights @ distances if is_weighted else distances.mean()
        fits = (
            abs(trial.reply.answer[2] - (scale * mean) ** outer) <= 1e-6 * mean**outer + 1e-7
            for scale in (1, space.n)
        )
        return any(fits) and only_breaks(trial, kmeans.INERTIA)

    yield Sentence("it leaves the weights out of the inertia"), lambda t: is_sum(t, 2, is_weighted=False)
    yield Sentence("its inertia sums unsquared distances (erratum E9)"), lambda t: is_sum(t, 1)
    yield Sentence("it reports the square root of the inertia"), lambda t: is_sum(t, 2, outer=0.5)


def _ignores_starts(evidence: Evidence, trial: Trial) -> bool | None:
    if not trial.breaks(LLOYD_PATH):
        return False if only_breaks(trial, kmeans.DESCENT) is False else None
    if trial not in evidence.sample([t for t in evidence.ordinary if t.breaks(LLOYD_PATH)], 6):
        return None
    shifted = evidence.attempt(trial.case.having(centers=trial.case.arguments["centers"][::-1] + 1))
    return shifted is not None and shifted.reply.answer == trial.reply.answer


def _is_traceable(evidence: Evidence, trial: Trial) -> bool:
    """Its classes or centers are wrong, and we can tell which way Lloyd's iteration went from its starts."""
    if only_breaks(trial, kmeans.INERTIA) is not False or "centers" not in trial.case.arguments:
        return False
    if not trial.verdict.is_readable or empties_a_cluster(trial.case):
        return False
    return not meets_a_tie(trial.case) or _stopped_at(evidence, trial) is not None


def _stopped_at(evidence: Evidence, trial: Trial) -> int | None:
    """The iteration at which both halves of the answer were current, if there is one."""
    arguments = trial.case.arguments
    steps = list(naive.lloyd_iterations(arguments["points"], arguments["centers"], arguments.get("weights")))
    for done, centers in enumerate([arguments["centers"], *(centers for _, centers in steps)]):
        labelings = [labels for labels, _ in steps[max(0, done - 1) : done + 1]]
        if close(_centers(trial), centers) and any(
            np.array_equal(_labels(evidence, trial), x) for x in labelings
        ):
            return done
    return None


def rare_stops(evidence: Evidence) -> Sentence | None:
    """For an iteration that is seldom cut short on ordinary inputs, or never."""
    if evidence.operation != "kmeans" or sum(trial.verdict.failed for trial in evidence.ordinary) >= 8:
        return None
    traced = [trial for trial in evidence.failed if _is_traceable(evidence, trial)]
    if len(traced) < 2 or any(_stopped_at(evidence, trial) is None for trial in traced):
        return None
    if len(traced) >= ENOUGH and all(trial.case.is_tiny for trial in traced):
        return Sentence(
            "it stops before the centers settle on small coordinates: its threshold is a constant"
        )
    return Sentence("it stops before the centers settle")


def _early_stops(evidence: Evidence) -> Rivals:
    stops: dict[Trial, int] = {}

    def on_the_way(trial: Trial) -> bool | None:
        if not _is_traceable(evidence, trial):
            return None
        if (done := _stopped_at(evidence, trial)) is not None:
            stops[trial] = done
        return done is not None

    if evidence.all_satisfy(on_the_way):
        if all(not trial.case.arguments["centers"].any() for trial in stops):
            mistake = Sentence(
                "it stops at once when it starts at the origin: its previous centers begin as zeros"
            )
        elif len(set(stops.values())) == 1 and (count := min(stops.values())) and _is_cap(evidence, count):
            mistake = Sentence("it stops before the centers settle, at iteration {count}", count=count)
        else:
            mistake = Sentence("it stops before the centers settle")
        yield mistake, on_the_way
    elif not any("centers" in trial.case.arguments for trial in evidence.trials):
        # With its own starts: the last half-step is always sound, and most runs do settle.
        is_mostly_right = sum(bool(trial.verdict) for trial in evidence.ordinary) > len(evidence.ordinary) / 3
        small = [t for t in evidence.ordinary if t.case.arguments["k"] in (1, t.case.size)]
        on_a_line = [t for t in evidence.failed if t.case.arguments["points"].shape[1] == 1]
        one_class = (evidence.attempt(t.case.having(k=1)) for t in evidence.sample(evidence.failed, 4))
        if is_mostly_right and on_a_line and all(t and t.verdict for t in chain(small, one_class)):
            for half in (kmeans.NEAREST, kmeans.MEAN):
                mistake = Sentence("it stops before the centers settle")
                yield mistake, lambda t, half=half: only_breaks(t, half, kmeans.SETTLES, kmeans.INERTIA)


def _is_cap(evidence: Evidence, count: int) -> bool:
    """No run that needs more iterations ever passes."""
    return not any(
        trial.verdict
        and len(cluster_sizes(trial.case)) > count + 2
        and not empties_a_cluster(trial.case)
        and not meets_a_tie(trial.case)
        for trial in evidence.ordinary
    )


def meets_a_tie(case: Case) -> bool:
    """From these starts, Lloyd's iteration finds a point as near to one center as to another."""
    arguments = case.arguments
    steps = naive.lloyd_iterations(arguments["points"], arguments["centers"], arguments.get("weights"))
    path = [arguments["centers"], *(centers for _, centers in steps)]
    return any(_is_tied(arguments["points"], centers) for centers in path)


def _is_tied(points: Any, centers: Any) -> bool:
    distances = np.sort(np.linalg.norm(points[:, None] - centers, axis=2))
    return len(centers) > 1 and bool(np.isclose(distances[:, 0], distances[:, 1], rtol=1e-9, atol=0).any())


def lost_classes(evidence: Evidence) -> Sentence | None:
    """For an engine whose every answer is a fixed point, but too often with too few classes."""
    if evidence.operation != "kmeans":
        return None
    [short] = [
        finding.failed for finding in findings(evidence.examination) if finding.clause is kmeans.CLASS_COUNT
    ]
    drawn = [trial for trial in evidence.trials if trial.case.arguments.get("k", 0) > 1]
    if not short:
        return None
    if all(len(set(trial.reply.answer[1])) == 1 for trial in drawn):
        return Sentence("it always puts all the points in one class")
    if all(len(_centers(trial)) == trial.case.arguments["k"] - 1 for trial in drawn):
        return Sentence("it makes k − 1 classes")
    twins = [
        t
        for t in drawn
        if not t.case.has_duplicates and len(np.unique(_centers(t), axis=0)) < len(_centers(t))
    ]
    at_points = all(
        center in t.case.arguments["points"].tolist()
        for t in twins
        if t.case.size == 2
        for center in _centers(t).tolist()
    )
    if len(twins) >= 3 and at_points and len(twins) < len(drawn) / 2:
        return Sentence("two of its centers often coincide, as when the starts are drawn with replacement")
    on_two_points = [len(set(trial.reply.answer[1])) for trial in drawn if trial.case.size == 2]
    if on_two_points and 1.3 < np.mean(on_two_points) < 1.7:
        return Sentence("half of its draws leave two points in one class, as draws with replacement do")
    return None
