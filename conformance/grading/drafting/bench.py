"""The solution's process, which is asked one question after another until one of them fits."""

from functools import cache
from itertools import islice
from typing import Any

from ....spec.core.arrays import Floats
from ...cases import Case
from ...cases.suite import drawn, without_options
from ...operations import Operation
from ...protocol.connection import Reply, Request
from ...run.trial import Trial, judge
from ..assignment import Question
from ..marking.question_cases import askable, cases_of
from ..marking.question_run import QuestionRun
from ..sandbox.program import Program

Keys = dict[str, Any]  # of a question

PROBE_SECONDS = 0.5
MOST_HANGS = 6  # of one function, as wrong arguments may send it into an endless loop
PROBE_SIZES = (7, 9, 6, 8, 10, 11) * 3
FULL_COUNT = 50


class Bench:
    def __init__(self, program: Program, name: str) -> None:
        """`name` is that of the program's question about one function."""
        self.program, self.name, self.hangs = program, name, 0

    def question(self, keys: Keys) -> Question | None:
        try:
            return Question.model_validate({"name": self.name, "marks": 1, **keys})
        except ValueError:  # these keys do not go together
            return None

    def ask(self, question: Question, request: Request) -> Reply:
        if self.hangs >= MOST_HANGS:
            return Reply("timeout", message="it does not finish")
        self.program.asked[question.name] = question
        self.program.turn_to(question.name, PROBE_SECONDS)
        [reply] = self.program.ask([request], PROBE_SECONDS)
        self.hangs += reply.kind in ("timeout", "died")
        return reply

    def probe(self, keys: Keys, count: int = 1) -> list[Trial]:
        """A few inputs in the plane, as long as the answers are right."""
        if not (question := self.question(keys)):
            return []
        signature, trials = question.signature, []
        cases = _probes(signature.operation, next(iter(question.method), None))
        for case in islice(askable(question, cases), count):
            call = signature.pose(case)
            assert call
            trials.append(judge(case, call, self.ask(question, call.request), {}, theorems=False))
            if not trials[-1].verdict:
                break
        return trials

    def examine(self, keys: Keys) -> QuestionRun:
        """As a student's function would be."""
        question = self.question(keys)
        assert question
        self.program.asked[question.name] = question
        run = QuestionRun(self.program, cases_of(question, self.program.assignment.seed, FULL_COUNT))
        run.take()
        return run


@cache
def _probes(operation: Operation, method: str | None) -> list[Case]:
    def plane(rng: Any, n: int) -> Floats:
        return rng.uniform(1, 20, (n, 2)).round(3)

    if operation.cases.rounds:
        cases = [drawn(operation, method, f"probe-{at}", 0, plane, n) for at, n in enumerate(PROBE_SIZES)]
    else:
        cases = [case for case in operation.marking.aimed(operation, 0) if case.method == method]
    ordinary = [case for case in cases if case.is_valid and not operation.marking.hard_kinds(case)]
    return sorted(map(without_options, ordinary), key=lambda case: case.cluster_count >= case.size - 1)
