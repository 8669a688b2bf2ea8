"""A child process whose pipes can never block us."""

import contextlib
import json
import os
import queue
import signal
import subprocess
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from typing import IO, Any, Protocol

import psutil
from pydantic_core import to_json

LONGEST_LINE = 1 << 28


class Child(Protocol):
    """What a launcher gives: a plain subprocess, or one in a sandbox."""

    stdin: IO[bytes]
    stdout: IO[bytes]
    longest_line: int

    def stop(self) -> str:
        """End it and all that it started, and say how it ended."""
        ...


class Subprocess:
    longest_line = LONGEST_LINE

    def __init__(self, command: Sequence[str]) -> None:
        pipe = subprocess.PIPE
        environment = {"MPLBACKEND": "Agg", "PYTHONHASHSEED": "0"} | dict(os.environ)
        self.process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=pipe, env=environment, start_new_session=True
        )
        assert self.process.stdin and self.process.stdout
        self.stdin, self.stdout = self.process.stdin, self.process.stdout
        self.complaint = b""
        self.listener = in_background(self._listen)
        self.watcher = _watcher(self.process.pid) if os.name == "posix" else None

    def _listen(self) -> None:
        assert self.process.stderr
        with self.process.stderr as stderr:
            while chunk := os.read(stderr.fileno(), 1 << 16):
                self.complaint = (self.complaint + chunk)[-400:]

    def stop(self) -> str:
        end_descendants(self.process.pid)  # those that left its group, and on Windows all
        if self.watcher:
            self.watcher.communicate()
        self.process.kill()
        ending = exit_in_words(self.process.wait())
        self.listener.join(0.2)
        complaint = " ".join(self.complaint.decode(errors="replace").split())
        return f"{ending}: {complaint}" if complaint else ending


def descendants(pid: int) -> list[psutil.Process]:
    """In a virtual environment on Windows, `python` is only a launcher, whose child does the work."""
    try:
        return psutil.Process(pid).children(recursive=True)
    except psutil.Error:
        return []


def end_descendants(pid: int) -> None:
    for process in descendants(pid):
        with contextlib.suppress(psutil.Error):
            process.kill()


def _watcher(group: int) -> subprocess.Popen[bytes]:
    """Kills a process group once its own input closes, which happens even if we are killed."""
    command = ["/bin/sh", "-c", f"read _; kill -s KILL -- -{group}"]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL, start_new_session=True)


def exit_in_words(status: int) -> str:
    if status >= 0:
        return f"its process ended with status {status}"
    return f"its process was killed by signal {-status} ({signal.strsignal(-status)})"


def in_background(work: Callable[[], None]) -> threading.Thread:
    def quietly() -> None:
        with contextlib.suppress(OSError, ValueError):  # the child has gone, which its reader reports
            work()

    thread = threading.Thread(target=quietly, daemon=True)
    thread.start()
    return thread


def _line(message: dict[str, Any]) -> bytes:
    """The standard library takes four times as long to write a table."""
    return to_json(message, ensure_ascii=True, fallback=lambda array: array.tolist()) + b"\n"


class Ended(Exception):
    """The child will say no more."""


class Channel:
    """JSON lines to and from a child. Lines that are not JSON objects are the engine's own printing."""

    def __init__(self, child: Child) -> None:
        self.child = child
        self.outgoing: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self.incoming: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self.room = threading.Semaphore(0)  # for one more read, so that a flood cannot fill our memory
        self.is_open = True
        self.messages = self._messages()
        self.deadline = 0.0
        self.threads = [in_background(self._write), in_background(self._read)]

    def send(self, messages: Sequence[dict[str, Any]]) -> None:
        self.outgoing.put(b"".join(_line(message) for message in messages))

    def receive(self, is_wanted: Callable[[dict[str, Any]], bool], seconds: float) -> dict[str, Any]:
        """Raises TimeoutError or Ended, after which the channel is closed."""
        self.deadline = time.monotonic() + seconds
        return next(filter(is_wanted, self.messages))

    def close(self) -> str:
        self.is_open = False
        ending = self.child.stop()
        self.outgoing.put(b"")
        self.room.release()
        for thread in self.threads:
            thread.join(0.2)
        return ending

    def _messages(self) -> Iterator[dict[str, Any]]:
        unfinished = bytearray()
        while chunk := self._chunk():
            unfinished += chunk
            if len(unfinished) > self.child.longest_line:
                self.close()
                raise Ended(f"its answer is longer than {self.child.longest_line >> 20} MB")
            if b"\n" in chunk:
                *lines, unfinished = unfinished.split(b"\n")
                for line in lines:
                    try:
                        message = json.loads(line[line.index(b"{") :])
                    except (ValueError, RecursionError):
                        continue
                    yield message
        time.sleep(0.02)  # a process closes its output just before it has a status
        raise Ended(self.close())

    def _chunk(self) -> bytes:
        self.room.release()
        try:
            return self.incoming.get(timeout=max(0.0, self.deadline - time.monotonic()))
        except queue.Empty:
            self.close()
            raise TimeoutError from None

    def _write(self) -> None:
        with self.child.stdin as stdin:
            while data := memoryview(self.outgoing.get()):
                while data:
                    data = data[os.write(stdin.fileno(), data) :]

    def _read(self) -> None:
        with self.child.stdout as stdout:
            while self.room.acquire() and self.is_open:
                self.incoming.put(os.read(stdout.fileno(), 1 << 20))
