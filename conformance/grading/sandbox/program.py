"""A student's file, running. Its process may forge anything, so nothing that it says is taken on trust."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ....spec.core.wording import Sentence
from ...operations.core.registry import operation_named
from ...protocol.child import Ended
from ...protocol.connection import CannotLoad, Connection, Greeting, Reply, Request
from ..assignment import Assignment, Question
from ..languages.registry import PYTHON
from ..submissions.contents import Contents
from .faults import AdapterFault, Fault, MissingPackage
from .launching import launch
from .policy import Policy
from .timing import TimedChannel

TOLD = {"function", "operation", "arguments", "adapter", "allow"}  # the keys of a question that it learns
MOST_ACCIDENTS = 5  # top-level statements that hang, or end the process
MOST_REHEARSALS = 20
LIMITS_TO_LOAD = 6  # in all, as libraries can be slow to import


@dataclass(frozen=True)
class Answer(Reply):
    ready_made: tuple[str, ...] = ()  # the functions that were called on the way


class Program(Connection):
    """`start` and `ask` raise a `Fault` or an `AdapterFault` for what is not the student's doing."""

    def __init__(self, assignment: Assignment, contents: Contents, file: str, policy: Policy) -> None:
        """With no file, it only rehearses the adapters."""
        code = "\n".join([*contents.code.values(), *(each.adapter or "" for each in assignment.questions)])
        self.language = contents.languages.get(file, PYTHON)
        super().__init__(lambda: launch(contents.files, self.language, code, policy))
        self.assignment, self.file, self.policy = assignment, file, policy
        self.time_limit = assignment.time_limit
        self.questions = {each.name: _told(each) for each in assignment.questions}
        self.timed: TimedChannel | None = None  # the present channel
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
        if self.questions[question]["adapter"] and self.language.name != PYTHON.name:
            raise Fault(
                Sentence("the question's adapter is in Python, and cannot call {file}", file=self.file)
            )

    def start(self) -> Greeting:
        """Start a fresh process, and another without any statement that proves fatal."""
        while not self._loads():
            if len(self.accidents) >= MOST_ACCIDENTS:
                raise CannotLoad("; ".join(f"{place}: {how}" for place, how in self.accidents.items()))
        return Greeting(operations={})

    def _loads(self) -> bool:
        self.close()
        channel = self.channel = self.timed = TimedChannel(self.launch())  # pyright: ignore[reportArgumentType]
        channel.send([{"file": self.file, "questions": self.questions, "avoided": list(self.accidents)}])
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
        operation = operation_named(self.questions[self.question]["operation"])
        requests = [request._replace(operation=self.question) for request in requests]
        replies = super().ask([self.language.request(operation, request) for request in requests], seconds)
        for request, reply in zip(requests, replies, strict=False):
            self.spent += reply.seconds
            self.ending = self._ending(reply, seconds)
            if self.ending:
                self.close()
                yield self.ending
                return
            yield self.language.reply(operation, request, self._opened(request, reply))

    def _ending(self, reply: Reply, seconds: float) -> Reply | None:
        if reply.kind == "timeout":
            place = self.timed and self.timed.place
            where = f", at {_text(place)}" if place else ""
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
            case "answer", {"value": value, "ready_made": list(used)}:
                return Answer("answer", value, seconds=reply.seconds, ready_made=tuple(map(_text, used[:5])))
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
        with Program(self.assignment, Contents(), "", self.policy) as alone:
            assert isinstance(alone, Program)
            alone.turn_to(self.question, self.time_limit)
            reply = next(alone.ask([request], self.time_limit))
        if reply.kind == "raised" and reply.message == error:
            self.close()
            raise AdapterFault(
                f"the adapter of the question {self.question!r} has an error of its own: {error}"
            )


def _told(question: Question) -> dict[str, Any]:
    marking = question.signature.operation.marking
    of_the_operation = {
        "ready_made": marking.ready_made,
        "repeats_until_settled": marking.repeats_until_settled,
    }
    return question.model_dump(include=TOLD) | of_the_operation


def _is_news(message: dict[str, Any]) -> bool:
    return "running" in message or "defined" in message


def _texts(message: dict[str, Any], key: str) -> list[str]:
    found = message.get(key)
    return [_text(each) for each in found[:2000]] if isinstance(found, list) else []


def _text(said: Any) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in str(said)[:600])
