"""Calling `solve` and `verify` as a user does, on files written for the test."""

import shlex
from pathlib import Path

import pytest

from tests.support import ROOT, command

EXAMPLES = ROOT / "examples"


@pytest.fixture
def call(tmp_path, monkeypatch):
    """Run a command line in a scratch folder, with a CSV file for each keyword, and return its output."""
    monkeypatch.chdir(tmp_path)

    def run(line, status=0, **files):
        for name, text in files.items():
            Path(f"{name}.csv").write_text(text, encoding="utf-8")
        arguments = [word.replace("examples", str(EXAMPLES)) for word in shlex.split(line)]
        return " ".join(command(*arguments, status=status).split())

    return run
