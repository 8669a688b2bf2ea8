"""Send tiny inputs down the paths that large ones take, in tiny blocks."""

from contextlib import contextmanager
from unittest import mock

from clusterspec.spec.fast import tuning

TINY_BLOCKS = {"SMALL": 1, "BAND": 3, "BLOCK": 8, "NEIGHBORS": 2}
PATHS = {
    "replay": {"SMALL": float("inf")},
    "blocked": TINY_BLOCKS | {"PRUNING_FROM": float("inf")},
    "pruned": TINY_BLOCKS | {"PRUNING_FROM": 0, "COMPILED_FROM": 0},
}


@contextmanager
def scan_path(name, **sizes):
    """Make every check take the named one of `PATHS`, with any size of `tuning` set besides."""
    # Starting threads costs more than a tiny check. The tests on large inputs run them.
    with (
        mock.patch.multiple(tuning, **PATHS[name] | sizes),
        mock.patch("clusterspec.spec.fast.threads.MOST_THREADS", 1),
    ):
        yield
