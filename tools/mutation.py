"""Mutation testing of spec/ against tests/spec, on a copy: `python -m tools.mutation --help`.

mutmut writes the mutants and switches them on (the extra `mutation`; not on Windows). Its own
runner starts pytest anew for each, which costs more than most of these tests, so they are collected
once here. Messages, strings and whatever lies outside a function are not mutated.
"""

import argparse
import ast
import json
import os
import random
import resource
import shutil
import signal
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import chdir
from fnmatch import fnmatch
from pathlib import Path
from typing import NamedTuple

import hypothesis
import pytest
from _pytest.runner import runtestprotocol
from mutmut.mutation.file_mutation import mutate_file_contents
from mutmut.mutation.trampoline import set_mutant_under_test
from mutmut.state import state

ROOT = Path(__file__).resolve().parents[1]
MEMORY = 3 << 30
QUICK = "not (six or 100_000 or no_table_is_made or heavy_library or false_alarms)"
SETTINGS = r"""[mutmut]
source_paths = clusterspec/spec
disable_mutation_types = string
do_not_mutate_patterns = ^\s*(raise \w+|(return|yield) [\w.]+\.(fails|is_undecided))\((?!.* else )
"""


class Mutant(NamedTuple):
    module: str
    function: str  # as mutmut names it
    name: str
    change: str


class Undecorate(ast.NodeTransformer):
    """Write `@d def f` as `f = d(f)`: mutmut skips decorated functions, and most checks are."""

    def visit_FunctionDef(self, node):
        decorators, node.decorator_list = node.decorator_list, []
        calls = [f"{node.name} = {ast.unparse(each)}({node.name})" for each in reversed(decorators)]
        return [node, *ast.parse("\n".join(calls)).body]


def copy_project():
    """Into the current folder, laid out as it is installed."""
    for folder in "spec", "engines", "reports", "conformance":
        shutil.copytree(ROOT / folder, Path("clusterspec", folder))
    for folder in "tests", "tools", "examples":
        shutil.copytree(ROOT / folder, folder)
    shutil.copy(ROOT / "pyproject.toml", ".")
    Path("clusterspec/__init__.py").touch()
    Path("setup.cfg").write_text(SETTINGS)


def mutate(patterns):
    """Rewrite the matching modules of the copy so that they hold their mutants, and yield those."""
    for path in sorted(Path("clusterspec/spec").rglob("*.py")):
        module = "/".join(path.with_suffix("").parts[2:])
        if not any(fnmatch(f"/{module}", f"/{p}") and p.count("/") == module.count("/") for p in patterns):
            continue
        mutated = mutate_file_contents(
            str(path), ast.unparse(Undecorate().visit(ast.parse(path.read_text())))
        )
        path.write_text(mutated.code)
        functions = [node for node in ast.walk(ast.parse(mutated.code)) if isinstance(node, ast.FunctionDef)]
        lines = {node.name: ast.unparse(node).replace(node.name, "", 1).splitlines() for node in functions}
        prefix = ".".join(path.with_suffix("").parts)
        for name in mutated.mutant_names:
            function = name.rpartition("__mutmut_")[0]
            pairs = zip(lines[f"{function}__mutmut_orig"], lines[name], strict=False)
            changes = (f"{i}\n  - {a.strip()}\n  + {b.strip()}" for i, (a, b) in enumerate(pairs) if a != b)
            change = f"{module} {function}, line {next(changes, name)}"
            yield Mutant(module, f"{prefix}.{function}", f"{prefix}.{name}", change)


def passes(test):
    return not any(report.failed for report in runtestprotocol(test, log=False))


class Trial:
    """A pytest plugin that runs, for each mutant, the tests that reach its function."""

    def __init__(self, mutants, budget, record):
        self.mutants, self.budget, self.record = mutants, budget, record
        self.seconds, self.reaching, self.kills = {}, defaultdict(list), Counter()

    def pytest_runtestloop(self, session):
        set_mutant_under_test("stats")
        for test in session.items:
            state()._stats.clear()
            start = time.process_time()
            assert passes(test), f"{test.nodeid} fails with no mutant"
            self.seconds[test] = time.process_time() - start
            for function in state()._stats:
                self.reaching[function].append(test)
        for mutant in self.mutants:
            self.record(mutant, self.is_killed(mutant))
        return True

    def is_killed(self, mutant):
        """Try the tests that killed its neighbors, then the cheapest, until the budget is spent."""
        tests = sorted(
            self.reaching[mutant.function],
            key=lambda test: (
                self.seconds[test]
                / (1 + 100 * self.kills[mutant.function, test] + 10 * self.kills[mutant.module, test])
            ),
        )
        reader, writer = os.pipe()
        if not (child := os.fork()):
            status = 1
            try:
                set_mutant_under_test(mutant.name)
                status = self.try_tests(tests, writer)
            finally:
                os._exit(status)
        os.close(writer)
        with os.fdopen(reader, "rb") as pipe:
            started = len(pipe.read())
        if killed := os.waitpid(child, 0)[1] != 0:
            self.kills.update([(mutant.function, tests[started - 1]), (mutant.module, tests[started - 1])])
        return killed

    def try_tests(self, tests, progress):
        for test in tests:
            if time.process_time() > self.budget:
                break
            os.write(progress, b".")
            signal.setitimer(signal.ITIMER_PROF, 1 + 5 * self.seconds[test])  # an endless loop is a kill
            if not passes(test):
                return 1
        return 0


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("modules", nargs="*", default=["*", "fast/*"], help="like cut, '*' or 'fast/*'")
    parser.add_argument("--sample", type=int, help="run only so many mutants")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--budget", type=float, default=5, help="CPU seconds after which a mutant survives")
    parser.add_argument("-k", default=QUICK, help="pytest's choice of tests (default: %(default)s)")
    parser.add_argument("--log", type=Path, default=os.devnull, help="outcomes; its kills are not run again")
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    hypothesis.settings.register_profile("mutation", derandomize=True, deadline=None, phases=["generate"])
    hypothesis.settings.load_profile("mutation")
    with options.log.open("a+", buffering=1) as log, tempfile.TemporaryDirectory() as copy, chdir(copy):
        log.seek(0)
        killed = dict(map(json.loads, log))

        def record(mutant, outcome):
            killed[mutant.change] = outcome
            print(json.dumps([mutant.change, outcome]), file=log)

        copy_project()
        sys.path.insert(0, copy)
        mutants = list(mutate(options.modules))
        chosen = random.Random(options.seed).sample(mutants, len(mutants))[: options.sample]
        print(f"{len(mutants)} mutants generated, {len(chosen)} chosen", flush=True)
        trial = Trial([mutant for mutant in chosen if not killed.get(mutant.change)], options.budget, record)
        arguments = ["tests/spec", "-qq", "--tb=no", "--assert=plain", "--capture=no", "-k", options.k]
        if not chosen or pytest.main(arguments, plugins=[trial]):
            sys.exit("no score: there is no such module, or the tests could not run")
    survivors = sorted(mutant.change for mutant in chosen if not killed[mutant.change])
    print(*survivors, sep="\n")
    print(f"{len(chosen) - len(survivors)} of {len(chosen)} killed: {1 - len(survivors) / len(chosen):.1%}")


if __name__ == "__main__":
    main()
