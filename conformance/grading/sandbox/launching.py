"""The grader's side of the sandbox: from a submission's files to a running process."""

import atexit
import contextlib
import json
import os
import shutil
import site
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Mapping
from pathlib import Path
from typing import IO, Any, Protocol

from ...protocol.child import Child, Subprocess
from ..languages.language import Language
from .faults import NoSandbox
from .policy import OUTPUT_BYTES, Policy

ADVICE = (
    "Grade on Linux 5.13 or later with Landlock and libseccomp (a virtual machine or WSL 2 will do), or "
    "on such machines through --scheduler. --no-sandbox runs the submissions with all your rights"
)
GRADING = str(__package__).rpartition(".")[0]


class Process(Child, Protocol):
    pid: int


def launch(files: Mapping[str, bytes], language: Language, code: str, policy: Policy) -> Process:
    """Start a process in a scratch folder with these files. `code` tells which libraries it will want."""
    if sys.platform != "linux":
        if policy.isolation != "none":
            raise _refusal("there is none for this system")
        return Bare(files)
    key = policy, language.libraries(code)
    templates: dict[Any, Template] = vars(_OWN).setdefault("templates", {})
    for stale in [other for other, each in templates.items() if other[0] != policy or not each.is_alive]:
        templates.pop(stale).close()
    if key not in templates:
        templates[key] = Template(policy, list(key[1]))
    return Fork(templates[key], files)


_OWN = threading.local()  # a template serves one submission at a time


def _refusal(cause: str) -> NoSandbox:
    return NoSandbox(f"submissions cannot be run in a sandbox here: {cause}. {ADVICE}")


def _write(files: Mapping[str, bytes], folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


class Template:
    def __init__(self, policy: Policy, modules: list[str]) -> None:
        self.home = Path(tempfile.mkdtemp(prefix="clusterspec-")).resolve()
        self.control, theirs = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        with theirs:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", f"{GRADING}.sandbox.template", str(self.home), *modules],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                env=self._environment(),
                cwd="/",
                start_new_session=True,  # it must outlive an interruption, to clean up
            )
        atexit.register(self.close)
        self.control.send(json.dumps(policy).encode())
        self.hear()

    def _environment(self) -> dict[str, str]:
        searched = os.environ.get("PYTHONPATH", "").split(os.pathsep)
        return {
            **{name: os.environ[name] for name in ("LD_LIBRARY_PATH",) if name in os.environ},
            **dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
            **dict.fromkeys(("MALLOC_ARENA_MAX", "PYTHONDONTWRITEBYTECODE", "PYTHONUTF8"), "1"),
            "PATH": os.defpath,
            "PYTHONPATH": os.pathsep.join(str(Path(each).resolve()) for each in searched if each),
            "PYTHONUSERBASE": site.getuserbase(),
            "PYTHONHASHSEED": "0",
            "PYTHONWARNINGS": "ignore",
            "JOBLIB_MULTIPROCESSING": "0",
            "MPLBACKEND": "Agg",
            "MPLCONFIGDIR": str(self.home / "matplotlib"),
        }

    @property
    def is_alive(self) -> bool:
        return self.process.poll() is None

    def hear(self) -> dict[str, Any]:
        message = json.loads(self.control.recv(1 << 16) or '{"refusal": "its process has ended"}')
        if message.get("refusal"):
            self.close()
            raise _refusal(message["refusal"])
        return message

    def close(self) -> None:
        self.control.close()
        self.process.wait()
        shutil.rmtree(self.home, ignore_errors=True)
        atexit.unregister(self.close)


class Fork:
    longest_line = OUTPUT_BYTES

    def __init__(self, template: Template, files: Mapping[str, bytes]) -> None:
        self.template, self.ending = template, ""
        try:
            _write(files, template.home / "scratch")
            (their_input, requests), (replies, their_output) = os.pipe(), os.pipe()
            socket.send_fds(template.control, [b"fork"], [their_input, their_output])
            os.close(their_input)
            os.close(their_output)
            self.pid: int = template.hear()["pid"]
        except BaseException:
            template.close()  # with its scratch folder, which the next submission must not find
            raise
        self.stdin: IO[bytes] = os.fdopen(requests, "wb")
        self.stdout: IO[bytes] = os.fdopen(replies, "rb")

    def stop(self) -> str:
        if not self.ending:
            self.ending = "its process was killed"
            with contextlib.suppress(OSError, NoSandbox):  # a dead template takes its fork along
                self.template.control.send(b"stop")
                self.ending = self.template.hear()["ending"]
        return self.ending


class Bare(Subprocess):
    """Where there is neither a sandbox nor a safe fork."""

    longest_line = OUTPUT_BYTES

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self.scratch = Path(tempfile.mkdtemp(prefix="clusterspec-")).resolve()
        _write(files, self.scratch)
        super().__init__(
            [sys.executable, "-P", "-m", f"{GRADING}.languages.python.session", str(self.scratch)]
        )
        self.pid = self.process.pid

    def stop(self) -> str:
        ending = super().stop()
        shutil.rmtree(self.scratch, ignore_errors=True)
        return ending
