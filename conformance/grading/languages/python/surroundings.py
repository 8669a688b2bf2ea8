"""What a script expects of a notebook or a desk, made harmless."""

import builtins
import concurrent.futures.thread
import itertools
import multiprocessing.context
import multiprocessing.pool
import sys
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from .stand_ins import Hollow, offer_stand_ins

ONLY_FOR_SHOW = ("show", "pause", "waitforbuttonpress", "savefig", "tight_layout")  # in pyplot
MOST_NANS = 3000  # beyond any cap on iterations


def _nothing(*args: Any, **kwargs: Any) -> None:
    return None


def arrange() -> None:
    """Nobody is watching."""
    warnings.simplefilter("ignore")
    builtins.__dict__.update(display=_nothing, get_ipython=Hollow)
    offer_stand_ins()
    _keep_pools_in_this_process()
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        vars(pyplot).update(dict.fromkeys(ONLY_FOR_SHOW, _nothing))


class OneThreadPool(multiprocessing.pool.ThreadPool):
    def __init__(
        self, processes: Any = None, initializer: Any = None, initargs: Any = (), *_: Any, **__: Any
    ) -> None:
        super().__init__(1, initializer, initargs)


class OneThreadExecutor(concurrent.futures.thread.ThreadPoolExecutor):
    def __init__(
        self,
        max_workers: Any = None,
        mp_context: Any = None,
        initializer: Any = None,
        initargs: Any = (),
        **_: Any,
    ) -> None:
        super().__init__(1, initializer=initializer, initargs=initargs)


def _keep_pools_in_this_process() -> None:
    """The sandbox has no second process, and no lock to share with one. A thread does a pool's work."""
    context: Any = multiprocessing.context.BaseContext
    context.Lock, context.RLock = staticmethod(threading.Lock), staticmethod(threading.RLock)
    context.Pool = multiprocessing.Pool = OneThreadPool
    concurrent.futures.ProcessPoolExecutor = OneThreadExecutor


class EndlessLoop(BaseException):
    """Ends a loop that waits for NaN to settle: NaN never equals itself."""


@contextmanager
def one_call(repeats_until_settled: bool) -> Iterator[None]:
    nans = itertools.count(1)

    def count(*warning: Any) -> None:
        if next(nans) >= MOST_NANS and repeats_until_settled:
            raise EndlessLoop(f"it divided 0 by 0 {MOST_NANS} times, as in the mean of an empty cluster")

    builtins.input = lambda *prompt: ""  # as in "press Enter to go on"
    with warnings.catch_warnings(), np.errstate(all="warn"):
        warnings.simplefilter("ignore")
        warnings.filterwarnings("always", "Mean of empty|invalid value encountered in (scalar )?divide")
        warnings.showwarning = count
        try:
            yield
        finally:
            if (pyplot := sys.modules.get("matplotlib.pyplot")) and pyplot.get_fignums():
                pyplot.close("all")
