"""Serves a Python engine over the line protocol: `python worker.py TARGET`.

This runs in the engine's environment, which may have an older Python and nothing but NumPy.
"""

from __future__ import annotations

import importlib.util
import inspect
import json
import numbers
import os
import platform
import random
import reprlib
import sys
import time
import traceback
import types
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import IO, Any

import numpy as np

PROTOCOL = 1
ESTIMATORS = "clusterspec.engines.adapters.estimators"
ALWAYS_ALLOWED = 2000  # numbers in an answer


def private_streams() -> tuple[IO[bytes], IO[bytes]]:
    """Keep standard input and output for the protocol; what the engine prints or reads goes nowhere."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    return requests, replies


def send(replies: IO[bytes], message: dict[str, Any]) -> None:
    replies.write(json.dumps(message, default=repr).encode() + b"\n")
    replies.flush()


def serve(call: Callable[[str, dict[str, Any]], Any], requests: IO[bytes], replies: IO[bytes]) -> None:
    """Answer each request with `call(operation, arguments)`."""
    for line in requests:
        request = json.loads(line)
        arguments = arguments_of(request)
        seed_generators(request.get("random_seed", 0))
        try:
            start = time.perf_counter()
            answer = call(request["operation"], arguments)
            reply = {"id": request["id"], "seconds": time.perf_counter() - start}
            if is_oversized(answer, request["arguments"]):
                send(replies, {**reply, "oversized": True})
            else:
                send(replies, {**reply, "answer": plain(answer)})
        except NotImplementedError:
            send(replies, {"id": request["id"], "unsupported": True})
        except BaseException as error:
            send(replies, {"id": request["id"], "error": describe(error), "exception": type(error).__name__})


def arguments_of(request: dict[str, Any]) -> dict[str, Any]:
    given = request["arguments"]
    arrays = {name: np.array(given[name], dtype=dtype) for name, dtype in request["arrays"].items()}
    return {**given, **arrays}


def seed_generators(seed: int) -> None:
    """Seed the global generators, and the entropy from which NumPy seeds new ones."""
    random.seed(seed)
    np.random.seed(seed)
    np.random.bit_generator.randbits = random.getrandbits  # pyright: ignore[reportAttributeAccessIssue]


def is_oversized(answer: Any, arguments: dict[str, Any]) -> bool:
    """No right answer has more numbers than a few n×n tables, or a d×d table for each point."""
    count = _count(answer)
    if count <= ALWAYS_ALLOWED:
        return False
    shapes = [(*np.shape(value), 1, 1) for value in _leaves(arguments)]
    return count > ALWAYS_ALLOWED + 4 * sum(max(shape) ** 2 + shape[0] * shape[1] ** 2 for shape in shapes)


def _leaves(value: Any) -> list[Any]:
    """An argument may itself have named parts, as a dendrogram has in R."""
    if not isinstance(value, dict):
        return [value]
    return [leaf for part in value.values() for leaf in _leaves(part)]


def _count(value: Any, depth: int = 6) -> int:
    if isinstance(value, np.ndarray):
        return value.size
    if isinstance(value, dict):
        value = list(value.values())
    if not isinstance(value, (list, tuple)):
        return 1
    is_flat = not depth or not value or isinstance(value[0], (int, float))
    return len(value) if is_flat else sum(_count(item, depth - 1) for item in value)


def plain(value: Any, is_attribute: bool = False) -> Any:
    """The answer as JSON data. An object is its public attributes, among which objects are only described."""
    if value is None or isinstance(value, (bool, str)):
        return value
    if isinstance(value, numbers.Real):
        return _number(value)
    if hasattr(value, "tocoo"):
        sparse = value.tocoo()
        return {name: plain(getattr(sparse, name)) for name in ("shape", "row", "col", "data")}
    if hasattr(value, "__array__"):
        return _array(value, is_attribute)
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        return _collection(value, is_attribute)
    return _object(value, is_attribute)


def _number(value: numbers.Real) -> int | float:
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, numbers.Rational) and value.denominator == 1:
        return int(value.numerator)
    return float(value)


def _array(value: Any, is_attribute: bool) -> Any:
    array = np.asarray(value)
    if array.dtype.kind in "biuU" or (array.dtype.kind == "f" and array.itemsize <= 8):
        return array.tolist()
    return [plain(row, is_attribute) for row in array] if array.ndim else _object(value, is_attribute)


def _collection(value: Iterable[Any], is_attribute: bool) -> Any:
    if isinstance(value, Mapping):
        return {str(plain(key, True)): plain(item, is_attribute) for key, item in value.items()}
    items = [plain(item, is_attribute) for item in value]
    # The order of a set must not depend on how it was filled.
    return sorted(items, key=repr) if isinstance(value, (set, frozenset)) else items


def _object(value: Any, is_attribute: bool) -> dict[str, Any]:
    is_record = not (is_attribute or inspect.ismodule(value) or inspect.isclass(value))
    held = getattr(value, "__dict__", {}) if is_record else {}
    public = {name: plain(item, True) for name, item in held.items() if not name.startswith("_")}
    return public or {type(value).__name__: reprlib.repr(value)}


def describe(error: BaseException) -> str:
    """The exception, and the last place in the engine's own code that it passed through."""
    if isinstance(error, SystemExit):
        text = f"it called exit({'' if error.code is None else repr(error.code)})"
    elif isinstance(error, SyntaxError):
        return f"{type(error).__name__}: {error.msg} ({Path(error.filename or '').name}, line {error.lineno})"
    else:
        text = traceback.format_exception_only(type(error), error)[0].strip()[:400]
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if Path(frame.filename).parent != Path(__file__).parent and not frame.filename.startswith("<frozen")
    ]
    own = [frame for frame in frames if Path(frame.filename).parent == Path(frames[0].filename).parent]
    return f"{text} ({Path(own[-1].filename).name}, line {own[-1].lineno})" if own else text


