"""What tests of every area need: the checkout, outside programs, and the command."""

import os
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from clusterspec.conformance.cli import main

ROOT = Path(__file__).parent.parent


def require(program):
    """Its path. Without it, the test is skipped, or fails in CI."""
    if not (path := shutil.which(program)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"there is no {program} on PATH")
    return path


def command(*words, status=0):
    """The output of `clusterspec`, which must exit with this status."""
    result = CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)
    assert "a fault in clusterspec" not in result.output, result.output
    assert result.exit_code == status, result.output
    return result.output
