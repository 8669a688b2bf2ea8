"""`clusterspec run`, on engines that misbehave in every way but the mathematical one."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from clusterspec.conformance.cases import suite
from clusterspec.conformance.operations.core.registry import operations
from clusterspec.conformance.run import runner
from tests.conformance.engines import DISTANCES, WPGMA, clusterspec, failures, record_of, write
from tests.support import ROOT

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_right_engine_exits_with_0_and_a_wrong_one_with_1():
    assert "8 clauses hold" in clusterspec("run", write("mine.py", DISTANCES))
    assert "that is WPGMA" in clusterspec("run", WPGMA, status=1)


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("def cut(merges, k)\n", "SyntaxError: expected ':' (mine.py, line 1)"),
        ("import no_such_library", "No module named 'no_such_library'"),
        ("exit(3)", "it called exit(3)"),
        ("while True: pass", "still loading after 3 s"),
        ("CONVENTIONS = {'ward_hieght': 'delta'}", "did you mean 'ward_height'"),
    ],
)
def test_an_engine_that_cannot_load_stops_no_other(source, said):
    engines = write("mine.py", source), write("other.py", DISTANCES)
    output = clusterspec("run", *engines, "--time-limit", 1, status=1)
    assert "ERROR mine: engine.loads" in output and said in output
    assert "other 8 clauses hold" in output


@pytest.mark.parametrize(
    ("cut", "said"),
    [
        ("def cut(merge, k): return []", "did you mean 'merges'"),
        ("def cut(merges): return []", "cut must name the argument 'k'"),
        ("def cut(merges, k): return 1 / 0", "ZeroDivisionError: division by zero (mine.py, line 7)"),
        ("def cut(merges, k): pass", "a `return` is missing"),
        ("def cut(merges, k): exit()", "it called exit()"),
        ("def cut(merges, k): import os; os._exit(4)", "ended with status 4"),
        ("def cut(merges, k): import ctypes; ctypes.string_at(0)", "Segmentation fault"),
        ("def cut(merges, k):\n    while True: pass", "no answer within"),
        ("def cut(merges, k): return input()", "EOFError"),
    ],
)
def test_a_broken_function_costs_its_own_operation_only(cut, said):
    count = "from clusterspec.spec import partition_count as S\ndef partition_count(n, k): return S(n, k)"
    output = clusterspec("run", write("mine.py", DISTANCES, cut, count), "--time-limit", 1, status=1)
    assert said in output
    assert "distances.value ✓ pass" in output and "partition_count.stirling ✓ pass" in output


def test_a_malformed_answer_fails_the_form_of_any_operation():
    answers = "['text', [[float('nan')] * 4] * 2, {'a': object()}, [[1], [2, [3]]]]"
    functions = [
        f"def {name}({', '.join(f'{each}=None' for each in operation.names)}): return next(answers)"
        for name, operation in operations().items()
    ]
    record = record_of(
        write("mine.py", f"import itertools\nanswers = itertools.cycle({answers})", *functions),
        patterns=("well-formed",),
    )
    assert failures(record).keys() == {f"{name}.well-formed" for name in operations()}


def test_unsupported_is_shown_and_is_never_a_pass():
    output = clusterspec(
        "run", write("mine.py", "def linkage(points, method): raise NotImplementedError"), status=2
    )
    assert "nothing was checked" in output
    assert "did you mean linkage?" in clusterspec(
        "run", write("near.py", "def Linkages(points): ..."), status=2
    )


def test_cases_that_an_engine_turns_down_are_reported():
    picky = DISTANCES.replace("return", "if len(points) == 4: raise NotImplementedError\n        return")
    assert re.search(
        r"unsupported in distances: \d+ cases, such as distances/", clusterspec("run", write("a.py", picky))
    )


def test_a_slow_engine_is_not_run_to_the_end_once_it_is_known_to_be_wrong(monkeypatch):
    monkeypatch.setattr(runner, "PATIENCE", 1)
    slow = DISTANCES.replace("return", "import time; time.sleep(0.2)\n        return 2 *")
    value = failures(record_of(write("mine.py", slow), patterns=("distances.value",)))["distances.value"]
    assert 5 <= value.failures <= value.cases < 50


def test_a_declared_size_is_respected_and_qualifies_the_verdict():
    small = DISTANCES.replace("return", "assert len(points) <= 5\n        return")
    assert "hold up to 5 points" in clusterspec("run", write("a.py", small, "CONVENTIONS = {'max_size': 5}"))


def test_a_method_that_is_refused_the_wrong_way_gets_a_hint():
    picky = WPGMA.read_text(encoding="utf-8").replace("NotImplementedError", "ValueError(method)")
    assert (
        "raise NotImplementedError"
        in failures(record_of(write("a.py", picky)))["linkage.well-formed"].diagnosis
    )


def test_a_declared_convention_is_enforced_and_another_is_inferred():
    ward = """
        from scipy.cluster import hierarchy
        def linkage(points, method):
            if method != "ward":
                raise NotImplementedError
            return hierarchy.linkage(points, method)
    """
    assert "ward_height = sqrt(2n*delta) inferred" in clusterspec("run", write("a.py", ward))
    declared = write("b.py", ward, "CONVENTIONS = {'ward_height': 'delta'}")
    assert "linkage.height" in failures(record_of(declared))


def test_a_convention_that_changes_between_answers_fails():
    fickle = """
        from scipy.cluster import hierarchy
        def linkage(points, method):
            if method != "ward":
                raise NotImplementedError
            return hierarchy.linkage(points, method) ** [1, 1, 1 + len(points) % 2, 1]
    """
    assert "linkage.height" in failures(record_of(write("mine.py", fickle)))


def test_a_class_and_a_function_take_what_their_module_declares():
    declarations = "VERSIONS = {'mine': '7.1'}\nCONVENTIONS = {'max_size': 5}"
    write("mine.py", DISTANCES, declarations, "class Engine:\n    distances = staticmethod(distances)")
    output = clusterspec("run", "mine.py:Engine", "mine.py:distances")
    assert output.count("mine 7.1") == output.count("hold up to 5") == 2


@pytest.mark.parametrize("side", [60, 1000, 10_000])
def test_an_oversized_answer_stops_the_engine_at_once(side):
    huge = write(
        "mine.py", f"import numpy as np\ndef assign(points, centers): return np.zeros(({side}, {side}))"
    )
    result = failures(record_of(huge))["assign.well-formed"]
    assert result.cases == 2 and "far larger than any right one" in result.counterexample.witness


def test_a_report_replaces_neither_an_engine_nor_the_baseline():
    write("mine.py", DISTANCES)
    clusterspec("run", "mine", "--json", "old.json")
    kept = {path: path.read_bytes() for path in map(Path, ("mine.py", "old.json"))}
    clusterspec("run", "mine", "--html", "mine.py", status=2)
    clusterspec("run", "mine", "--baseline", "old.json", "--html", "old.json", status=2)
    assert kept == {path: path.read_bytes() for path in kept}


def test_redirected_output_needs_no_utf_8_locale():
    command = [sys.executable, "-m", "clusterspec", "run", WPGMA]
    done = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert done.returncode == 1 and "✗ fail" in done.stdout.decode() and not done.stderr


def test_an_engine_may_be_a_class_or_one_function():
    write("mine.py", DISTANCES, "class Engine:\n    def distances(self, points): return distances(points)")
    assert clusterspec("run", "mine:Engine", "mine.py:distances").count("8 clauses hold") == 2


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["absent.py"], "absent.py: there is no such file"),
        (["vectorised"], "did you mean 'vectorized'"),
        (["-k", "linkage.hieght"], "did you mean 'linkage.height'"),
        (["--command", "no-such-program x"], "there is no such program"),
        (["--python", "no-such-python"], "there is no such program"),
        ([WPGMA, "--json", WPGMA], "choose another name"),
        ([WPGMA, "-k", "kmeans"], "nothing was checked"),
    ],
)
def test_a_wrong_call_exits_with_2(words, said):
    assert said in clusterspec("run", *words, status=2)


def test_the_same_seed_gives_the_same_record_and_another_gives_other_cases():
    assert record_of(WPGMA).results == record_of(WPGMA).results != record_of(WPGMA, seed=5).results


def test_case_ids_are_unique_and_a_thorough_suite_holds_the_default_one():
    for name in ("cut", "kmeans", "shortest_paths", "strong_forms"):
        default, thorough = (
            {case.id: case for case in suite(operations()[name], 0, more)} for more in (False, True)
        )
        assert len(default) == len(suite(operations()[name])) and len(thorough) > 4 * len(default)
        assert all(str(case.arguments) == str(thorough[id].arguments) for id, case in default.items())


@pytest.mark.parametrize(
    "engine", [WPGMA, ROOT / "tests/miniatures/wrong/right_on_first_call_only.py", "scipy"]
)
def test_the_snippet_and_the_replay_command_reproduce_a_failure(engine):
    result = record_of(engine, seed=2, patterns=("cut" if engine == "scipy" else "linkage",)).failures[0]
    example = result.counterexample
    assert "clusterspec" not in re.sub(r"sys.path.*", "", example.snippet)
    printed = subprocess.run(
        [sys.executable, "-c", example.snippet], capture_output=True, text=True, check=True
    )
    numbers = [re.findall(r"(?<![\w.])\d+\.?\d{0,5}", text) for text in (printed.stdout, example.returned)]
    assert [*map(float, numbers[0][-len(numbers[1]) :])] == [*map(float, numbers[1])]
    assert result.clause in clusterspec(*shlex.split(example.replay)[1:], status=1)


def test_replay_says_when_a_case_holds_or_does_not_exist():
    assert "cut/grid-3 holds" in clusterspec("replay", "vectorized", "cut/grid-3")
    assert "there is no case" in clusterspec("replay", "vectorized", "cut/gird-3", status=2)


def test_the_starter_engine_runs_and_is_never_overwritten():
    clusterspec("new", "engine")
    assert "clauses hold" in clusterspec("run", "my_engine.py")
    assert "exists already" in clusterspec("new", "engine", status=2)


def test_list_and_explain():
    assert "sorted-mst" in clusterspec("list") and "partition_count n, k" in clusterspec("list", "operations")
    assert "méthode directe" in clusterspec("explain", "linkage.closest-pair")
    assert "did you mean 'linkage.height'" in clusterspec("explain", "linkage.hieght", status=2)


def test_help_imports_no_heavy_library():
    command = [
        sys.executable,
        "-X",
        "importtime",
        "-c",
        "from clusterspec.conformance.cli import main; main()",
        "-h",
    ]
    shown = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "grade" in shown.stdout
    assert not re.search(r"\| +(numpy|scipy|pydantic|jinja2|hypothesis)\n", shown.stderr)


def test_an_engine_that_takes_tables_is_shown_a_plain_one():
    source = """
        from scipy.cluster import hierarchy
        from scipy.spatial.distance import squareform
        def linkage(dissimilarity, method):
            if method != "average":
                raise NotImplementedError
            return hierarchy.linkage(squareform(dissimilarity), "weighted")
    """
    for result in record_of(write("mine.py", source)).failures:
        assert not re.search(r"\.\d{3}", str(result.counterexample.arguments))
