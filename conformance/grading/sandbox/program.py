"""A student's file, running. Its process may forge anything, so nothing that it says is taken on trust."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ....spec.core.wording import Sentence
from ...cases.argument import Subject
from ...protocol.child import Ended
from ...protocol.connection import CannotLoad, Connection, Greeting, Reply, Request
from ..assignment import Assignment, Question
from ..labs.calls import Calls, Given
from ..labs.provided import with_provided
from ..languages.registry import PYTHON, is_code
from ..submissions.archives import printable
from ..submissions.contents import Contents
from .faults import AdapterFault, Fault, MissingPackage
from .launching import launch
from .policy import Policy
from .timing import TimedChannel

MOST_ACCIDENTS = 5  # top-level statements that hang, or end the process
MOST_REHEARSALS = 20
LIMITS_TO_LOAD = 6  # in all, as libraries can be slow to import


@dataclass(frozen=True)
class Answer(Reply):
    ready_made: tuple[str, ...] = ()  # the functions that were called on the way
    returned: tuple[Any, ...] = ()  # by each call, from which the answer is made


class Program(Connection):
    """`start` and `ask` raise a `Fault` or an `AdapterFault` for what is not the student's doing."""

    def __init__(self, assignment: Assignment, contents: Contents, file: str, policy: Policy) -> None:
        """With no file, it only rehearses the adapters."""
        code = "\n".join([*contents.code.values(), *_imports_of(assignment)])
        self.language = contents.languages.get(file, PYTHON)
        super().__init__(lambda: launch(contents.files, self.language, code, policy))
        self.assignment, self.file, self.policy = assignment, file, policy
        self.time_limit = assignment.time_limit
        self.timed: TimedChannel | None = None  # the present channel
        self.asked = {each.name: each for each in assignment.questions if not each.is_manual}
        self.given_to_fit: dict[str, list[Any]] = {}  # for each class, the places of those arguments
        self.accidents: dict[str, str] = {}  # by the place of the statement
        self.defined: list[str] = []
        self.problems: list[str] = []  # the errors that were met while loading
        self.missing_packages: list[str] = []  # among their causes
        self.question, self.allowance, self.spent = "", 0.0, 0.0
        self.ending: Reply | None = None
        self.rehearsed: set[tuple[str, str]] = set()

    def turn_to(self, question: str, allowance: float) -> None:
        """The next requests are for this question, and may take this many seconds in all."""
        self.question, self.allowance, self.spent, self.ending = question, allowance, 0.0, None
        if self.asked[question].adapter and self.language.name != PYTHON.name:
            raise Fault(
                Sentence("the question's adapter is in Python, and cannot call {file}", file=self.file)
            )

    def function_of(self, question: Question) -> str:
        """The name under which this file defines it."""
        return next((name for name in question.functions if name in self.defined), question.function)

    def start(self) -> Greeting:
        """Start a fresh process, and another without any statement that proves fatal."""
        while not self._loads():
            if len(self.accidents) >= MOST_ACCIDENTS:
                raise CannotLoad("; ".join(f"{place}: {how}" for place, how in self.accidents.items()))
        return Greeting(operations={})

    def _loads(self) -> bool:
        self.close()
        channel = self.channel = self.timed = TimedChannel(self.launch())  # pyright: ignore[reportArgumentType]
        told = {name: _told(each, self.assignment.files.adapters) for name, each in self.asked.items()}
        channel.send([{"file": self.file, "questions": told, "avoided": list(self.accidents)}])
        allowance = LIMITS_TO_LOAD * max(self.time_limit, 5.0)
        place, limit = None, allowance
        try:
            while "running" in (message := channel.receive(_is_news, limit)):
                place, left = _text(message["running"]), allowance - channel.spent
                limit = left if message.get("is_import") else min(left, self.time_limit)
        except (TimeoutError, Ended) as error:
            how = str(error) or f"it was still running after {limit:.3g} s"
            if place is None or place in self.accidents:
                raise CannotLoad(how) from None
            self.accidents[place] = how
            return False
        self.defined, self.problems = _texts(message, "defined"), _texts(message, "problems")
        self.missing_packages = sorted(set(_texts(message, "missing")))
        return True

    def ask(self, requests: Sequence[Request], seconds: float) -> Iterator[Reply]:
        """A hang ends the question, so that it is waited for only once."""
        if self.ending:
            yield self.ending
            return
        question = self.asked[self.question]
        operation, calls = question.signature.operation, question.calls
        with_calls = [self._with_calls(request, calls) for request in requests]
        for request, sent, reply in zip(requests, with_calls, super().ask(with_calls, seconds), strict=False):
            self.spent += reply.seconds
            self.ending = self._ending(reply, seconds)
            if self.ending:
                self.close()
                yield self.ending
                return
            opened = self._opened(request, reply)
            if isinstance(opened, Answer):
                opened = _assembled(opened, calls, request, len(sent.arguments["calls"]))
            yield self.language.reply(operation, request, opened)

    def _with_calls(self, request: Request, calls: Calls) -> Request:
        sent = [[self._sent(given) for given in call] for call in calls.of(request.arguments)]
        return Request(self.question, request.arguments | {"calls": sent}, request.random_seed)

    def _sent(self, given: Given) -> dict[str, Any]:
        argument, value, form = given
        kind = {"is_several": argument.is_several, "is_data": isinstance(argument, Subject)}
        return {"value": self.language.handed(argument, value), "form": form, **kind}

    def _ending(self, reply: Reply, seconds: float) -> Reply | None:
        if reply.kind == "timeout":
            where = f", at {_text(self.timed.place)}" if self.timed and self.timed.place else ""
            return Reply(
                "timeout", message=f"it was still running after {seconds:g} s{where}", seconds=seconds
            )
        if self.spent > self.allowance:
            return Reply("timeout", message=f"its calls took more than {self.allowance:g} s in all")
        match reply.answer:
            case {"is_out_of_memory": True, "error": error}:  # as a loop is that also fills a list
                return Reply(
                    "died", message=f"it used up its {self.policy.memory} MB of memory: {_text(error)}"
                )
        return None

    def _opened(self, request: Request, reply: Reply) -> Reply:
        match reply.kind, reply.answer:
            case "answer", {"value": {"returned": list(returned), **rest}, "ready_made": list(used)}:
                if isinstance(to_fit := rest.get("to_fit"), list):
                    self.given_to_fit[self.function_of(self.asked[self.question])] = to_fit
                ready_made = tuple(map(_text, used[:5]))
                return Answer(
                    "answer", seconds=reply.seconds, ready_made=ready_made, returned=tuple(returned)
                )
            case "answer", {"error": str(error), **details}:
                if details.get("is_in_adapter") and self.file:
                    self._rehearse(request, _text(error))
                if isinstance(package := details.get("missing"), str) and self.file:
                    self.close()
                    raise MissingPackage(_text(package[:80]))
                return Reply("raised", message=_text(error), seconds=reply.seconds)
            case "answer" | "unsupported", _:
                return Reply("raised", message="its reply cannot be read")
        return replace(reply, message=_text(reply.message))

    def _rehearse(self, request: Request, error: str) -> None:
        """The adapter is at fault if it meets the same error in a process that holds no student's code."""
        if (self.question, error) in self.rehearsed or len(self.rehearsed) >= MOST_REHEARSALS:
            return
        self.rehearsed.add((self.question, error))
        provided = with_provided(Contents(), self.assignment.files.provided)
        with Program(self.assignment, provided, "", self.policy) as alone:
            alone.turn_to(self.question, self.time_limit)
            reply = next(alone.ask([request], self.time_limit))
        if reply.kind == "raised" and reply.message == error:
            self.close()
            raise AdapterFault(
                f"the adapter of the question {self.question!r} has an error of its own: {error}"
            )


