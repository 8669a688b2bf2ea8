"""Neither the load nor a suspension changes what a submission is charged."""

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
CLASS = {
    **{
        f"class/thread{n}.py": with_cah(IN_A_THREAD, f"from concurrent.futures import *{BURN}# {n}")
        for n in range(5)
    },
    "class/late.py": with_cah("burn(0.4)\nreturn own(points)", BURN),
    "tp.toml": f"time_limit = 0.2\n{ASSIGNMENT}max_size = 5",
}


def _has_a_submission(grader):
    try:
        return any(
            "sandbox.template" in str(each.parent().cmdline()) for each in grader.children(recursive=True)
        )
    except (psutil.Error, AttributeError):
        return False


@pytest.mark.slow
def test_marks_are_the_same_on_one_core_and_across_suspensions(tmp_path):
    def grade(out, jobs, **keys):
        words = ["grade", tmp_path / "tp.toml", tmp_path / "class", "--out", tmp_path / out, "-j", jobs]
        return psutil.Popen([Path(sys.executable).with_name("clusterspec"), *words], stdout=subprocess.DEVNULL, **keys)

    write(tmp_path, CLASS)
    assert grade("alone", "1").wait() == 0
    assert totals(tmp_path / "alone") == {f"thread{n}": 10 for n in range(5)} | {"late": 0}

    core = {min(os.sched_getaffinity(0))}
    assert grade("crowded", "6", preexec_fn=lambda: os.sched_setaffinity(0, core)).wait() == 0
    assert totals(tmp_path / "crowded") == totals(tmp_path / "alone")

    grader, suspensions = grade("suspended", "1", start_new_session=True), 0
    while grader.poll() is None:
        if _has_a_submission(grader):
            os.killpg(grader.pid, signal.SIGSTOP)  # as Ctrl-Z does: the submission goes on
            time.sleep(0.5)
            os.killpg(grader.pid, signal.SIGCONT)
            suspensions += 1
        time.sleep(0.1)
    assert suspensions
    assert totals(tmp_path / "suspended") == totals(tmp_path / "alone")
