"""The syntax of notebooks, and of their exports. Each file here should answer 1."""

import pytest

from tests.conformance.grading.programs import answer, jupyter

F = "def f(x):\n    return ONE"
COLAB = "# Commented out IPython magic to ensure Python compatibility.\n"
TOOLS = {"my tools.py": "_ONE = 1\nONE = _ONE", "other.ipynb": jupyter("%run tp.ipynb", "ONE = 1")}


@pytest.mark.parametrize(
    "cells",
    [
        [">>> ONE = (1 +\n... 0)\n>>> ONE\n1", F],
        ["In [1]: ONE = 1", F],
        ["    # indented\n    ONE = 1", F],
        ["ONE = %time 1", F],
        ["%%capture output\nONE = 1", F],
        ["ONE = 1", "%%bash\nONE=2", F],
        ["%run -i 'my tools.py'", F],
        ["%run other.ipynb", F],
        ["ONE = 1\nfiles = !ls\nlen?", "def f(x):\n    %time y = ONE\n    !echo\n    return y"],
        ["def f(x):\n    return len('''\n%time x'''.split()) - 1"],
        ["import numpy\nfrom IPython.display import *", "def f(x):\n    clear_output()\n    return 1"],
    ],
    ids=lambda cells: cells[0],
)
def test_in_a_notebook(cells):
    assert answer({"tp.ipynb": jupyter(*cells)} | TOOLS) == 1


@pytest.mark.parametrize(
    "script",
    [
        f"get_ipython().run_cell_magic('time', '', {F!r})\nget_ipython().run_line_magic('time', 'ONE = 1')",
        f"get_ipython().system('ls')\nget_ipython().magic('run \"my tools.py\"')\n{F}",
        f"{COLAB}# %%time\n# ONE = 1\n# \n# def f(x):\n#     return ONE\n\n# ONE = 2",
        f"ONE = 1\n{COLAB}# %%bash\n# ONE=2\n{F}",
    ],
)
def test_in_an_export(script):
    assert answer({"tp.py": script} | TOOLS) == 1


@pytest.mark.slow
def test_pylab_brings_numpy():
    assert answer({"tp.ipynb": jupyter("%pylab inline", "def f(x):\n    return np.sum(ones(1))")}) == 1


def test_an_error_is_placed_in_its_cell():
    found = answer({"work/tp.ipynb": jupyter("1", "%%time\ndef f(x):\n    return 1 / 0")})
    assert found == "ZeroDivisionError: division by zero (work/tp.ipynb cell 2, line 3)"
