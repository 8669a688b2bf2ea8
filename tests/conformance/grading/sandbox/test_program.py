"""Whose fault it is."""

import pickle
import signal

import pytest

from clusterspec.conformance.grading.sandbox.faults import AdapterFault, MachineFault, MissingPackage
from tests.conformance.grading.programs import answer, running, said

ONE = "def f(x):\n    return 1"


@pytest.mark.parametrize("order", [signal.SIGKILL, signal.SIGTERM])
def test_a_process_killed_from_outside_is_the_machines_fault(order):
    with running(ONE) as program:
        program.channel.process.send_signal(order)
        with pytest.raises(MachineFault, match=f"from outside.*signal {order.value}"):
            said(program)
        assert said(program) == 1


@pytest.mark.slow
def test_so_is_the_end_of_its_template():
    with running(ONE) as program:
        program.channel.process.parent().kill()
        with pytest.raises(MachineFault):
            while True:
                said(program)
    assert answer(ONE) == 1


@pytest.mark.parametrize(
    "ending, words",
    [
        ("os._exit(137)", "status 137"),
        ("os._exit(9)", "status 9"),
        ("os.abort()", "killed by signal"),
        ("signal.setitimer(signal.ITIMER_REAL, 0.001); signal.pause()", "signal 14"),
        ("signal.raise_signal(signal.SIGKILL)", "PermissionError"),
        ("os.closerange(0, 20)", "status 1"),
        ("signal.signal(signal.SIGINT, signal.SIG_DFL); signal.pause()", "signal 2"),
    ],
)
def test_a_student_who_ends_their_own_process_has_no_excuse(ending, words):
    assert words in answer(f"import os, signal\ndef f(x):\n    {ending}", time_limit=0.2)


@pytest.mark.parametrize(
    "files",
    [
        {"tp.py": "def f(x):\n    import absent.part"},
        {"tp.py": "from absent import g\ndef f(x):\n    return g(x)"},
        {"tp.py": "from absent import *\ndef f(x):\n    return g(x)"},
        {"tp.py": "import absent\n@absent.jit\ndef g(x):\n    return 1\ndef f(x):\n    return g(x)"},
        {"tp.py": "import absent\n@absent.jit\ndef f(x):\n    return 1"},
        {
            "tp.py": "from tools import G\ndef f(x):\n    return G",
            "tools.py": "import absent\nG = absent.g()",
        },
    ],
)
def test_a_package_that_the_function_needs_is_missed(files):
    with pytest.raises(MissingPackage) as raised:
        answer(files)
    assert pickle.loads(pickle.dumps(raised.value)).package == "absent"


def test_a_package_that_it_does_not_need_excuses_nothing():
    with running("import absent\ndef f(x):\n    return misspelt") as program:
        assert said(program) == "NameError: name 'misspelt' is not defined (tp.py, line 3)"
        assert program.missing_packages == ["absent"]


def test_a_part_that_a_package_has_lost_is_no_missing_package():
    with running("from numpy.lib.function_base import mean\ndef f(x):\n    return mean(x)") as program:
        assert "is installed, but has no such part (tp.py, line 1)" in said(program)
        assert program.missing_packages == []


@pytest.mark.parametrize(
    "line",
    [
        "f(point)",
        "f(points.to_list())",
        "f(points[:, 5])",
        "[misspelt(row) for row in f(points)]",
        "np.aray(f(points))",
    ],
)
def test_an_error_of_the_adapter_itself_is_the_teachers(line):
    with pytest.raises(AdapterFault, match=r"'f'.*\(adapter, line 3\)"):
        answer(
            "def f(x):\n    return [1]",
            adapter=f"import numpy as np\ndef adapter(f, points):\n    return {line}",
        )


@pytest.mark.parametrize(
    "source",
    [
        "def f(x):\n    return None",
        "def f(x, k):\n    return x",
        "def f(x):\n    import builtins\n    del builtins.reversed\n    return {'rows': []}",
        "def f(x):\n    exec(compile('misspelt', 'adapter', 'exec'))",
    ],
)
def test_an_error_that_the_student_provokes_in_it_is_theirs(source):
    adapter = "def adapter(f, points):\n    rows = f(points)['rows']\n    return reversed(rows)"
    assert "Error" in answer(source, adapter=adapter)
