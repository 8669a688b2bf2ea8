"""Command lines, as the user's own system writes them."""

import os
import shlex
import subprocess
from collections.abc import Sequence

IS_WINDOWS = os.name == "nt"


def split(line: str) -> list[str]:
    """Raises ValueError if a quote is left open."""
    words = shlex.shlex(line, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if IS_WINDOWS:  # where a backslash parts a path, and an apostrophe is a letter
        words.escape, words.quotes = "", '"'
    return list(words)


def join(words: Sequence[str]) -> str:
    return subprocess.list2cmdline(words) if IS_WINDOWS else shlex.join(words)


def with_input(words: Sequence[str], lines: Sequence[str]) -> str:
    """A command that reads these lines. cmd.exe can only take them from a file."""
    if IS_WINDOWS:
        return "\n".join([f"{join(words)} < requests.txt", "rem where requests.txt holds:", *lines])
    return "\n".join([f"{join(words)} <<'END'", *lines, "END"])
