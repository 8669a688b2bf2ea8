"""Neither the load nor a suspension changes what a submission is charged."""

import contextlib
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from tests.conformance.grading.lab import ASSIGNMENT, totals, with_cah, write
from tests.conformance.grading.programs import REQUEST, answer, running

BURN = """
import time
def burn(seconds):
    start = time.thread_time()
    while time.thread_time() < start + seconds:
        pass
"""


@pytest.mark.parametrize(
    "wait", ["while True: pass", "threading.Event().wait()", "import queue; queue.Queue().get()"]
)
def test_a_timeout_gives_its_limit_and_the_line(wait):
    source = f"import threading\ndef f(x):\n    g()\ndef g():\n    {wait}"
    assert answer(source, time_limit=0.2) == "it was still running after 0.2 s, at tp.py, line 5"


@pytest.mark.slow
def test_a_process_that_forges_its_clock_and_will_not_be_interrupted_still_times_out():
    source = (
        "import os, signal\ndef f(x):\n    signal.signal(signal.SIGINT, signal.SIG_IGN)\n"
        '    while True:\n        os.write(5, b\'{"at": 0, "clock": 0}\\n\'); sum(range(10**5))'
    )
    assert answer(source, time_limit=0.2).startswith("it was still running after 0.2 s")


def test_each_call_is_charged_its_own_time_however_late_we_read_it():
    source = f"{BURN}\nCOSTS = [0.3, 0.1, 0.1, 0.1, 0]\ndef f(x):\n    burn(COSTS.pop())"
    with running(source) as program:
        replies = program.ask([REQUEST] * 5, 0.2)
        next(replies)
        while program.channel.process.status() != psutil.STATUS_SLEEPING:
            time.sleep(0.01)
        assert [reply.kind for reply in replies] == ["answer", "answer", "answer", "timeout"]


IN_A_THREAD = "with ThreadPoolExecutor(1) as pool:\n    pool.submit(burn, 0.001).result()\nreturn own(points)"
THREADED = with_cah(IN_A_THREAD, f"from concurrent.futures import *{BURN}")
CLASS = {
    "class/threaded.py": THREADED,
    "class/late.py": with_cah("burn(0.4)\nreturn own(points)", BURN),
    "tp.toml": f"time_limit = 0.2\n{ASSIGNMENT}max_size = 5",
}
MARKS = {"threaded": 10, "late": 0}


def grading(folder, jobs, **keys):
    words = ["grade", folder / "tp.toml", folder / "class", "--out", folder / "out", "-j", str(jobs)]
    program = Path(sys.executable).with_name("clusterspec")
    return psutil.Popen([program, *words], stdout=subprocess.DEVNULL, **keys)


def submissions_of(grader):
    with contextlib.suppress(psutil.Error):
        templates = [
            each for each in grader.children(recursive=True) if "sandbox.template" in str(each.cmdline())
        ]
        return [each for each in templates if each.parent() in templates]
    return []


@pytest.mark.slow
def test_marks_of_one_job_alone(tmp_path):
    assert grading(write(tmp_path, CLASS), 1).wait() == 0
    assert totals(tmp_path / "out") == MARKS


@pytest.mark.slow
def test_marks_of_six_jobs_on_one_core(tmp_path):
    write(tmp_path, CLASS | {f"class/{name}.py": f"{THREADED}# {name}" for name in "abcd"})
    core = {min(os.sched_getaffinity(0))}
    assert grading(tmp_path, 6, preexec_fn=lambda: os.sched_setaffinity(0, core)).wait() == 0
    assert totals(tmp_path / "out") == MARKS | dict.fromkeys("abcd", 10)


@pytest.mark.slow
def test_marks_across_a_suspension(tmp_path):
    grader, seen = grading(write(tmp_path, CLASS), 1, start_new_session=True), set()
    while grader.poll() is None:
        if working := {each for each in submissions_of(grader) if _has_begun(each)} - seen:
            seen |= working
            os.killpg(grader.pid, signal.SIGSTOP)  # as Ctrl-Z does: the submission goes on
            time.sleep(1)
            os.killpg(grader.pid, signal.SIGCONT)
        time.sleep(0.03)
    assert seen
    assert totals(tmp_path / "out") == MARKS


def _has_begun(submission):
    with contextlib.suppress(psutil.Error):
        return submission.cpu_times().user > 0.05
    return False
