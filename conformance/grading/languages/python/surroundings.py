"""What a script expects of a notebook or a desk, made harmless and repeatable."""

import builtins
import itertools
import os
import random
import sys
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from .stand_ins import StandIns

EMPTY_MEAN = "it took the mean of an empty class"
MOST_EMPTY_MEANS = 3000  # beyond any cap on iterations: NaN centers never compare equal


def _nothing(*args: Any, **kwargs: Any) -> None:
    return None


def arrange() -> None:
    """Nobody is watching, and a generator that asks for entropy gets it from the seeded one."""
    warnings.simplefilter("ignore")
    builtins.display = _nothing  # pyright: ignore[reportAttributeAccessIssue]
    sys.meta_path.append(StandIns())
    time.sleep = _nothing
    ticks = itertools.count(1_700_000_000_000)  # some seed themselves from the time
    time.time = lambda: next(ticks) / 1000
    time.time_ns = lambda: next(ticks) * 1_000_000
    os.urandom = random._urandom = random.randbytes  # pyright: ignore[reportAttributeAccessIssue]
    seed, draw = random.Random.seed, random.getrandbits

    def seeded(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed(self, draw(64) if a is None else a, version)

    random.Random.seed = seeded
    random.seed = seeded.__get__(vars(random)["_inst"])
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        vars(pyplot).update(show=_nothing, pause=_nothing, savefig=_nothing, tight_layout=_nothing)


class EndlessEmptyMeans(BaseException):
    """Ends a loop that waits for NaN centers to settle."""


@contextmanager
def one_call(operation: str) -> Iterator[list[Warning]]:
    """Gives the warnings by which NumPy betrays the mean of an empty class."""
    seen: list[Warning] = []

    def count(message: Any, *details: Any) -> None:
        seen.append(message)
        if len(seen) >= MOST_EMPTY_MEANS and operation == "kmeans":
            raise EndlessEmptyMeans

    builtins.input = lambda *prompt: ""  # as in "press Enter to go on"
    with warnings.catch_warnings(), np.errstate(all="warn"):
        warnings.simplefilter("ignore")
        warnings.filterwarnings("always", "Mean of empty|invalid value encountered in (scalar )?divide")
        warnings.showwarning = count
        try:
            yield seen
        finally:
            if (pyplot := sys.modules.get("matplotlib.pyplot")) and pyplot.get_fignums():
                pyplot.close("all")
