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
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn, Protocol, cast

import psutil

from ...protocol.child import exit_in_words
from .confinement import Confinement
from .policy import DISK_BYTES, MOST_FILES, MOST_THREADS, Policy
from .readable import Needs

TICK = 0.02


class Session(Protocol):
    """The module that a `Language` names."""

    def prepare(self, preparation: Sequence[str]) -> Needs:
        """Do, once and outside the sandbox, all that submissions can share."""
        ...

    def attend(self, folder: Path) -> None:
        """Load the submission that is in this folder, and answer the requests on standard input."""
        ...


def main(home: Path, session: Session, preparation: list[str]) -> None:
    control = socket.socket(fileno=os.dup(0))
    policy = Policy(*json.loads(control.recv(1 << 16)))
    needs = session.prepare(preparation)
    try:
        confinement = Confinement(policy, needs)
    except (ImportError, OSError, RuntimeError) as error:
        _say(control, refusal=str(error))
        return
    gc.freeze()  # or each fork would copy every page, to mark its objects
    _say(control, ready=True)
    while pipes := socket.recv_fds(control, 16, 2)[1]:
        failures, failure = os.pipe()
        if not (pid := os.fork()):
            control.close()
            _become_submission(home / "scratch", session, confinement, [*pipes, failure])
        os.close(failure)
        with open(failures, encoding="utf-8") as said:  # noqa: PTH123
            _say(control, refusal=said.read())
        excess = _guard(psutil.Process(pid), home / "scratch", control)
        # A process that can send no signal did not kill itself.
        is_outside = confinement.syscalls is not None and _was_told_to_end(pid)
        ending = _end(pid)
        # Only now, so that the grader never asks about a process that is still dying.
        for descriptor in pipes:
            os.close(descriptor)
        _remove(home / "scratch")
        control.recv(16)
        _say(control, ending=excess or ending, is_outside=is_outside)


def _say(control: socket.socket, **message: Any) -> None:
    with contextlib.suppress(OSError):  # the grader has gone, which the next read tells
        control.send(json.dumps(message).encode())


def _become_submission(
    scratch: Path, session: Session, confinement: Confinement, pipes: list[int]
) -> NoReturn:
    """The last pipe is closed before any of the student's code runs, so what it says can be trusted."""
    try:
        os.setsid()
        for stream, descriptor in enumerate(pipes):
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
        session.attend(scratch)
    finally:
        os._exit(1)


def _guard(process: psutil.Process, scratch: Path, control: socket.socket) -> str | None:
    """Wait until it ends, or the grader is done with it, or it oversteps: then say how."""
    allowance = _disk_use(scratch) + DISK_BYTES
    while not select.select([control], [], [], TICK)[0] and not _status(process.pid):
        if process.num_threads() > MOST_THREADS:
            return f"it started more than {MOST_THREADS} threads"
        if _disk_use(scratch) > allowance or _written(process) > 8 * DISK_BYTES:
            return f"it wrote more than {DISK_BYTES >> 20} MB or {MOST_FILES} files"
    return None


def _status(pid: int) -> "os.waitid_result | None":
    return os.waitid(os.P_PID, pid, os.WEXITED | os.WNOHANG | os.WNOWAIT)


def _was_told_to_end(pid: int) -> bool:
    """The kernel answers a program's own faults with other signals than these."""
    status, orders = _status(pid), (signal.SIGKILL, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)
    return status is not None and status.si_code != os.CLD_EXITED and status.si_status in orders


def _end(pid: int) -> str:
    with contextlib.suppress(ProcessLookupError):
        os.killpg(pid, signal.SIGKILL)
    return exit_in_words(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))


def _disk_use(scratch: Path) -> float:
    total, count, pending = 0, 0, [str(scratch)]
    while pending:
        with contextlib.suppress(OSError), os.scandir(pending.pop()) as entries:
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
        main(Path(sys.argv[1]), cast(Session, importlib.import_module(sys.argv[2])), sys.argv[3:])
    except ConnectionResetError:
        pass  # the grader was ended before it had read our last message
    finally:
        _remove(Path(sys.argv[1]))
