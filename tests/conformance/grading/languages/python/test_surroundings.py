"""What honest code does besides computing. Each function here should answer 3."""

import pytest

from clusterspec.conformance.grading.sandbox.faults import MissingPackage
from tests.conformance.grading.programs import REQUEST, answer, running

POOL = "with {}(2) as pool:\n        return sum(pool.map(abs, [1, -2]))"
HONEST = {
    "from multiprocessing.pool import ThreadPool": POOL.format("ThreadPool"),
    "import multiprocessing": POOL.format("multiprocessing.Pool"),
    "from concurrent.futures import ThreadPoolExecutor": POOL.format("ThreadPoolExecutor"),
    "from concurrent.futures import ProcessPoolExecutor": POOL.format("ProcessPoolExecutor"),
    "from tqdm.notebook import tqdm": "return sum(tqdm([1, 2], desc='Sum'))",
    "from tqdm.auto import trange": "return sum(trange(3))",
    "import os\nos.makedirs('a/b')": "return open('a/b/c', 'w').write('abc')",
    "import numpy\nnumpy.savetxt('three', [3])": "return numpy.loadtxt('three')",
    "import os, shutil, tempfile": "with tempfile.TemporaryDirectory() as folder:\n"
    "        os.makedirs('a', exist_ok=True)\n"
    "        open('a/x', 'w').write('3')\n"
    "        shutil.copytree('a', folder + '/a')\n"
    "        return int(open(shutil.move(folder + '/a/x', 'y')).read())",
    "import plotly.graph_objects as go": "figure, (a, b, c) = go.subplots(1, 3)\n"
    "    with go.style():\n"
    "        a.plot(go.colors[5 % len(go.colors)], f'{b.width / 2:.1f}')\n"
    "    return 3",
}


@pytest.mark.parametrize("before", HONEST)
def test_it_works_call_after_call(before):
    with running(f"{before}\ndef f(x):\n    {HONEST[before]}") as program:
        assert {(reply.answer, reply.message) for reply in program.ask([REQUEST] * 80, 5)} == {(3, "")}


def test_an_error_that_a_stand_in_may_have_caused_asks_for_the_real_package():
    with pytest.raises(MissingPackage, match="plotly"):
        answer("import plotly\ndef f(x):\n    for at, panel in enumerate(plotly.panels(2)):\n        x[at]")
    assert "IndexError" in answer("import plotly\ndef f(x):\n    plotly.show()\n    x[2]")
