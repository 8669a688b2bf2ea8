"""Which operation a function of the solution is. Only the verdicts on all of a question's inputs say."""

import difflib
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from ....reports.document import Document
from ....spec.core.metric import metrics
from ...operations import Operation
from ...operations.core.registry import operations
from ...operations.core.working import Working
from ...protocol.connection import Request
from ...protocol.worker import plain
from ...run.trial import Trial
from ..labs.calls import IGNORED, Calls
from ..labs.custom import CUSTOM, inputs, is_same
from ..labs.values import Values
from ..languages.language import Function
from ..marking.credit import Credit, Standing, credit_of
from ..marking.delegation import is_delegated, ready_made_calls
from ..marking.explanation import explain
from ..marking.question_run import QuestionRun
from ..sandbox.program import Answer
from .bench import Bench, Keys
from .forms import Style, given_in, returns_for, styles_of, uses_dicts
from .parameters import Arguments, any_arguments, argument_lists, parameter_lists, quoted_words
from .sizing import max_size_for

PROBES = 4
MOST_NEAR_MISSES = 7
MOST_CUSTOM_CALLS = 300
ALIKE = 0.6  # two names, by difflib's measure
MOSTLY = 0.75
NEARLY = 0.5  # the share of the work that a function with a bug still gets right


class Outcome(NamedTuple):
    function: Function
    keys: Keys | None  # of its question, or of one that is only offered
    reason: str = ""  # why it is not identified
    counterexample: str = ""
    conventions: Keys | None = None  # that the solution follows


