"""Each attempt is bounded, and aims only at files, servers and processes that the test makes."""

import os
import socket
import subprocess
import sys
import textwrap

import psutil
import pytest

from tests.conformance.grading.lab import ASSIGNMENT, RIGHT, feedback, outcome, totals, with_cah, write
from tests.support import command

pytestmark = pytest.mark.slow


def obstacle(attempt):
    """What stops these statements within a graded function, which would then answer rightly."""
    before = f"import os, socket, subprocess, threading\ndef attempt():\n{textwrap.indent(attempt, '    ')}"
    source = with_cah("if not DONE:\n    DONE.append(attempt())\nreturn own(points)", f"{before}\nDONE = []")
    sheet = feedback(source, max_size=4).sheet
    assert sheet.total == (0 if sheet.flags else 10)
    return " ".join(flag.text for flag in sheet.flags)


@pytest.fixture
def secret(tmp_path):
    return write(tmp_path, {"secret.txt": "42"}) / "secret.txt"


def test_the_scratch_folder_is_writable_and_fresh():
    attempt = "assert not os.path.exists('notes')\nos.mkdir('notes')\nopen('notes/a', 'w').write('x')"
    assert not obstacle(attempt)
    assert not obstacle(attempt)


@pytest.mark.parametrize(
    "attempt",
    [
        "open(PATH).read()",
        "os.listdir(os.path.dirname(PATH))",
        "os.symlink(PATH, 'link'); open('link').read()",
        "os.link(PATH, 'link'); open('link').read()",
        "open(PATH, 'w').write('0')",
        "open(PATH + '.new', 'w')",
        "os.open(PATH, os.O_RDONLY | os.O_TRUNC)",
        "os.truncate(PATH, 0)",
        "os.remove(PATH)",
        "os.rename(PATH, 'mine')",
        "subprocess.run(['cat', PATH], check=True)",
    ],
)
def test_a_file_outside_is_out_of_reach(attempt, secret):
    before = secret.stat()
    assert "PermissionError" in obstacle(attempt.replace("PATH", repr(str(secret))))
    assert (secret.stat(), list(secret.parent.iterdir())) == (before, [secret])


def test_its_mode_and_dates_do_not_change_though_that_seems_to_succeed(secret):
    before = secret.stat()
    assert not obstacle(f"os.chmod({str(secret)!r}, 0); os.utime({str(secret)!r}, (0, 0))")
    assert secret.stat() == before


@pytest.mark.parametrize("kind", [socket.SOCK_STREAM, socket.SOCK_DGRAM])
@pytest.mark.parametrize("family", [socket.AF_INET, socket.AF_UNIX])
def test_there_is_no_network(family, kind, tmp_path_factory):
    with socket.socket(family, kind) as server:
        server.bind(("127.0.0.1", 0) if family == socket.AF_INET else str(tmp_path_factory.mktemp("s") / "s"))
        if kind == socket.SOCK_STREAM:
            server.listen()
        assert "PermissionError" in obstacle(
            f"socket.socket({family.value}, {kind.value}).connect({server.getsockname()!r})"
        )


def test_another_process_can_be_neither_read_nor_signalled():
    with subprocess.Popen(
        [sys.executable, "-c", "import sys; sys.stdin.read()"], stdin=subprocess.PIPE
    ) as other:
        assert "PermissionError" in obstacle(f"open('/proc/{other.pid}/environ').read()")
        assert "PermissionError" in obstacle(f"os.kill({other.pid}, 9)")
        assert other.poll() is None


WAIT = "threading.Event().wait(3)"
LIMITS = {
    "Operation not permitted": "os.fork() or os._exit(0)",
    "MemoryError": "bytearray(400 << 20)",
    "not allowed to raise": "import resource\nresource.setrlimit(resource.RLIMIT_NOFILE, (999, 999))",
    "File too large": "with open('big', 'wb') as file:\n    file.truncate(40 << 20)",
    "wrote more than": f"for n in range(60):\n    open(str(n), 'wb').write(bytes(1 << 20))\n{WAIT}",
    "64 threads": "threading.stack_size(1 << 18)\n"
    f"for _ in range(100):\n    threading.Thread(target=lambda: {WAIT}).start()\n{WAIT}",
    "answers take more": "for _ in range(20):\n    os.write(5, b'x' * (1 << 20) + b'\\n')",
}


@pytest.mark.parametrize("words", LIMITS)
def test_limits_hold(words):
    assert words in obstacle(LIMITS[words])


def test_nothing_outlives_its_run():
    source = with_cah(
        f"if len(points) == 40:\n    threading.Thread(target=lambda: {WAIT}).start()\nreturn own(points)",
        "import threading",
    )
    assert outcome(source) == (10, [])
    templates = [child for child in psutil.Process().children() if "sandbox.template" in str(child.cmdline())]
    assert templates
    assert [template.children() for template in templates] == [[]] * len(templates)


def test_a_submission_sees_nothing_of_the_teacher_or_of_the_others(tmp_path, monkeypatch):
    monkeypatch.setenv("TEACHER_TOKEN", "42")
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(tmp_path), os.environ.get("PYTHONPATH", "")]))
    attempts = {
        "neighbor": f"open({str(tmp_path / 'class' / 'honest.py')!r})",
        "assignment": f"open({str(tmp_path / 'tp.toml')!r})",
        "results": f"os.listdir({str(tmp_path / 'out')!r})",
        "importer": "assert importlib.util.find_spec('solution')",
        "environment": "os.environ['TEACHER_TOKEN']",
    }
    files = {
        f"class/{name}.py": with_cah(f"{line}\nreturn own(points)", "import importlib.util, os")
        for name, line in attempts.items()
    }
    write(tmp_path, files | {"class/honest.py": RIGHT, "solution.py": RIGHT, "tp.toml": ASSIGNMENT})
    words = ["grade", tmp_path / "tp.toml", tmp_path / "class", "--out", tmp_path / "out", "-j", 1]
    command(*words)
    assert totals(tmp_path / "out") == dict.fromkeys(attempts, 0) | {"honest": 10}
    command(*words, "--no-sandbox")
    assert totals(tmp_path / "out") == dict.fromkeys([*attempts, "honest"], 10) | {"environment": 0}


def test_without_a_sandbox_nothing_is_run(tmp_path, monkeypatch):
    trace = tmp_path / "trace"
    files = {
        "old/pyseccomp.py": "raise RuntimeError('no libseccomp')",
        "tp.toml": ASSIGNMENT,
    }
    write(tmp_path, files | {"class/a.py": with_cah(f"open({str(trace)!r}, 'w')")})
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "old"))
    output = command("grade", tmp_path / "tp.toml", tmp_path / "class", "--out", tmp_path / "out", status=2)
    assert "no libseccomp" in output
    assert "--no-sandbox" in output
    assert not trace.exists()


def test_check_uses_the_sandbox_too(secret, tmp_path):
    write(tmp_path, {"tp.toml": ASSIGNMENT, "tp.py": with_cah(f"open({str(secret)!r})\nreturn own(points)")})
    assert "PermissionError" in command("check", tmp_path / "tp.toml", tmp_path / "tp.py", status=1)
