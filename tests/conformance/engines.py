"""Running engines as a user does."""

import textwrap
from pathlib import Path

from clusterspec.conformance.run.runner import Plan, run
from clusterspec.conformance.run.targets import resolve
from clusterspec.engines.registry import discover
from tests.support import ROOT, command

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
    return " ".join(command(*words, status=status).split())


def write(path, *sources):
    Path(path).write_text("\n".join(map(textwrap.dedent, sources)), encoding="utf-8")
    return path
