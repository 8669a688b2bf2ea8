"""On a system with no sandbox, such as Windows or macOS, which Linux plays here."""

import subprocess
import sys
import time
from types import SimpleNamespace

import psutil
import pytest

from clusterspec.conformance.grading.sandbox import launching
from clusterspec.conformance.grading.sandbox.faults import NoSandbox
from clusterspec.conformance.grading.sandbox.policy import Policy
from tests.conformance.grading.programs import answer, running, said
from tests.support import ROOT, require

pytestmark = pytest.mark.slow

BARE = Policy("none", memory=128)


@pytest.fixture(autouse=True)
def _elsewhere(monkeypatch):
    monkeypatch.setattr(launching, "sys", SimpleNamespace(platform="darwin", executable=sys.executable))


def test_nothing_is_run_unless_that_was_asked():
    with pytest.raises(NoSandbox, match="--no-sandbox"):
        answer("")


def test_time_is_that_of_the_process_that_works_and_not_of_its_launcher():
    with running("def f(x):\n    while True: pass", policy=BARE, time_limit=0.3) as program:
        assert program.channel.process.pid != program.channel.child.process.pid
        assert said(program) == "it was still running after 0.3 s, at tp.py, line 2"


def test_a_statement_that_hangs_is_waited_for_once_and_named_without_its_folder():
    files = {"a/tp.py": "K = 1\nwhile K: pass\ndef f(x):\n    return K"}
    with running(files, policy=BARE, time_limit=0.2) as program:
        assert (said(program), list(program.accidents)) == (1, ["a/tp.py, line 2"])


def test_memory_is_limited():
    source = "import threading\ndef f(x):\n    kept = b'x' * (500 << 20)\n    threading.Event().wait()"
    assert "it used more than 128 MB of memory" in answer(source, policy=BARE)


def test_r_runs_too():
    require("Rscript")
    assert answer({"tp.R": "f <- function(x) sum(x)"}, policy=BARE) == 3


GRADER = """
import sys, types
from clusterspec.conformance.grading.sandbox import launching
from tests.conformance.grading.programs import Policy, running, said

launching.sys = types.SimpleNamespace(platform="darwin", executable=sys.executable)
with running("def f(x):\\n    while True: pass", policy=Policy("none"), time_limit=60) as program:
    print(program.channel.process.pid, flush=True)
    said(program)
"""


def test_an_endless_loop_does_not_outlive_the_grader():
    with subprocess.Popen([sys.executable, "-c", GRADER], cwd=ROOT, stdout=subprocess.PIPE) as grader:
        loop = psutil.Process(int(grader.stdout.readline()))
        loaded = loop.cpu_times().user
        while loop.cpu_times().user < loaded + 0.2:  # raises if it ends instead
            time.sleep(0.05)
        grader.kill()
    loop.wait(30)
    assert not loop.is_running()


def test_every_module_imports_without_those_of_unix():
    script = """
import importlib, pkgutil, sys, psutil, subprocess, multiprocessing.pool, numpy
from clusterspec.conformance import grading
sys.modules.update(dict.fromkeys(["fcntl", "pwd", "resource", "termios", "pyseccomp"]))
for module in pkgutil.walk_packages(grading.__path__, grading.__name__ + "."):
    importlib.import_module(module.name)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