def source_and_attribute(target: str) -> tuple[str, str]:
    """A target is `file.py` or `module`, and optionally `:attribute`."""
    if ":" not in Path(target).name:
        return target, ""
    source, _, attribute = target.rpartition(":")
    return source, attribute


def load(target: str) -> tuple[Any, types.ModuleType]:
    """The engine, and the module that holds it."""
    source, attribute = source_and_attribute(target)
    engine = module = (
        _import_file(Path(source).resolve()) if source.endswith(".py") else _import_module(source)
    )
    for name in filter(None, attribute.split(".")):
        engine = getattr(engine, name)
    if inspect.isfunction(engine):
        return types.SimpleNamespace(**{attribute.split(".")[-1]: engine}), module
    if hasattr(engine, "fit"):
        engine = _import_module(ESTIMATORS).as_engine(engine)
    return engine() if inspect.isclass(engine) else engine, module


def _import_module(name: str) -> types.ModuleType:
    if not name.startswith("clusterspec."):
        sys.path.insert(0, str(Path.cwd()))
    elif not importlib.util.find_spec("clusterspec"):  # lend our adapters to another environment
        sys.modules["clusterspec"] = types.ModuleType("clusterspec")
        sys.modules["clusterspec"].__path__ = [str(Path(__file__).parents[2])]
    return importlib.import_module(name)


def _import_file(path: Path) -> types.ModuleType:
    package = []
    while (path.parents[len(package)] / "__init__.py").exists():
        package.insert(0, path.parents[len(package)].name)
    sys.path[:0] = [str(path.parent), str(path.parents[len(package)])]
    name = ".".join(package if path.stem == "__init__" else [*package, path.stem])
    name = f"{name}_engine" if name in sys.modules else name
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec and spec.loader
    sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules[name])
    return sys.modules[name]


def parameters(function: Any) -> list[inspect.Parameter]:
    named = inspect.signature(function).parameters.values()
    return [each for each in named if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]


def public_functions(engine: Any) -> dict[str, list[inspect.Parameter]]:
    functions = {}
    for name in dir(engine):
        try:
            if not name.startswith("_"):
                functions[name] = parameters(getattr(engine, name))
        except Exception:  # not a function, or one that has no signature
            continue
    return functions


def greeting(engine: Any, module: Any, functions: dict[str, list[inspect.Parameter]]) -> dict[str, Any]:
    home = getattr(engine, "__name__", None)
    versions = {"python": platform.python_version(), "numpy": np.__version__}
    for owner in (module, engine):
        if hasattr(owner, "__version__"):
            versions["engine"] = owner.__version__
        versions.update(getattr(owner, "VERSIONS", {}))
    return {
        "protocol": PROTOCOL,
        "operations": {name: [each.name for each in named] for name, named in functions.items()},
        "required": {
            name: [each.name for each in named if each.default is each.empty]
            for name, named in functions.items()
        },
        "imported": [
            name
            for name in functions
            if home and not str(getattr(getattr(engine, name), "__module__", home)).startswith(home)
        ],
        "conventions": getattr(engine, "CONVENTIONS", getattr(module, "CONVENTIONS", {})),
        "versions": versions,
        "is_estimator": type(engine).__module__.startswith(ESTIMATORS),
    }


def main(target: str) -> None:
    del sys.path[0]
    sys.argv[:], sys.dont_write_bytecode = [target], True
    requests, replies = private_streams()
    try:
        seed_generators(0)
        engine, module = load(target)
        functions = public_functions(engine)
        send(replies, greeting(engine, module, functions))
    except BaseException as error:
        return send(replies, {"protocol": PROTOCOL, "error": describe(error)})

    def call(operation: str, arguments: dict[str, Any]) -> Any:
        positional = [each for each in functions[operation] if each.kind == each.POSITIONAL_ONLY]
        return getattr(engine, operation)(
            *[arguments.pop(p.name, p.default) for p in positional], **arguments
        )

    return serve(call, requests, replies)


if __name__ == "__main__":
    main(sys.argv[1])
