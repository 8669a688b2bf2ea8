"""The shape of the source: who imports whom, and the examples in its docstrings."""

import ast
import doctest
import importlib
import pkgutil

import pytest

from clusterspec import spec
from clusterspec.conformance.operations.core.registry import operations
from tests.support import ROOT

MAY_IMPORT = {
    "spec": set(),
    "engines": {"spec"},
    "reports": {"spec"},
    "conformance": {"spec", "engines", "reports"},
}
GENERIC = ("cases", "run", "diagnosis", "protocol", "grading", "operations/core")
COMMANDS = ("grading", "solve", "verify", "cli")
BELOW = {  # each folder, and those that it must not import
    "cases": ("protocol", "run", "diagnosis", *COMMANDS),
    "protocol": ("run", "diagnosis", *COMMANDS),
    "run": COMMANDS,
    "diagnosis": COMMANDS,
    "datafiles": ("run", "diagnosis", *COMMANDS),
    "solve": ("grading", "verify", "cli"),
    "verify": ("grading", "cli"),
    "grading": ("verify", "cli"),
}
CLUSTERING = ("scipy.cluster", "scipy.sparse.csgraph", "sklearn", "fastcluster")


def imports(folder):
    """The full name of all that is imported in a folder, with ours given from the root."""
    for path in (ROOT / folder).rglob("*.py"):
        parents = path.relative_to(ROOT).parent.parts
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                base = parents[: len(parents) + 1 - node.level] if node.level else ()
                yield from (".".join(filter(None, (*base, node.module, alias.name))) for alias in node.names)


@pytest.mark.parametrize("folder", MAY_IMPORT)
def test_imports_go_one_way(folder):
    ours = {name.partition(".")[0] for name in imports(folder)} & {*MAY_IMPORT, "clusterspec"}
    assert ours - {folder} == MAY_IMPORT[folder]


@pytest.mark.parametrize("folder", ["spec", "engines/naive", "engines/vectorized", "engines/sorted_mst"])
def test_the_spec_and_the_engines_borrow_no_clustering(folder):
    others = [f"engines.{name}" for name in ("naive", "vectorized", "sorted_mst") if name not in folder]
    scans = ["spec.fast"] * (folder != "spec")
    borrowed = [name for name in imports(folder) if name.startswith((*CLUSTERING, *others, *scans))]
    assert [
        name
        for name in borrowed
        if not name.startswith(("spec.fast.threads", "spec.fast.memory", "spec.fast.compiled"))
    ] == []


@pytest.mark.parametrize("folder", GENERIC)
def test_generic_code_knows_no_operation(folder):
    """Neither by its name, nor by importing its folder."""
    named = [
        f"{path.relative_to(ROOT)}:{node.lineno}"
        for path in (ROOT / "conformance" / folder).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Constant) and node.value in operations()
    ]
    owners = tuple(f"conformance.operations.{name}." for name in operations())
    assert named + [name for name in imports(f"conformance/{folder}") if f"{name}.".startswith(owners)] == []


@pytest.mark.parametrize("folder", BELOW)
def test_the_folders_of_conformance_keep_their_layers(folder):
    above = tuple(f"conformance.{name}." for name in BELOW[folder])
    assert [name for name in imports(f"conformance/{folder}") if f"{name}.".startswith(above)] == []


def test_the_examples_in_docstrings():
    modules = pkgutil.walk_packages(spec.__path__, "clusterspec.spec.")
    outcomes = [doctest.testmod(importlib.import_module(module.name)) for module in modules]
    assert sum(outcome.attempted for outcome in outcomes) >= 7
    assert sum(outcome.failed for outcome in outcomes) == 0
