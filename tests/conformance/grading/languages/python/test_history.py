"""A function is graded as it stood when its author used it. Each notebook here should answer 1."""

import pytest

from tests.conformance.grading.programs import answer, jupyter, running, said

F = "def f(x):\n    return helper()"
ONE, TWO = "def helper():\n    return 1", "def helper():\n    return 2"
NOTEBOOKS = {
    "a helper's name takes its result": [ONE, F, "helper = helper()"],
    "a built-in's name takes a number": ["def f(x):\n    return min(1, 2)", "min = 20"],
    "a built-in's name is the function's own setting": ["def f(x):\n    return iter", "iter = 1"],
    "a module's name is reused": ["import math", "def f(x):\n    return math.floor(1.5)", "math = 12"],
    "a helper is defined afterwards": [F, ONE],
    "a helper is mended": [TWO, F, ONE],
    "a helper is mended, and tried": [TWO, F, "f(0)", ONE, "f(0)"],
    "a helper is mended before the main guard": [TWO, F, "f(0)", ONE, "if __name__ == '__main__':\n    f(0)"],
    "a helper changes after its use": [ONE, F, "print(f(0))", TWO],
    "a helper changes after a use from afar": [ONE, F, "def main():\n    f(0)", "main()", TWO],
    "a helper changes for another function": [ONE, F, TWO, "def g(x):\n    return helper()"],
    "a setting changes after its use": ["K = 1", "def f(x):\n    return K", "f(0)", "K = 2"],
    "a helper is deleted": [ONE, F, "del helper"],
    "the library's helper comes later": [ONE, F, "from os import getcwd as helper"],
    "the function is mended after a use": [ONE, "def f(x):\n    return 2", "f(0)", F],
    "the function is wrapped": ["def f(x):\n    return 2", "f = lambda x, f=f: f(x) - 1"],
    "a stub follows": [ONE, F, "def f(x):\n    'To do'\n    raise NotImplementedError()"],
    "a stub of the helper follows": [ONE, F, "def helper():\n    pass"],
}


@pytest.mark.parametrize("story", NOTEBOOKS)
def test_later_cells_change_nothing_that_they_should_not(story):
    assert answer({"tp.ipynb": jupyter(*NOTEBOOKS[story])}) == 1


def test_a_version_that_was_never_run_replaces_only_a_stub():
    assert answer({"tp.ipynb": jupyter(ONE, F, "def f(x):\n    return 0", unrun=[2])}) == 1
    assert answer({"tp.ipynb": jupyter(ONE, "def f(x):\n    ...", F, unrun=[2])}) == 1


def test_each_function_has_its_own_helper():
    cells = ONE, F, "f(0)", TWO, "def g(x):\n    return helper()", "g(0)"
    with running({"tp.ipynb": jupyter(*cells)}, functions="fg") as program:
        found = [program.turn_to(name, 60) or said(program) for name in "fgf"]
    assert found == [1, 2, 1]
