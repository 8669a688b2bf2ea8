"""A student's file, running. Its time is measured from outside, whatever the load on the machine."""

import contextlib
import queue
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import psutil

from ...protocol.child import Channel, Ended
from ...protocol.connection import CannotLoad, Connection, Greeting, Reply, Request
from ..assignment import Assignment
from ..submissions.contents import Contents
from .launching import Process, launch
from .policy import OUTPUT_BYTES, Policy

TICK = 0.05
MOST_ACCIDENTS = 5  # top-level statements that hang, or end the process
LIMITS_TO_LOAD = 6  # in all, as libraries can be slow to import
WORST_LOAD = 50  # how many times slower a busy machine may be
OUT_OF_TIME = Reply("timeout", message="it gave no answer in the time allowed")


@dataclass(frozen=True)
class Answer(Reply):
    ready_made: tuple[str, ...] = ()  # the functions that were called on the way


class TimedChannel(Channel):
    """Counts the time that the process computes or sleeps, but not the time that it waits for a core."""

    def __init__(self, child: Process) -> None:
        self.process = psutil.Process(child.pid)
        self.spent = self.computed = self.allowed = 0.0
        self.heard, self.looked = 0, time.monotonic()
        super().__init__(child)

    def receive(self, is_wanted: Any, seconds: float) -> dict[str, Any]:
        self.allowed = self.recent() + seconds
        return super().receive(is_wanted, seconds * WORST_LOAD)

    def clock(self, waited: float = 0.0) -> float:
        with contextlib.suppress(psutil.Error):
            computed, is_asleep = sum(self.process.cpu_times()[:2]), self.process.status() == "sleeping"
            self.spent += max(computed - self.computed, waited * is_asleep)
            self.computed, self.looked = computed, time.monotonic()
        return self.spent

    def recent(self) -> float:
        return self.clock() if time.monotonic() > self.looked + TICK else self.spent

    def _chunk(self) -> bytes:
        self.room.release()
        while self.spent <= self.allowed and time.monotonic() < self.deadline:
            try:
                chunk = self.incoming.get(timeout=TICK)
            except queue.Empty:
                self.clock(TICK)
                continue
            self.recent()
            self.heard += len(chunk)
            if self.heard > OUTPUT_BYTES:
                self.close()
                raise Ended(f"its answers take more than {OUTPUT_BYTES >> 20} MB")
            return chunk
        self.close()
        raise TimeoutError


class Program(Connection):
    channel: TimedChannel | None

    def __init__(self, assignment: Assignment, contents: Contents, file: str, policy: Policy) -> None:
        code = "\n".join([*contents.code.values(), *(each.adapter or "" for each in assignment.questions)])
        super().__init__(lambda: launch(contents.files, contents.languages[file], code, policy))
        self.time_limit, self.file = assignment.time_limit, file
        self.questions = {
            question.name: question.model_dump(
                include={"function", "operation", "arguments", "adapter", "allow"}
            )
            for question in assignment.questions
        }
        self.accidents: dict[str, str] = {}  # by the place of the statement
        self.defined: list[str] = []
        self.problems: list[str] = []
        self.question, self.allowance, self.spent = "", 0.0, 0.0
        self.ending: Reply | None = None

    def turn_to(self, question: str, allowance: float) -> None:
        """The next requests are for this question, and may take this many seconds in all."""
        self.question, self.allowance, self.spent, self.ending = question, allowance, 0.0, None

    def start(self) -> Greeting:
        """Start a fresh process, and another without any statement that proves fatal."""
        while not self._loads():
            if len(self.accidents) >= MOST_ACCIDENTS:
                raise CannotLoad("; ".join(f"{place}: {how}" for place, how in self.accidents.items()))
        return Greeting(operations={})

    def _loads(self) -> bool:
        self.close()
        channel = self.channel = TimedChannel(self.launch())  # pyright: ignore
        channel.send([{"file": self.file, "questions": self.questions, "avoided": list(self.accidents)}])
        place, allowance = None, LIMITS_TO_LOAD * max(self.time_limit, 5.0)
        try:
            while True:
                left = allowance - channel.spent
                is_brief = place is not None and not place.endswith("import")
                message = channel.receive(_is_news, min(left, self.time_limit) if is_brief else left)
                if "protocol" in message:
                    self.defined, self.problems = _texts(message, "defined"), _texts(message, "problems")
                    return True
                place = _text(message["running"])
        except (TimeoutError, Ended) as error:
            how = str(error) or f"it was still running after {self.time_limit:g} s"
            if place is None or place in self.accidents:
                raise CannotLoad(how) from None
            self.accidents[place] = how
            return False

    def ask(self, requests: Sequence[Request], seconds: float) -> Iterator[Reply]:
        """A hang ends the question, so that it is waited for only once."""
        if self.ending:
            yield self.ending
            return
        before = self.channel.spent if self.channel and self.channel.is_open else 0.0
        for reply in super().ask(
            [request._replace(operation=self.question) for request in requests], seconds
        ):
            assert self.channel
            self.spent, before = self.spent + self.channel.spent - before, self.channel.spent
            reply = _opened(reply)
            if reply.kind == "timeout" or self.spent > self.allowance:
                reply = OUT_OF_TIME
            elif reply.message.startswith("MemoryError"):  # as a loop does that also fills a list
                reply = Reply("died", message=f"it used up its memory: {reply.message}")
            else:
                yield reply
                continue
            self.close()
            self.ending = reply
            yield reply
            return


def _opened(reply: Reply) -> Reply:
    """The process may forge anything, so it can neither decline a case nor say how long one took."""
    match reply.kind, reply.answer:
        case "answer", [answer, None, list(used)]:
            return Answer("answer", answer, ready_made=tuple(map(_text, used[:5])))
        case "answer", [_, str(failure), _]:
            return Reply("raised", message=_text(failure))
        case "answer" | "unsupported", _:
            return Reply("raised", message="its reply cannot be read")
    return replace(reply, message=_text(reply.message))


def _is_news(message: dict[str, Any]) -> bool:
    return "running" in message or "protocol" in message


def _texts(message: dict[str, Any], key: str) -> list[str]:
    found = message.get(key)
    return [_text(each) for each in found[:2000]] if isinstance(found, list) else []


def _text(said: Any) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in str(said)[:600])
