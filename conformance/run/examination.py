"""Putting the cases of one operation to one engine, within time limits and under one set of conventions."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from ...spec import Clause, Verdict
from ...spec.core.conventions import Conventions
from ..cases import Case, Tag
from ..protocol.connection import Connection, Reply
from .inference import computes_in_float32, declared, most_followed
from .signature import Call, Signature
from .trial import Trial, judge

Group = tuple[str | None, bool]  # a method, and whether the case is weighted
Judge = Callable[[Case, Call, Reply, Conventions], Trial]

TIME_LIMIT = 10.0
PATIENCE = 8.0  # seconds, for the larger cases of one operation
LIMIT_AFTER_A_HANG = 1.0
MOST_DEATHS = 2  # of the process, for one method; a hang counts for all of them
DEATHS = {"died": 1, "timeout": MOST_DEATHS}  # what each kind of reply counts for
ENOUGH_FAILURES = 5
BATCH = 400


def group_of(case: Case) -> Group:
    return case.method, "weights" in case.arguments


class Examination:
    def __init__(
        self,
        connection: Connection,
        signature: Signature,
        conventions: Conventions,
        time_limit: float = TIME_LIMIT,
        judge: Judge = judge,
    ) -> None:
        self.connection, self.signature, self.operation = connection, signature, signature.operation
        self.time_limit, self.judge = time_limit, judge
        self.declared = {
            weighted: declared(conventions, self.operation.name, weighted) for weighted in (False, True)
        }
        self.inferred: dict[Group, Conventions] = defaultdict(dict)
        self.precision = "float64"
        self.trials: list[Trial] = []
        self.deaths: Counter[str | None] = Counter()
        self.declined: dict[Case, Call] = {}  # by NotImplementedError

    def conventions(self, case: Case) -> Conventions:
        group = group_of(case)
        followed = {"precision": self.precision, **self.inferred[group], **self.declared[group[1]]}
        return followed | {"precision": "float32"} if Tag.FLOAT32 in case.tags else followed

    @property
    def is_float32(self) -> bool:
        return self.declared[False].get("precision", self.precision) == "float32"

    def run(
        self, cases: Iterable[Case], advance: Callable[[], object] = lambda: None, patience: float = PATIENCE
    ) -> None:
        """Try every case that the engine takes. Larger ones are left undecided once `patience` runs out."""
        posed = [(case, call) for case in cases if (call := self.pose(case))]
        small = [(case, call) for case, call in posed if case.size <= self.largest_small]
        for trial in self._small_trials(small, patience):
            self.trials.append(trial)
            advance()
        for case, call in posed:
            if case.size > self.largest_small and self.deaths[case.method] < MOST_DEATHS:
                if trial := self.larger_trial(case, call, 0.0 if self._is_wrong(case.method) else patience):
                    self.trials.append(trial)
                    patience -= trial.reply.seconds
                advance()
        self._settle_conventions()

    def pose(self, case: Case) -> Call | None:
        conventions = self.conventions(case)
        if case.size > conventions.get("max_size", case.size):
            return None
        if conventions["precision"] == "float32" and case.overflows_float32:
            return None
        return self.signature.pose(case)

    def attempt(self, case: Case, seconds: float | None = None) -> Trial | None:
        """One more case, off the record. None if the engine does not take it."""
        if not case.is_valid or not (call := self.pose(case)):
            return None
        return self._trial(case, call, *self.connection.ask([call.request], seconds or self.time_limit))

    def is_unarguable(self, trial: Trial, clause: Clause) -> bool:
        """It breaks the clause under any convention. Those inferred from wrong answers may not be its own."""
        inferred = self.inferred[group_of(trial.case)]
        if trial.crashed or trial.stands_for_series or not inferred:
            return True
        free = {"precision": self.conventions(trial.case)["precision"]}
        free |= self.declared["weights" in trial.case.arguments]
        return self.judge(trial.case, trial.call, trial.reply, free).breaks(clause)

    @property
    def largest_small(self) -> int:
        return self.operation.largest_small

    def _trial(self, case: Case, call: Call, reply: Reply) -> Trial | None:
        if reply.kind == "unsupported":
            self.declined[case] = call
            return None
        if reply.kind == "raised" and self.operation.may_refuse(case):
            return None
        return self.judge(case, call, reply, self.conventions(case))

    def _small_trials(self, pending: list[tuple[Case, Call]], patience: float) -> Iterator[Trial]:
        """Patience runs out only for a method that is already known to be wrong."""
        limit = self.time_limit
        while pending:
            replies = self.connection.ask([call.request for _, call in pending[:BATCH]], limit)
            answered = 0
            for reply, (case, call) in zip(replies, pending, strict=False):
                answered += 1
                self.deaths[case.method] += DEATHS.get(reply.kind, 0)
                limit = min(limit, LIMIT_AFTER_A_HANG) if reply.kind == "timeout" else limit
                patience -= reply.seconds
                if trial := self._trial(case, call, reply):
                    yield trial
                if patience < 0 and self._is_wrong(case.method):
                    self.deaths[case.method] = MOST_DEATHS
                    self.connection.close()  # with the requests that are waiting
                    break
            pending = [posed for posed in pending[answered:] if self.deaths[posed[0].method] < MOST_DEATHS]

    def larger_trial(self, case: Case, call: Call, patience: float) -> Trial | None:
        """Undecided if the engine is too slow for it."""
        size, seconds = self._pace(case.method)
        too_slow = Verdict.of(
            [self.operation.form.is_undecided("the engine is too slow for {n} points", n=case.size)]
        )
        if seconds * (case.size / size) ** 3 > max(patience, 0.2) and seconds > 0.002:
            return Trial(case, call, Reply("timeout"), too_slow)
        [reply] = self.connection.ask([call.request], self.time_limit)
        self.deaths[case.method] += DEATHS.get(reply.kind, 0)
        if reply.kind == "timeout" and self.may_be_slow(case):
            return Trial(case, call, reply, too_slow)
        return self._trial(case, call, reply)

    def may_be_slow(self, case: Case) -> bool:
        """Slow is not wrong: a timeout is a hang only if the growth of its times cannot explain it.

        The time that every call takes is left out, so that wasting some passes no hang off as slowness.
        """
        answered = self._answered(case.method)
        if not answered:
            return False
        size = max(trial.case.size for trial in answered)
        slowest = max(trial.reply.seconds for trial in answered if 2 * trial.case.size > size)
        seconds = slowest - min(trial.reply.seconds for trial in answered)
        if self.operation.may_take_exponential_time:
            return 10 * seconds * 4.0 ** min(case.size - size, 100) > self.time_limit
        return 10 * seconds * (case.size / size) ** 4 > self.time_limit

    def _answered(self, method: str | None) -> list[Trial]:
        return [trial for trial in self.trials if trial.case.method == method and not trial.crashed]

    def _is_wrong(self, method: str | None) -> bool:
        wrong = (t for t in self.trials if t.case.method == method and t.verdict.failed)
        return sum(not trial.only_loses_digits for trial in wrong) >= ENOUGH_FAILURES

    def _pace(self, method: str | None) -> tuple[int, float]:
        """The largest size answered so far, and the least time that it took."""
        answered = self._answered(method)
        size = max((trial.case.size for trial in answered), default=1)
        return size, min((t.reply.seconds for t in answered if t.case.size == size), default=0.0)

    def _settle_conventions(self) -> None:
        """Each answer was free to pick its conventions. Now hold all of them to the most followed."""
        if "precision" not in self.declared[False] and computes_in_float32(self.trials):
            self.precision = "float32"
            self.trials = [self._again(trial) for trial in self.trials if not trial.case.overflows_float32]
        groups: dict[Group, list[Trial]] = defaultdict(list)
        for trial in self.trials:
            groups[group_of(trial.case)].append(trial)
        self.inferred.update({group: most_followed(trials) for group, trials in groups.items()})
        self.trials = [trial if self._follows(trial) else self._again(trial) for trial in self.trials]

    def _follows(self, trial: Trial) -> bool:
        settled = self.inferred[group_of(trial.case)]
        return all(
            fitting[0] == settled[name] if trial.verdict.failed else settled[name] in fitting
            for name, fitting in trial.verdict.conventions.items()
        )

    def _again(self, trial: Trial) -> Trial:
        if trial.crashed:
            return trial
        again = self.judge(trial.case, trial.call, trial.reply, self.conventions(trial.case))
        return replace(trial, verdict=again.verdict)
