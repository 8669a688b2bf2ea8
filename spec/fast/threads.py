"""Sharing blocks of NumPy work among the cores."""

import functools
import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

import numpy as np

T = TypeVar("T")
R = TypeVar("R")

MOST_THREADS = 8  # each holds a block in memory, and all share the interpreter's lock


def in_threads(work: Callable[[T], R], blocks: Sequence[T]) -> Iterator[R]:
    """Like `map`, and as lazy: only a few results are ever ahead of the reader."""
    if len(blocks) > 1:
        _keep_freed_memory()
    if len(blocks) < 3 or cores() == 1:
        yield from map(work, blocks)
        return
    from concurrent.futures import ThreadPoolExecutor
    from contextvars import copy_context  # which holds NumPy's `errstate`

    with one_blas_thread(), ThreadPoolExecutor(cores()) as pool:
        ahead = deque()
        for block in blocks:
            ahead.append(pool.submit(copy_context().run, work, block))
            if len(ahead) > 2 * cores():
                yield ahead.popleft().result()
        while ahead:
            yield ahead.popleft().result()


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """BLAS's own threads spin between small products, which stalls a busy machine, and our threads too."""
    with _libraries().limit(limits=1, user_api="blas"):
        yield


def slices(stop: int, step: int, start: int = 0) -> list[slice]:
    """start..stop−1 in consecutive blocks."""
    step = max(1, step)
    return [slice(low, min(low + step, stop)) for low in range(start, stop, step)]


def cores() -> int:
    available = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(available or 1, MOST_THREADS)


@functools.cache
def _keep_freed_memory() -> None:
    """glibc unmaps and remaps each block's temporaries, until it has seen a larger array freed."""
    np.empty(30 << 20, dtype=np.uint8)


@functools.cache
def _libraries() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()
