"""One submission's process: read the brief, load the file, then answer the cases."""

import inspect
import json
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ....protocol.worker import PROTOCOL, plain, private_streams, seed_generators, send, serve
from .loading import Loader
from .ready_made import WATCH, watch_imports
from .surroundings import EMPTY_MEAN, arrange, one_call


def attend(folder: Path) -> None:
    requests, replies = private_streams()
    os.chdir(folder)
    brief = json.loads(requests.readline())
    questions = brief["questions"]
    os.chdir((folder / brief["file"]).parent)
    sys.argv[:] = [brief["file"]]
    seed_generators(0)
    arrange()
    loader = Loader(folder, lambda place: send(replies, {"running": place}), brief["avoided"])
    module = loader.load(brief["file"], [question["function"] for question in questions.values()])
    defined = [name for name, value in vars(module).items() if callable(value)]
    send(replies, {"protocol": PROTOCOL, "defined": defined, "problems": loader.problems})
    adapters = {name: _adapter(question["adapter"]) for name, question in questions.items()}

    def call(name: str, arguments: dict[str, Any]) -> tuple[Any, str | None, set[str]]:
        """The answer, or else the error, and the ready-made functions that were called."""
        question, answer, failure = questions[name], None, None
        WATCH.begin(question["operation"], question["allow"], arguments.get("probe"))
        with one_call(question["operation"]) as empty_means:
            try:
                function = getattr(module, question["function"])
                answer = adapters[name](function, *[arguments[each] for each in question["arguments"]])
                answer = plain(answer) if inspect.isgenerator(answer) else answer
            except BaseException as error:
                failure = loader.explain(error) + (f": {EMPTY_MEAN}" if empty_means else "")
        return answer, failure, WATCH.used  # still growing, if the answer is computed only when read

    serve(call, requests, replies)


def _adapter(source: str | None) -> Callable[..., Any]:
    """The teacher's code runs at the first call, so that its errors are reported like any other."""
    namespace: dict[str, Any] = {}

    def adapted(function: Callable[..., Any], *arguments: Any) -> Any:
        if source is None:
            return function(*arguments)
        if "adapter" not in namespace:
            exec(compile(source, "adapter", "exec"), namespace)
        return namespace["adapter"](function, *arguments)

    return adapted


if __name__ == "__main__":
    watch_imports()
    attend(Path(sys.argv[1]))
