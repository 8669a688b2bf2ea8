"""From the trials of an operation to a status for each clause, and the smallest input that breaks it."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from ...reports.record import Status
from ...spec import Clause, Verdict
from ..cases import Case
from ..cases.case import SMALL
from .examination import Examination
from .shrinking import MOST_ATTEMPTS, complexity, shrink
from .snippets import is_unprintable
from .trial import Trial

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
        if self.passed:
            return "pass"
        return "undecided" if self.undecided else "unsupported"

    @property
    def failed_cases(self) -> dict[str, list[str]]:
        """Their names, by the way in which they fail."""
        names: dict[str, list[str]] = defaultdict(list)
        for trial in self.failed:
            way = f"{trial.reply.kind} {trial.reply.exception}".strip() if trial.crashed else "wrong answer"
            names[way].append(trial.case.series if trial.stands_for_series else trial.case.id)
        return names

    def among(self, is_kept: Callable[[Trial], bool]) -> "Finding":
        lists = self.passed, self.failed, self.undecided
        return Finding(self.clause, *(list(filter(is_kept, trials)) for trials in lists))

    @property
    def by_method(self) -> dict[str, "Finding"]:
        methods = dict.fromkeys(trial.case.method for trial in [*self.passed, *self.failed, *self.undecided])
        return {m: self.among(lambda trial, m=m: trial.case.method == m) for m in methods if m}


def findings(examination: Examination) -> list[Finding]:
    """One for each clause of the operation."""
    trials = [*examination.trials, *_series(examination)]
    found = {clause: Finding(clause, [], [], []) for clause in examination.operation.clauses}
    # Far from the origin, any mistake looks like lost digits: precision is judged only where the logic holds.
    illogical = {t.case.method for t in trials if t.verdict.failed and not t.only_loses_digits}
    for trial in trials:
        for part in trial.verdict.parts:
            assert part.clause
            finding = found[part.clause]
            if part:
                finding.passed.append(trial)
            elif part.undecided or (part.clause.is_precision and trial.case.method in illogical):
                finding.undecided.append(trial)
            else:
                finding.failed.append(trial)
    unread = [trial for trial in examination.trials if not trial.verdict.is_readable]
    is_blind = bool(unread) and len(unread) == len(examination.trials)
    return [
        replace(finding, undecided=unread) if is_blind and finding.status == "unsupported" else finding
        for finding in found.values()
    ]


def _series(examination: Examination) -> Iterator[Trial]:
    """A verdict on many answers together, pinned on the one that shows it best."""
    series: dict[str, list[Trial]] = defaultdict(list)
    for trial in examination.trials:
        if trial.case.series and trial.verdict.is_readable:
            series[trial.case.series].append(trial)
    if check_series := examination.operation.check_series:
        for runs in series.values():
            shown, verdict = check_series(runs, examination.conventions(runs[0].case))
            yield replace(shown, verdict=Verdict.of([verdict]), stands_for_series=True)


def plainest(trials: list[Trial]) -> Trial:
    size = min(trial.case.size for trial in trials)
    return min((t for t in trials if t.case.size == size), key=lambda trial: complexity(trial.case))


def telling(
    examination: Examination, failed: list[Trial], clause: Clause
) -> tuple[list[Trial], Callable[[Trial], bool]]:
    """The failures to show, and the test for another like them. The best are wrong under any convention."""

    def is_unarguable(trial: Trial) -> bool:
        return trial.breaks(clause) and examination.is_unarguable(trial, clause)

    small = [trial for trial in failed if trial.case.size <= SMALL or trial.crashed]
    if best := list(filter(is_unarguable, small)):
        return best, is_unarguable
    return failed, lambda trial: trial.breaks(clause)


def smallest(examination: Examination, finding: Finding, attempts: int = MOST_ATTEMPTS) -> Trial:
    """The plainest failing trial, shrunk while it fails the same clause in the same way."""
    failed, is_as_telling = telling(examination, finding.failed, finding.clause)
    start = plainest([t for t in failed if t.crashed] or failed)
    # Lost digits are plainest far out: shrinking must not bring the input back to where they barely show.
    remoteness = 0.0
    if finding.clause.is_precision:
        remoteness = min(1e8, max(trial.case.remoteness for trial in failed) / 2)
        start = plainest([trial for trial in failed if trial.case.remoteness >= remoteness])
    if start.stands_for_series:
        return start
    hangs = start.reply.kind == "timeout"

    def fails(case: Case) -> Trial | None:
        if case.remoteness < remoteness:
            return None
        trial = examination.attempt(case, SECONDS_TO_HANG if hangs else min(2.0, examination.time_limit))
        return trial if trial and trial.reply.kind == start.reply.kind and is_as_telling(trial) else None

    shrunk = shrink(start, fails, min(attempts, 3) if hangs else attempts)
    # An input that stays too large to print is better left as its id makes it.
    return start if is_unprintable(shrunk.case) else shrunk
