"""What a program may draw its luck from is the same in every run: entropy, the clock, the machine."""

import ctypes
import datetime
import gc
import itertools
import os
import random
import sys
import time
from collections.abc import Callable, Collection
from typing import Any

START = 1_700_000_000_000_000_000  # in nanoseconds since 1970
TICK = 1_000_000  # from one look at a clock to the next
PID = 5_000_000  # above that of any real process
CORES = 2


def make_repeatable(labels: Collection[str]) -> None:
    """The `labels` are those of the student's cells. Libraries need the true number of the process."""
    _seed_entropy()
    _stop_clocks()
    getpid = os.getpid
    os.getpid = lambda: PID if sys._getframe(1).f_code.co_filename in labels else getpid()
    os.cpu_count = lambda: CORES


def _seed_entropy() -> None:
    """A generator that asks for entropy gets it from the seeded one."""
    os.urandom = random._urandom = random.randbytes  # pyright: ignore[reportAttributeAccessIssue]
    seed, draw = random.Random.seed, random.getrandbits

    def seeded(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed(self, draw(64) if a is None else a, version)

    random.Random.seed = seeded
    random.seed = seeded.__get__(vars(random)["_inst"])


def _stop_clocks() -> None:
    for name in ("time", "monotonic", "perf_counter"):
        ticks = itertools.count(START, TICK)
        setattr(time, name, lambda ticks=ticks: next(ticks) / 10**9)
        setattr(time, f"{name}_ns", ticks.__next__)
    for name in ("localtime", "gmtime", "ctime"):
        setattr(time, name, _of_now(getattr(time, name)))
    strftime, sleep = time.strftime, time.sleep
    time.strftime = lambda form, moment=None: strftime(form, moment or time.localtime())
    time.sleep = lambda seconds: sleep(0)  # other threads still get their turn
    # The class cannot be assigned to, and a subclass would not pass for it. So its table is edited.
    methods = gc.get_referents(vars(datetime.datetime))[0]
    methods["now"], methods["utcnow"] = classmethod(_now), classmethod(_utcnow)
    ctypes.pythonapi.PyType_Modified(ctypes.py_object(datetime.datetime))


def _now(kind: Any, tz: datetime.tzinfo | None = None) -> datetime.datetime:
    return kind.fromtimestamp(time.time(), tz)


def _utcnow(kind: Any) -> datetime.datetime:
    return _now(kind, datetime.UTC).replace(tzinfo=None)


def _of_now(convert: Callable[[float], Any]) -> Callable[..., Any]:
    return lambda seconds=None: convert(time.time() if seconds is None else seconds)
