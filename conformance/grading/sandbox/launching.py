"""The grader's side of the sandbox: from a submission's files to a running process."""

import atexit
import contextlib
import ctypes
import json
import os
import shutil
import site
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import IO, Any, Protocol

from ....spec.core.wording import Sentence
from ...protocol.child import Child, Subprocess
from ..languages.language import Language
from .faults import MachineFault, NoSandbox
from .policy import OUTPUT_BYTES, SETTINGS, Policy

ADVICE = (
    "Grade on Linux 5.13 or later with Landlock and libseccomp (a virtual machine or WSL 2 will do), or "
    "on such machines through --scheduler. --no-sandbox runs the submissions with all your rights"
)
ADDR_NO_RANDOMIZE = 0x40000
ASK_PERSONALITY = 0xFFFFFFFF


class Process(Child, Protocol):
    was_killed_from_outside: bool  # known once it is stopped, and only on proof


def launch(files: Mapping[str, bytes], language: Language, code: str, policy: Policy) -> Process:
    """Start a process in a scratch folder with these files. `code` tells which libraries it will want."""
    session = [language.session, *language.preparation(code)]
    if sys.platform == "linux":
        return Fork(_template(policy, session), files)
    if policy.isolation != "none":
        raise _refusal("there is none for this system")
    return Bare(files, session, policy)


_OWN = threading.local()


def _template(policy: Policy, session: list[str]) -> "Template":
    """A template serves one submission at a time, and is kept for the next."""
    templates: list[Template] = vars(_OWN).setdefault("templates", [])
    idle = [each for each in templates if not each.is_busy]
    for stale in (each for each in idle if each.policy != policy or not each.is_alive):
        templates.remove(stale)
        stale.close()
    for template in templates:
        if template.session == session and not template.is_busy:
            return template
    templates.append(Template(policy, session))
    return templates[-1]


def _refusal(cause: str) -> NoSandbox:
    return NoSandbox(f"submissions cannot be run in a sandbox here: {cause}. {ADVICE}")


@contextlib.contextmanager
def _fixed_addresses() -> Iterator[None]:
    """Some hashes are addresses, as that of None is before Python 3.12. A container may refuse this."""
    personality = ctypes.CDLL(None).personality
    usual = personality(ctypes.c_ulong(ASK_PERSONALITY))
    personality(usual | ADDR_NO_RANDOMIZE)
    try:
        yield
    finally:
        personality(usual)


def _write(files: Mapping[str, bytes], folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


class Template:
    def __init__(self, policy: Policy, session: list[str]) -> None:
        self.policy, self.session, self.is_busy = policy, session, False
        self.home = Path(tempfile.mkdtemp(prefix="clusterspec-")).resolve()
        self.control, theirs = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        with theirs, _fixed_addresses():
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", f"{__package__}.template", str(self.home), *session],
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
            **SETTINGS,
            "MALLOC_ARENA_MAX": "1",
            "PATH": os.defpath,
            "PYTHONPATH": os.pathsep.join(str(Path(each).resolve()) for each in searched if each),
            "PYTHONUSERBASE": site.getuserbase(),
            "MPLCONFIGDIR": str(self.home / "matplotlib"),
        }

    @property
    def is_alive(self) -> bool:
        return self.process.poll() is None

    def hear(self) -> dict[str, Any]:
        try:
            message = json.loads(self.control.recv(1 << 16))
        except (OSError, ValueError):
            self.close()
            raise MachineFault(Sentence("the process that starts the submissions has ended")) from None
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
        self.template, self.ending, self.was_killed_from_outside = template, "", False
        try:
            _write(files, template.home / "scratch")
            (their_input, requests), (replies, their_output) = os.pipe(), os.pipe()
            socket.send_fds(template.control, [b"fork"], [their_input, their_output])
            os.close(their_input)
            os.close(their_output)
            template.hear()
        except BaseException:
            template.close()  # with its scratch folder, which the next submission must not find
            raise
        template.is_busy = True
        self.stdin: IO[bytes] = os.fdopen(requests, "wb")
        self.stdout: IO[bytes] = os.fdopen(replies, "rb")

    def stop(self) -> str:
        if not self.ending:
            # A template that is killed takes its fork along.
            self.ending = "its process was killed"
            self.was_killed_from_outside = self.template.policy.isolation != "none"
            with contextlib.suppress(OSError, MachineFault):
                self.template.control.send(b"stop")
                message = self.template.hear()
                self.ending, self.was_killed_from_outside = message["ending"], message["is_outside"]
            self.template.is_busy = False
        return self.ending


class Bare(Subprocess):
    """Where there is neither a sandbox nor a safe fork. A keeper still holds it to its memory limit."""

    longest_line = OUTPUT_BYTES
    was_killed_from_outside = False

    def __init__(self, files: Mapping[str, bytes], session: list[str], policy: Policy) -> None:
        self.scratch = Path(tempfile.mkdtemp(prefix="clusterspec-")).resolve()
        _write(files, self.scratch)
        words = map(str, (os.getpid(), policy.memory, self.scratch, *session))
        super().__init__([sys.executable, "-P", "-m", f"{__package__}.keeper", *words])

    def stop(self) -> str:
        ending = super().stop()
        shutil.rmtree(self.scratch, ignore_errors=True)
        return ending
