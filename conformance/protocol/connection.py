"""The line protocol, from our side: a greeting, then a reply to each request."""

import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter
from typing import Any, Literal, NamedTuple, Self

from pydantic import BaseModel, ValidationError

from .child import Channel, Child, Ended, Subprocess
from .worker import PROTOCOL, is_oversized

LOAD_SECONDS = 30.0


class Greeting(BaseModel):
    operations: dict[str, list[str]]  # the arguments that each one names
    required: dict[str, list[str]] = {}  # those that it cannot do without
    imported: list[str] = []  # functions that may be mere helpers from elsewhere
    conventions: dict[str, Any] = {}
    versions: dict[str, Any] = {}
    is_estimator: bool = False  # our worker has wrapped it in an adapter


class Request(NamedTuple):
    operation: str
    arguments: dict[str, Any]
    random_seed: int = 0


@dataclass(frozen=True)
class Reply:
    kind: Literal["answer", "unsupported", "raised", "died", "timeout"]
    answer: Any = None
    message: str = ""
    seconds: float = 0.0
    exception: str = ""  # the name of its class, where the engine says


class CannotLoad(Exception):
    """The engine never got as far as a greeting."""


def python_launcher(target: str, python: str | None = None) -> Callable[[], Child]:
    return lambda: Subprocess([python or sys.executable, str(Path(__file__).with_name("worker.py")), target])


class Connection:
    """One process serves many requests, and is started again when it dies or has to be stopped."""

    def __init__(
        self, launch: Callable[[], Child], load_seconds: float = LOAD_SECONDS, is_ours: bool = True
    ) -> None:
        self.launch, self.load_seconds = launch, load_seconds
        self.is_ours = is_ours  # one of our workers, which is also told which arguments are arrays
        self.channel: Channel | None = None
        self.sent = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        if self.channel and self.channel.is_open:
            self.channel.close()

    def start(self) -> Greeting:
        """Start a fresh process."""
        self.close()
        try:
            self.channel = Channel(self.launch())
            hello = self.channel.receive(lambda message: "protocol" in message, self.load_seconds)
            if "error" in hello:
                raise CannotLoad(str(hello["error"]))
            if hello["protocol"] != PROTOCOL:
                raise CannotLoad(f"it speaks protocol {hello['protocol']!r}, and we speak {PROTOCOL}")
            return Greeting.model_validate(hello)
        except TimeoutError:
            raise CannotLoad(f"it was still loading after {self.load_seconds:g} s") from None
        except (Ended, OSError) as error:
            raise CannotLoad(str(error)) from None
        except ValidationError as error:
            problem = error.errors()[0]
            raise CannotLoad(f"{'.'.join(map(str, problem['loc']))} is not valid: {problem['msg']}") from None

    def ask(self, requests: Sequence[Request], seconds: float) -> Iterator[Reply]:
        """Send all the requests at once. The replies stop after a death or a timeout."""
        if not (self.channel and self.channel.is_open):
            try:
                self.start()
            except CannotLoad as error:
                self.close()
                yield Reply("died", message=f"it could not be started again: {error}")
                return
        assert self.channel
        ids = range(self.sent, self.sent + len(requests))
        self.sent += len(requests)
        self.channel.send([self._message(id, request) for id, request in zip(ids, requests, strict=True)])
        for id, request in zip(ids, requests, strict=True):
            start = perf_counter()
            try:
                message = self.channel.receive(lambda message, id=id: message.get("id") == id, seconds)
            except TimeoutError:
                yield Reply("timeout", message=f"it gave no answer within {seconds:g} s", seconds=seconds)
                return
            except Ended as ended:
                yield Reply("died", message=str(ended))
                return
            if message.get("oversized") or is_oversized(message.get("answer"), request.arguments):
                self.close()  # or it would go on with the requests that are waiting
                yield Reply("died", message="its answer is far larger than any right one, so it was stopped")
                return
            yield _reply(message, perf_counter() - start)

    def _message(self, id: int, request: Request) -> dict[str, Any]:
        arrays = {
            name: value.dtype.name
            for name, value in request.arguments.items()
            if hasattr(value, "dtype") and value.ndim
        }
        return {"id": id, **request._asdict(), **({"arrays": arrays} if self.is_ours else {})}


def _reply(message: dict[str, Any], waited: float) -> Reply:
    if message.get("unsupported"):
        return Reply("unsupported")
    if "error" in message:
        return Reply(
            "raised", message=str(message["error"])[:600], exception=str(message.get("exception", ""))[:80]
        )
    seconds = message.get("seconds")
    is_timed = isinstance(seconds, int | float) and 0 <= seconds < 1e6
    return Reply("answer", message.get("answer"), seconds=seconds if is_timed else waited)  # pyright: ignore