@dataclass
class Search:
    bench: Bench
    function: Function
    code: str
    misses: list[tuple[float, Keys]] = field(default_factory=list)  # readable but wrong, by their merit

    def outcome(self) -> Outcome:
        if self.function.methods and not any(method.name == "fit" for method in self.function.methods):
            return Outcome(self.function, None, "it is a class with no `fit`")
        if not parameter_lists(self.function)[-1]:
            return Outcome(self.function, None, "it takes no argument")
        readable: list[Keys] = []
        for style in styles_of(self.code):
            found = [keys for operation in operations().values() for keys in self._readable(operation, style)]
            readable += [keys for keys in found if keys not in readable]
            if runs := self._accepted(found, [None]):
                return self._chosen(runs)
        if runs := self._accepted(readable, [*metrics().by_name][1:]):
            return self._chosen(runs)
        return self._near_miss() or self._as_custom()

    def _readable(self, operation: Operation, style: Style) -> Iterator[Keys]:
        """The questions to which it gives an answer of the right form."""
        for keys in self._calls(
            operation, style, argument_lists(operation, self.function, quoted_words(self.code))
        ):
            asked = keys | self._methods(operation, keys)[0]
            for trial in self.bench.probe(asked):
                if isinstance(trial.reply, Answer):
                    yield from self._with_returns(asked, trial, trial.reply)

    def _calls(self, operation: Operation, style: Style, lists: list[Arguments]) -> Iterator[Keys]:
        offered, dicts_first = Calls(operation, (), {}, ()).offered, uses_dicts(self.code)
        for arguments in lists:
            named = [offered[each] for each in arguments if isinstance(each, str)]
            for given in given_in(style, named, dicts_first):
                call = {"arguments": list(arguments), "given": given}
                yield {"function": self.function.name, "operation": operation.name, **call}

    def _with_returns(self, keys: Keys, trial: Trial, reply: Answer) -> list[Keys]:
        readable = []
        for returns in returns_for(operations()[keys["operation"]], reply.returned[0]):
            if self.function.methods and len(returns) > 1:  # an object's fields have no order
                continue
            asked = keys | {"returns": list(returns)}
            trials = self.bench.probe(asked) if returns else [trial]
            readable += [(asked, each) for each in trials if each.verdict.is_readable]
        return [asked for asked, _ in sorted(readable, key=lambda each: _rank(each[0]["returns"], each[1]))]

    def _methods(self, operation: Operation, keys: Keys) -> list[Keys]:
        """A function that is passed its method is only passed those that the solution names."""
        choice, words = operation.choice, quoted_words(self.code)
        if choice and choice.name in keys["arguments"]:
            return [{"method": [method]} for method in choice.values if method in words]
        return [{"method": [method]} for method in operation.methods] or [{}]

    def _accepted(
        self, readable: list[Keys], metric_names: Sequence[str | None]
    ) -> list[tuple[Keys, QuestionRun]]:
        """For each operation, the first question on which it is right throughout."""
        accepted: dict[str, tuple[Keys, QuestionRun]] = {}
        for keys, metric in ((keys, metric) for keys in readable for metric in metric_names):
            operation = operations()[keys["operation"]]
            if operation.name in accepted or (metric and "metric" not in operation.names):
                continue
            for asked in self._promising(operation, keys | {"metric": metric}):
                if found := self._right_throughout(asked):
                    accepted[operation.name] = found
                    break
        return list(accepted.values())

    def _promising(self, operation: Operation, keys: Keys) -> list[Keys]:
        """With each method that passes a few inputs, or with all of them if the method is an argument."""
        passing = []
        for asked in (keys | method for method in self._methods(operation, keys)):
            trials = self.bench.probe(asked, PROBES)
            if trials and trials[-1].verdict:
                passing.append(asked)
            elif trials and not keys["metric"]:
                last = trials[-1]
                self.misses.append(
                    ((len(trials) - 1) / PROBES + last.case.operation.marking.merit(last), asked)
                )
        if passing and operation.choice and operation.choice.name in keys["arguments"]:
            return [keys | {"method": [method for each in passing for method in each["method"]]}]
        return passing

    def _right_throughout(self, keys: Keys) -> tuple[Keys, QuestionRun] | None:
        """A lab may well be about the plane, or about distinct points."""
        run = self.bench.examine(keys)
        failed = [trial.case.arguments.get("points") for finding in run.failures for trial in finding.failed]
        is_plane_right = failed and all(points is not None and points.shape[1] != 2 for points in failed)
        if is_plane_right and self.bench.question(keys | {"columns": 2}):
            keys = keys | {"columns": 2}
            run = self.bench.examine(keys)
        if not run.is_right:
            self.misses.append((3.0, keys))
            return None
        return keys | ({"values": {"distinct": True}} if run.failures_on_coinciding else {}), run

    def _chosen(self, runs: list[tuple[Keys, QuestionRun]]) -> Outcome:
        """Its job is what it returns first, and does with no excuse. Beyond that, its name must tell."""
        ranks = [(_place(keys), bool(run.excused)) for keys, run in runs]
        runs = [each for each, rank in zip(runs, ranks, strict=True) if rank == min(ranks)]
        named = (
            [each for each in runs if self._likeness(each[0]["operation"]) >= ALIKE]
            if len(runs) > 1
            else runs
        )
        if len(named) != 1:
            both = " and ".join(keys["operation"] for keys, _ in runs)
            return Outcome(self.function, runs[0][0], f"it satisfies {both}: choose which to ask")
        [(keys, run)] = named
        keys = keys | {"max_size": max_size_for(run)}
        self.bench.program.close()  # the next process watches the ready-made functions of this operation
        if is_delegated(run := self.bench.examine(keys)):
            keys["allow"] = ready_made_calls(run)
        followed = {name: value for each in run.inferred.values() for name, value in each.items()}
        return Outcome(self.function, keys, conventions=followed)

    def _likeness(self, word: str) -> float:
        one, other = (re.sub(r"[\W_]", "", name.lower()) for name in (self.function.name, word))
        return 1.0 if other in one else difflib.SequenceMatcher(None, one, other).ratio()

    def _near_miss(self) -> Outcome | None:
        """A mistake that is proven comes before one that only leaves much of the work right."""
        likeliest: dict[tuple[str, ...], Keys] = {}
        for _, keys in sorted(
            self.misses, key=lambda miss: miss[0] + self._likeness(miss[1]["operation"]), reverse=True
        ):
            likeliest.setdefault((keys["operation"], *keys.get("method", ())), keys)
        nearest, found = 0.0, None
        for words, keys in islice(likeliest.items(), MOST_NEAR_MISSES):
            run = self.bench.examine(keys)
            credit, text = credit_of(run), Document("en")
            nearness, likeness = _nearness(run, credit), sum(self._likeness(word) >= ALIKE for word in words)
            if nearness >= NEARLY and nearness + likeness > nearest:
                explain(run, credit, text, Working("en"))
                del text.blocks[0]  # which is about marks
                reason = f"it comes nearest to {title_of(keys)}, and as that it is wrong"
                nearest, found = nearness + likeness, Outcome(self.function, keys, reason, text.as_text())
        return found

    def _as_custom(self) -> Outcome:
        request = Request(CUSTOM.name, next(inputs("probe", 0, 2, 7, Values())))
        lists = list(any_arguments(CUSTOM, self.function, quoted_words(self.code)))
        errors = []
        for style in styles_of(self.code):
            for keys in islice(self._calls(CUSTOM, style, lists), MOST_CUSTOM_CALLS):
                if not (question := self.bench.question(keys)):
                    continue
                reply = self.bench.ask(question, request)
                if reply.kind == "answer" and reply.answer is None:
                    return Outcome(self.function, None, "it returns nothing")
                if reply.kind == "answer":
                    return Outcome(
                        self.function, keys, "no call that was tried gave the answers of an operation"
                    )
                errors.append(reply.message)
        example = f": one gave {errors[0]}" if errors else ""
        return Outcome(self.function, None, f"none of the arguments that were tried suits it{example}")


def _place(keys: Keys) -> int:
    """Where the answer comes, among what the function returns."""
    return next((at for at, name in enumerate(keys["returns"]) if name != IGNORED), 0)


def _nearness(run: QuestionRun, credit: Credit) -> float:
    """One that is often unreadable, or always gives whole numbers, is most likely about something else."""
    readable = sum(trial.verdict.is_readable for trial in run.trials) / max(len(run.trials), 1)
    is_coarse = any(diagnosis and diagnosis.decimals == 0 for diagnosis in credit.diagnoses.values())
    is_proven = credit.standing in (Standing.SLIP, Standing.ONE_THING) and not is_coarse
    return credit.work + is_proven if run.failures and readable >= MOSTLY else 0.0


def _rank(returns: list[str], trial: Trial) -> tuple[float, bool]:
    """First what judges the most. Some parts are read in any order, but should be named in their own."""
    named = len(returns) - returns.count(IGNORED)
    is_reordered = named > 1 and not is_same(plain(trial.answer)[0], next(iter(trial.reply.answer)))
    return -named if returns else -math.inf, is_reordered


def title_of(keys: Keys) -> str:
    details = [*keys.get("method", ()), keys.get("metric"), *keys.get("returns", ())]
    return keys["operation"] + (f" ({', '.join(filter(None, details))})" if any(details) else "")
