"""The one guard against overwriting. Every command calls it before it does any work."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

import click

OUTPUT = click.Path(dir_okay=False, writable=True, path_type=Path)

# How each kind of output begins. A file that begins otherwise is someone's own, and is never replaced.
BEGINNINGS = {
    "html": rb'(?s)<!doctype html>\n<html lang="\w+">\n.*<link rel="icon" href="data:,">.*--paper:',
    "json": rb'\{\s*"format": \d+,\s*"version": ',
    "junit": rb'<\?xml [^>]*>\s*<testsuites [^>]*name="clusterspec"',
    "markdown": rb"# Conformance: ",
    "badge": rb'\s*<svg [^>]*aria-label="clusterspec: ',
    "labels": rb"name,(class|cluster)\n",
    "merges": rb"a,b,height,size\n",
    "autograder": rb"(?s)PK\x03\x04.{26}setup\.sh.*clusterspec",
}
BEGINNING_SIZE = 8192


def protect(inputs: Iterable[str | Path | None], *owned: Path, **outputs: Path | None) -> None:
    """Refuse an output that is an input, another output, or a file that we did not write.

    Each keyword is a kind in `BEGINNINGS`. The `owned` files lie in a folder that is the command's own.
    """
    taken = {_identity(path) for path in inputs if path}
    for path in (*owned, *outputs.values()):
        if path is None or _is_device(path):
            continue
        if _identity(path) in taken:
            raise click.UsageError(f"{path} is already used by this command: choose another name")
        taken.add(_identity(path))
    for kind, path in outputs.items():
        if path is not None and path.is_file() and not _is_earlier_output(path, kind):
            raise click.UsageError(
                f"{path} exists already, and is not an earlier output of this kind: "
                "choose another name, or delete it first"
            )


def require_new(*paths: Path, advice: str = "choose another name or folder") -> None:
    """For what a person will edit, such as a starter: even our own earlier one is kept."""
    for path in paths:
        is_empty_folder = path.is_dir() and not any(path.iterdir())
        if os.path.lexists(path) and not is_empty_folder:
            raise click.UsageError(f"{path} exists already: {advice}")


def _identity(path: str | Path) -> tuple[int, int] | str:
    """The same for every spelling of a file, and for every link to it."""
    real = os.path.realpath(path)
    try:
        status = Path(real).stat()
    except OSError:  # not there yet
        return real.casefold()  # on Windows and macOS, A.html and a.html would be one file
    return status.st_dev, status.st_ino


def _is_device(path: Path) -> bool:
    """Such as /dev/stdout, where writing destroys nothing."""
    return path.exists() and not path.is_file()


def _is_earlier_output(path: Path, kind: str) -> bool:
    with path.open("rb") as file:
        beginning = file.read(BEGINNING_SIZE)
    return not beginning or re.match(BEGINNINGS[kind], beginning.replace(b"\r\n", b"\n")) is not None
