"""A process that imports the libraries once, then forks and guards one submission at a time.

It starts with an empty environment and never reads a submission, so a fork inherits nothing to hide.
"""

import contextlib
import gc
import importlib
import json
import os
import select
import signal
import socket
import subprocess
import sys
from pathlib import Path
from typing import Any, NoReturn

import psutil

from ...protocol.child import exit_in_words
from ..languages.python.ready_made import watch_imports
from ..languages.python.session import attend
from .confinement import Confinement
from .policy import DISK_BYTES, MOST_FILES, MOST_THREADS, Policy

TICK = 0.02


def main(home: Path, modules: list[str]) -> None:
    control = socket.socket(fileno=os.dup(0))
    policy = Policy(*json.loads(control.recv(1 << 16)))
    watch_imports()
    for name in modules:
        with contextlib.suppress(Exception):  # the submission that imports it will meet the same error
            importlib.import_module(name)
    try:
        confinement = Confinement(policy)
    except (ImportError, OSError, RuntimeError) as error:
        _say(control, refusal=str(error))
        return
    gc.freeze()  # or each fork would copy every page, to mark its objects
    _say(control, ready=True)
    while pipes := socket.recv_fds(control, 16, 2)[1]:
        failures, failure = os.pipe()
        if not (pid := os.fork()):
            control.close()
            _become_submission(home / "scratch", confinement, pipes, failure)
        for descriptor in (*pipes, failure):
            os.close(descriptor)
        with open(failures, encoding="utf-8") as said:  # noqa: PTH123
            _say(control, pid=pid, refusal=said.read())
        ending = _guard(psutil.Process(pid), home / "scratch", control)
        _remove(home / "scratch")
        control.recv(16)
        _say(control, ending=ending)


def _say(control: socket.socket, **message: Any) -> None:
    with contextlib.suppress(OSError):  # the grader has gone, which the next read tells
        control.send(json.dumps(message).encode())


def _become_submission(scratch: Path, confinement: Confinement, pipes: list[int], failure: int) -> NoReturn:
    """`failure` is closed before any of the student's code runs, so what it says can be trusted."""
    try:
        os.setsid()
        for stream, descriptor in enumerate((*pipes, failure)):
            os.dup2(descriptor, stream)
        os.closerange(3, 1024)
        confinement.enter(scratch)
    except BaseException as error:
        os.write(2, repr(error).encode())
        os._exit(1)
    try:
        os.environ.update(HOME=str(scratch), TMPDIR=str(scratch))
        if tempfile := sys.modules.get("tempfile"):
            vars(tempfile)["tempdir"] = str(scratch)
        attend(scratch)
    finally:
        os._exit(1)


def _guard(process: psutil.Process, scratch: Path, control: socket.socket) -> str:
    """Wait until it ends, oversteps, or the grader is done with it. Then end it, and say how it ended."""
    excess, allowance = None, _disk_use(scratch) + DISK_BYTES
    while not excess and not select.select([control], [], [], TICK)[0]:
        if os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT):
            break
        if process.num_threads() > MOST_THREADS:
            excess = f"it started more than {MOST_THREADS} threads"
        elif _disk_use(scratch) > allowance or _written(process) > 8 * DISK_BYTES:
            excess = f"it wrote more than {DISK_BYTES >> 20} MB or {MOST_FILES} files"
    os.killpg(process.pid, signal.SIGKILL)
    status = os.waitstatus_to_exitcode(os.waitpid(process.pid, 0)[1])
    return excess or exit_in_words(status)


def _disk_use(scratch: Path) -> float:
    total, count, pending = 0, 0, [str(scratch)]
    while pending:
        with contextlib.suppress(FileNotFoundError, NotADirectoryError), os.scandir(pending.pop()) as entries:
            for entry in entries:
                total, count = total + entry.stat(follow_symlinks=False).st_size, count + 1
                if count > MOST_FILES or len(entry.path) > 2000:
                    return float("inf")
                if entry.is_dir(follow_symlinks=False):
                    pending.append(entry.path)
    return total


def _written(process: psutil.Process) -> int:
    """This counts files that are deleted but still open, which no listing shows."""
    try:
        return process.io_counters().write_bytes
    except (psutil.Error, AttributeError):
        return 0


def _remove(folder: Path) -> None:
    """Folders may be nested deeper than Python can recurse."""
    subprocess.run(["rm", "-rf", "--", folder], check=False)


if __name__ == "__main__":
    try:
        main(Path(sys.argv[1]), sys.argv[2:])
    finally:
        _remove(Path(sys.argv[1]))
