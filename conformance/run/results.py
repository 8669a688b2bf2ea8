"""An examination as rows of the record: each failure confirmed in a fresh process, shrunk and diagnosed."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from ...reports.record import Result, Rule
from ...spec import CLAUSES, Clause
from ..diagnosis import Diagnosis, diagnose
from .counterexamples import counterexample
from .examination import Examination
from .findings import Finding, findings, plainest, smallest
from .history import depends_on_history, shortest_story
from .targets import Target
from .trial import Trial


def row(target: Target, operation: str, clause: Clause, **outcome: Any) -> Result:
    rule = None if clause.id in CLAUSES else Rule(statement=clause.statement, french=clause.french)
    return Result(engine=target.name, operation=operation, clause=clause.id, plugin_rule=rule, **outcome)


def results(
    examination: Examination,
    target: Target,
    seed: int,
    wanted: Sequence[Clause],
    only: set[str] | None = None,
) -> Iterator[Result]:
    """`only` keeps the cases of these ids."""
    operation = examination.operation
    mistake = cache(lambda method: diagnose(examination, method))
    for finding in findings(examination):
        # A crash hides every other clause, so no filter leaves it out.
        if finding.clause not in wanted and not (finding.clause is operation.form and finding.failed):
            continue
        finding = finding if only is None else finding.among(lambda trial: trial.case.id in only)
        by_method = finding.by_method
        example = diagnosis = None
        if finding.failed:
            *before, trial = _shortest_calls(examination, finding)
            example = counterexample(target, trial, finding.clause, seed, before)
            methods = dict.fromkeys([trial.case.method, *(each.case.method for each in finding.failed)])
            diagnosis = _in_one_line(
                {method: _in_words(said) for method in methods if (said := mistake(method))}, finding
            )
        yield row(
            target,
            operation.name,
            finding.clause,
            status=finding.status,
            cases=len(finding.passed) + len(finding.failed),
            undecided=len(finding.undecided),
            failures=len(finding.failed),
            failed_cases=finding.failed_cases,
            methods={m: by_method[m].status if m in by_method else "unsupported" for m in operation.methods},
            counterexample=example,
            diagnosis=diagnosis,
        )


def _shortest_calls(examination: Examination, finding: Finding) -> list[Trial]:
    if depends_on_history(examination):
        trial = plainest(finding.failed)
        story = shortest_story(examination, trial, finding.clause)
        if story is None or len(story) > 1:
            return story or [trial]
    return [smallest(examination, finding)]


def _in_words(diagnosis: Diagnosis) -> str:
    if diagnosis.declaration is None:
        return str(diagnosis.sentence)
    declaration = json.dumps(diagnosis.declaration)
    return f"{diagnosis.sentence}. If that is on purpose, add {declaration} to its CONVENTIONS"


def _in_one_line(said: dict[str | None, str], finding: Finding) -> str | None:
    """Name the methods only if the mistakes differ, or some of them are unexplained."""
    if len(set(said.values())) == 1 and said.keys() == {trial.case.method for trial in finding.failed}:
        return next(iter(said.values()))
    methods: dict[str, list[str]] = defaultdict(list)
    for method, text in said.items():
        methods[text].append(str(method))
    return "; ".join(f"{', '.join(names)}: {text}" for text, names in methods.items()) or None
