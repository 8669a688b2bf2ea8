"""From the trials of an operation to a status for each clause, and the smallest input that breaks it."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from ...reports.record import Status
from ...spec import Clause, Verdict, check_class_count
from ...spec.kmeans import CLASS_COUNT
from ..cases import Case
from ..cases.starts import MANY_STARTS
from .examination import Examination
from .shrinking import MOST_ATTEMPTS, complexity, shrink
from .trial import Trial, is_precision

SECONDS_TO_HANG = 0.3  # enough to shrink a hang that the full limit has shown


@dataclass(frozen=True)
class Finding:
    clause: Clause
    passed: list[Trial]
    failed: list[Trial]
    undecided: list[Trial]

    @property
    def status(self) -> Status:
        if self.failed:
            return "error" if any(trial.crashed for trial in self.failed) else "fail"
        return "pass" if self.passed else "undecided" if self.undecided else "unsupported"

    def among(self, is_kept: Callable[[Trial], bool]) -> "Finding":
        lists = self.passed, self.failed, self.undecided
        return Finding(self.clause, *(list(filter(is_kept, trials)) for trials in lists))

    @property
    def by_method(self) -> dict[str, "Finding"]:
        methods = dict.fromkeys(trial.case.method for trial in [*self.passed, *self.failed, *self.undecided])
        return {m: self.among(lambda trial, m=m: trial.case.method == m) for m in methods if m}


def findings(examination: Examination) -> list[Finding]:
    """One for each clause of the operation."""
    trials = [*examination.trials, *_class_counts(examination.trials)]
    found = {clause: Finding(clause, [], [], []) for clause in examination.operation.clauses}
    # Far from the origin, any mistake looks like lost digits: precision is judged only where the logic holds.
    illogical = {t.case.method for t in trials if t.verdict.failed and not t.only_loses_digits}
    for trial in trials:
        for part in trial.verdict.parts:
            assert part.clause
            finding = found[part.clause]
            is_unclear = part.undecided or (
                part.failed and is_precision(part.clause) and trial.case.method in illogical
            )
            (finding.undecided if is_unclear else finding.failed if part.failed else finding.passed).append(
                trial
            )
    unread = [trial for trial in examination.trials if not trial.verdict.parts[0]]
    is_blind = bool(unread) and len(unread) == len(examination.trials)
    return [
        replace(finding, undecided=unread) if is_blind and finding.status == "unsupported" else finding
        for finding in found.values()
    ]


def _class_counts(trials: list[Trial]) -> Iterator[Trial]:
    """The one clause that is about many runs. Its verdict is pinned on the run with the fewest classes."""
    runs: dict[str, list[Trial]] = defaultdict(list)
    for trial in trials:
        if trial.case.id.startswith(MANY_STARTS) and trial.verdict.is_readable:
            runs[trial.case.id.rpartition("-")[0]].append(trial)
    for same in runs.values():
        case = same[0].case
        verdict = check_class_count(
            [trial.reply.answer[:2] for trial in same], case.size, case.arguments["k"]
        )
        shortest = min(same, key=lambda trial: len(np.unique(trial.reply.answer[1])))
        yield replace(shortest, verdict=Verdict.of([verdict]))


def plainest(trials: list[Trial]) -> Trial:
    size = min(trial.case.size for trial in trials)
    return min((t for t in trials if t.case.size == size), key=lambda trial: complexity(trial.case))


def smallest(examination: Examination, finding: Finding, attempts: int = MOST_ATTEMPTS) -> Trial:
    """The plainest failing trial, shrunk while it fails the same clause in the same way."""
    start = plainest([t for t in finding.failed if t.crashed] or finding.failed)
    # Lost digits are plainest far out: shrinking must not bring the input back to where they barely show.
    remoteness = 0.0
    if is_precision(finding.clause):
        remoteness = min(1e8, max(trial.case.remoteness for trial in finding.failed) / 2)
        start = plainest([trial for trial in finding.failed if trial.case.remoteness >= remoteness])
    if finding.clause is CLASS_COUNT or start.case.recipe:
        return start
    hangs = start.reply.kind == "timeout"

    def fails(case: Case) -> Trial | None:
        if case.remoteness < remoteness:
            return None
        trial = examination.attempt(case, SECONDS_TO_HANG if hangs else min(2.0, examination.time_limit))
        if trial is None or trial.reply.kind != start.reply.kind or not trial.breaks(finding.clause):
            return None
        return trial

    return shrink(start, fails, min(attempts, 3) if hangs else attempts)
