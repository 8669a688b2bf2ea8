"""A few lines that make a failing call again. Only an estimator or a very large input needs clusterspec."""

import ast
import json
import pprint
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np

from ...engines.registry import ADAPTERS
from ..cases import Case, Tag
from ..protocol import shell
from ..protocol.r import habits
from ..protocol.worker import ESTIMATORS, source_and_attribute
from .targets import Target
from .trial import Trial

LARGEST_PRINTED = 60
LARGE_IMPORT = "from clusterspec.conformance.run.ladder import large_input"


def is_unprintable(case: Case) -> bool:
    return Tag.RUNG in case.tags and case.size > LARGEST_PRINTED


def snippet(target: Target, trials: Sequence[Trial], seed: int) -> str:
    """The last trial is the one that fails; any others must be called before it."""
    operation = trials[-1].case.operation.name
    if target.command and is_unprintable(trials[-1].case):
        return f"# Send {operation} these arguments\n{LARGE_IMPORT}\n{_large_input(trials[-1], seed)}"
    if target.is_r:
        return "\n".join([f"source({habits.literal(target.source)})", *map(_call_in_r, trials)])
    if target.command:
        requests = ({"id": id, **trial.call.request._asdict()} for id, trial in enumerate(trials))
        lines = [json.dumps(request, default=lambda array: array.tolist()) for request in requests]
        return shell.with_input(target.command, lines)
    preamble, function = _function(target, operation)
    lines = [] if "import numpy as np" in preamble else ["import numpy as np"]
    lines += [preamble, ""]
    for trial in trials:
        request = trial.call.request
        if "seed" in trial.case.arguments:
            lines.append(
                f"import random; random.seed({request.random_seed}); np.random.seed({request.random_seed})"
            )
        if is_unprintable(trial.case):
            lines += [LARGE_IMPORT, f"print({function}(**{_large_input(trial, seed)}))"]
        else:
            arguments = ", ".join(f"{name}={_literal(value)}" for name, value in request.arguments.items())
            lines.append(f"print({function}({arguments}))")
    return "\n".join(lines)


def _call_in_r(trial: Trial) -> str:
    request = habits.request_in_r(trial.case.operation, trial.call.request)
    arguments = ", ".join(f"{name} = {habits.literal(value)}" for name, value in request.arguments.items())
    seeding = f"set.seed({request.random_seed})\n" if "seed" in trial.case.arguments else ""
    return f"{seeding}print({request.operation}({arguments}))"


def _large_input(trial: Trial, seed: int) -> str:
    names = ", ".join(map(repr, [trial.case.id, *trial.call.request.arguments]))
    return f"large_input({names}, seed={seed})"


def _literal(value: Any) -> str:
    if not isinstance(value, np.ndarray):
        return repr(value)
    kind = ", np.float32" if value.dtype == np.float32 else ""
    return f"np.array({pprint.pformat(value.tolist(), width=400, compact=True)}{kind})"


def _function(target: Target, operation: str) -> tuple[str, str]:
    """The lines that define the engine's function, and its name."""
    if target.source in ADAPTERS.values():
        adapter = files("clusterspec.engines.adapters") / f"{target.source.rpartition('.')[2]}.py"
        return _excerpt(adapter.read_text(encoding="utf-8"), operation), operation
    source, attribute = source_and_attribute(target.source)
    lines, module = [], source
    if source.endswith(".py"):
        module = Path(source).stem
        if Path(source).parent != Path():
            lines.append(f"import sys; sys.path.insert(0, {str(Path(source).parent)!r})")
    name = attribute.partition(".")[0] or operation
    if all(part.isidentifier() for part in module.split(".")):
        lines.append(f"from {module} import {name}")
    else:
        lines.append(f"import runpy; {name} = runpy.run_path({source!r})[{name!r}]")
    if target.is_estimator:
        lines += [f"from {ESTIMATORS} import as_engine", f"engine = as_engine({attribute})"]
        return "\n".join(lines), f"engine.{operation}"
    if attribute.rpartition(".")[2] in ("", operation):
        return "\n".join(lines), attribute or operation
    lines.append(f"engine = {attribute}() if isinstance({attribute}, type) else {attribute}")
    return "\n".join(lines), f"engine.{operation}"


def _excerpt(source: str, function: str) -> str:
    """A function of an adapter, with just the imports and helpers that it needs: the library's own calls."""
    wanted, kept = {function}, {}
    statements = ast.parse(source).body
    for _ in statements:
        for node in statements:
            if _defines(node) & wanted and node.lineno not in kept:
                kept[node.lineno] = node
                wanted |= {name.id for name in ast.walk(_unannotated(node)) if isinstance(name, ast.Name)}
    return "\n".join(ast.unparse(node) for _, node in sorted(kept.items()))


def _defines(node: ast.stmt) -> set[str]:
    match node:
        case ast.Import(names) | ast.ImportFrom(names=names):
            return {alias.asname or alias.name.partition(".")[0] for alias in names}
        case ast.FunctionDef(name) | ast.Assign([ast.Name(name)]):
            return {name}
    return set()


def _unannotated(node: ast.stmt) -> ast.stmt:
    if isinstance(node, ast.FunctionDef):
        node.returns = None
        for argument in node.args.args:
            argument.annotation = None
    return node
