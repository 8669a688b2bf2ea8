import pytest

from clusterspec.conformance.grading.sandbox import program
from tests.conformance.grading.lab import outcome, with_cah


@pytest.mark.slow
@pytest.mark.parametrize("waste", [0, 300_000])
def test_a_slow_function_keeps_its_marks_and_a_hang_does_not_whatever_time_it_wastes(waste):
    slow = f"sum(range({waste} + len(points) ** 5))\nreturn own(points)"
    assert outcome(with_cah(slow), time_limit=0.5, max_size=100) == (10, ["slow"])
    hangs = f"sum(range({waste}))\nwhile len(points) > 16:\n    pass\nreturn own(points)"
    total, flags = outcome(with_cah(hangs), time_limit=0.5)
    assert total <= 5 and flags == ["timeout"]


def test_a_table_of_small_counts_and_then_a_loop_is_a_hang():
    source = "def s(n, k):\n    while n > 8:\n        pass\n"
    source += "    return int(n == k) if k == 0 or k >= n else s(n - 1, k - 1) + k * s(n - 1, k)"
    question = {"function": "s", "operation": "partition_count", "arguments": ["n", "k"]}
    total, flags = outcome(source, question, time_limit=0.3)
    assert total < 3.5 and flags == ["timeout"]


@pytest.mark.parametrize("step, flag", [("pass", "timeout"), ("rows.append(bytes(1 << 26))", "stopped")])
def test_an_endless_loop_is_waited_for_once(monkeypatch, step, flag):
    launches, launch = [], program.launch
    monkeypatch.setattr(program, "launch", lambda *given: launches.append(given) or launch(*given))
    source = f"def cah(points, method):\n    rows = []\n    while len(rows) < 8:\n        {step}"
    keys = {"arguments": ["points", "method"], "method": ["single", "ward", "average"]}
    assert outcome(source, time_limit=0.3, **keys) == (0, [flag])
    assert len(launches) == 1


def test_counting_by_plain_recursion_is_right():
    source = "def s(n, k):\n    return int(n == k) if k == 0 or k >= n else s(n - 1, k - 1) + k * s(n - 1, k)"
    question = {"function": "s", "operation": "partition_count", "arguments": ["n", "k"]}
    assert outcome(source, question, time_limit=0.3) == (10, [])
