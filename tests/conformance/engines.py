"""Running engines as a user does."""

import os
import shutil
import textwrap
from pathlib import Path

import pytest
from click.testing import CliRunner

from clusterspec.conformance.cli import main
from clusterspec.conformance.runner import Plan, run
from clusterspec.conformance.targets import resolve
from clusterspec.engines.registry import discover

ROOT = Path(__file__).parent.parent.parent
WPGMA = ROOT / "examples/my_engine.py"

DISTANCES = """
    import numpy as np

    def distances(points):
        return np.linalg.norm(points[:, None] - points, axis=2)
"""


def record_of(*engines, commands=(), **plan):
    return run(resolve([str(engine) for engine in engines], discover(), commands), Plan(**plan))


def failures(record):
    return {result.clause: result for result in record.failures}


def clusterspec(*words, status=0):
    """The command's output, on one line."""
    result = CliRunner().invoke(main, [str(word) for word in words], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return " ".join(result.output.split())


def write(path, *sources):
    Path(path).write_text("\n".join(map(textwrap.dedent, sources)), encoding="utf-8")
    return path


def require(program):
    if not shutil.which(program):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"there is no {program} on PATH")
