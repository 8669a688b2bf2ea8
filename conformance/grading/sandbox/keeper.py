"""Runs a submission where there is no sandbox. It must keep to its memory, and end with the grader."""

import contextlib
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import psutil

from ...protocol.child import descendants, end_descendants
from .policy import SETTINGS

TICK = 0.05
FOR_LIBRARIES = 300  # MB, which the sandbox does not count either


def _megabytes() -> int:
    total = 0
    for process in descendants(os.getpid()):
        with contextlib.suppress(psutil.Error):
            total += process.memory_info().rss
    return total >> 20


def main(grader: psutil.Process, memory: int, scratch: Path, session: list[str]) -> int | str:
    command = [sys.executable, "-P", "-m", session[0], str(scratch), *session[1:]]
    submission = subprocess.Popen(command, env=os.environ | SETTINGS)
    try:
        while submission.poll() is None:
            if not grader.is_running() or grader.status() == psutil.STATUS_ZOMBIE:
                return "the grader has gone"
            if _megabytes() > memory + FOR_LIBRARIES:
                return f"it used more than {memory} MB of memory"
            time.sleep(TICK)
        return submission.returncode
    finally:
        end_descendants(os.getpid())
        submission.wait()
        shutil.rmtree(scratch, ignore_errors=True)


if __name__ == "__main__":
    sys.exit(main(psutil.Process(int(sys.argv[1])), int(sys.argv[2]), Path(sys.argv[3]), sys.argv[4:]))
