import signal
import subprocess
import sys
import time

import psutil
import pytest

from tests.conformance.engines import write

PARENT = """
    import pathlib, subprocess

    def cut(merges, k):
        child = subprocess.Popen(["sleep", "60"], start_new_session={apart})
        pathlib.Path("writing").write_text(str(child.pid))
        pathlib.Path("writing").rename("pid")
        child.wait()
"""


def eventually(is_so):
    deadline = time.monotonic() + 30
    while not is_so() and time.monotonic() < deadline:
        time.sleep(0.05)
    return is_so()


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.slow
@pytest.mark.parametrize(
    ("ending", "apart"), [(signal.SIGTERM, True), (signal.SIGINT, True), (signal.SIGKILL, False)]
)
def test_what_an_engine_starts_ends_with_the_run(tmp_path, ending, apart):
    write(tmp_path / "mine.py", PARENT.format(apart=apart))
    command = [sys.executable, "-m", "clusterspec", "run", "mine.py", "--time-limit", "50"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE) as run:
        assert eventually((tmp_path / "pid").exists)
        family = psutil.Process(run.pid).children(recursive=True)
        run.send_signal(ending)
        assert b"Traceback" not in run.communicate()[1]
    assert len(family) >= 2 and eventually(lambda: all(map(has_ended, family)))
