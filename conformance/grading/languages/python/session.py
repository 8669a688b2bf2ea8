"""One submission's process: read the brief, load the file, then answer the cases."""

import contextlib
import importlib
import json
import os
import signal
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import IO, Any

from ....protocol.worker import arguments_of, plain, private_streams, seed_generators, send
from ...sandbox.readable import Needs, python_needs
from .calling import Question, call
from .chance import make_repeatable
from .identities import number_objects_of
from .loading import Loader
from .mishaps import Mishaps
from .parsing import IMPORTS, Statement
from .ready_made import WATCH, watch_imports
from .rehearsal import rehearse
from .stand_ins import GUESSES
from .surroundings import arrange, one_call

CLOCK = time.process_time  # whatever the student's code does to the module


def prepare(preparation: Sequence[str]) -> Needs:
    watch_imports()
    for name in preparation:
        with contextlib.suppress(Exception):  # the submission that imports it will meet the same error
            importlib.import_module(name)
    return python_needs()


def attend(folder: Path) -> None:
    requests, replies = private_streams()
    session = Session(folder, replies)
    session.say(pid=os.getpid())
    signal.signal(signal.SIGINT, session.say_where)
    session.load(json.loads(requests.readline()))
    for line in requests:
        session.answer(json.loads(line))


class Session:
    def __init__(self, folder: Path, replies: IO[bytes]) -> None:
        self.folder, self.replies, self.mishaps = folder, replies, Mishaps(folder)
        self.questions: dict[str, Question] = {}
        self.loader: Loader | None = None  # none in a rehearsal
        self.question: Question | None = None
        self.function: Any = None

    def say(self, **message: Any) -> None:
        send(self.replies, {**message, "clock": CLOCK()})

    def say_where(self, *_: object) -> None:
        """The grader asks this when time is up."""
        with contextlib.suppress(RuntimeError):  # a reply is being written
            self.say(at=self.mishaps.running())

    def load(self, brief: dict[str, Any]) -> None:
        self.questions, file = brief["questions"], brief["file"]
        os.chdir((self.folder / file).parent if file else self.folder)
        sys.argv[:] = [file]
        seed_generators(0)
        make_repeatable(self.mishaps.labels)
        arrange()
        WATCH.learn(self.questions.values())
        number_objects_of(self.mishaps.labels)
        if not file:
            sys.path.insert(0, str(self.folder))  # an adapter may import what the course provides
        else:
            self.loader = Loader(self.mishaps, self._announce, brief["avoided"])
            self.loader.load(file, [name for each in self.questions.values() for name in each["functions"]])
        self.say(
            defined=self.loader.defined if self.loader else [],
            problems=[mishap.text for mishap in self.mishaps.while_loading],
            missing=[mishap.missing for mishap in self.mishaps.while_loading if mishap.missing],
        )

    def answer(self, request: dict[str, Any]) -> None:
        question, arguments = self.questions[request["operation"]], arguments_of(request)
        seed_generators(request["random_seed"])
        GUESSES.clear()
        WATCH.begin(question, arguments.get("probe"))
        with one_call(question["repeats_until_settled"]):
            try:
                outcome = {"value": plain(self._call(question, arguments))}
            except BaseException as error:
                mishap = self.mishaps.explain(error)
                outcome = {
                    "error": mishap.text,
                    # A real package might have spared it this error.
                    "missing": mishap.missing or next(iter(GUESSES), None),
                    "is_in_adapter": mishap.is_in_adapter,
                    "is_out_of_memory": type(error) is MemoryError,
                }
        self.say(id=request["id"], answer={**outcome, "ready_made": sorted(WATCH.used)})

    def _call(self, question: Question, arguments: dict[str, Any]) -> Any:
        if not self.loader:
            return rehearse(question, arguments)
        if question is not self.question:
            name = next(name for name in question["functions"] if name in self.loader.defined)
            self.function = self.loader.turn_to(name)
            self.question = question
        return call(self.function, question, arguments)

    def _announce(self, statement: Statement) -> None:
        self.say(running=statement.place, is_import=isinstance(statement.node, IMPORTS))


if __name__ == "__main__":
    prepare(sys.argv[2:])
    attend(Path(sys.argv[1]))
