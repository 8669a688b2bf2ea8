"""The same bytes give the same answers."""

import subprocess

import pytest

from clusterspec.conformance.grading.sandbox.policy import Policy
from tests.conformance.grading.programs import answer
from tests.support import require

LUCK = """
import abc, dataclasses, datetime, os, random, time, uuid, numpy

class Point:
    def __init__(self, x):
        self.x = x

class Cluster(abc.ABC):
    def __init__(self, x):
        self.x = [x] * x

def f(x):
    points = {Point(x) for x in range(50)} | {Cluster(x) for x in range(9)}
    return [
        [point.x for point in points], list({"a", "b", "c", "d"}), id([]), id(x), os.getpid(), os.cpu_count(),
        time.time(), time.perf_counter_ns(), time.ctime(), time.strftime("%c"), str(uuid.uuid4()),
        str(datetime.datetime.now()), str(datetime.date.today()),
        random.SystemRandom().random(), random.Random().random(), numpy.random.default_rng().random(),
    ]
"""


@pytest.mark.slow
def test_whatever_the_clock_the_name_or_the_addresses():
    first = answer({"a.py": LUCK})
    assert isinstance(first, list)
    assert answer({f"{'b' * 200}/long name.py": LUCK}, policy=Policy(memory=300)) == first


def test_a_class_keeps_the_hash_that_it_asks_for():
    source = """
import dataclasses, datetime
@dataclasses.dataclass(frozen=True)
class Pair:
    x: int
class Equal:
    def __eq__(self, other):
        return True
class Plain:
    pass
class Row(Plain, tuple):
    pass
def f(x):
    distinct = {Pair(1), Pair(1), Row([1]), Row([1])}
    return len(distinct), Equal.__hash__, type(datetime.datetime.now()) is datetime.datetime
"""
    assert answer(source) == [2, None, True]


@pytest.mark.slow
def test_a_set_that_holds_none_has_one_order():
    if subprocess.run([require("setarch"), "--addr-no-randomize", "true"], check=False).returncode:
        pytest.skip("this container does not let addresses be fixed")
    source = "def f(x):\n    return hash(None)"
    assert answer(source, policy=Policy(memory=301)) == answer(source)