def _assembled(reply: Answer, calls: Calls, request: Request, count: int) -> Reply:
    if len(reply.returned) != count:
        return Reply("raised", message="its reply cannot be read")
    return replace(reply, answer=calls.answer([*reply.returned], request.arguments))


def _told(question: Question, adapters: str) -> dict[str, Any]:
    """What the submission's process learns of a question."""
    marking = question.calls.operation.marking
    return {
        "functions": question.functions,
        "adapter": _adapter(question.adapter, adapters) if question.adapter else None,
        "allow": question.allow,
        "ready_made": marking.ready_made,
        "repeats_until_settled": marking.repeats_until_settled,
    }


def _adapter(adapter: str, adapters: str) -> tuple[str, str]:
    """Its source and its name. A question names a function of the file of adapters, or holds the code."""
    return (adapters, adapter) if adapter.isidentifier() else (adapter, "adapter")


def _imports_of(assignment: Assignment) -> list[str]:
    """The teacher's code, and what the forms of the arguments need."""
    modules = [
        data.decode(errors="replace") for name, data in assignment.files.provided.items() if is_code(name)
    ]
    adapters = [assignment.files.adapters, *(each.adapter or "" for each in assignment.questions)]
    return [*modules, *adapters, "import pandas" if assignment.has_frames else ""]


def _is_news(message: dict[str, Any]) -> bool:
    return "running" in message or "defined" in message


def _texts(message: dict[str, Any], key: str) -> list[str]:
    found = message.get(key)
    return [_text(each) for each in found[:2000]] if isinstance(found, list) else []


def _text(said: Any) -> str:
    return printable(str(said)[:600])
