"""Marking many submissions at once: on this machine's cores, or on a Dask cluster."""

import contextlib
import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, CancelledError, Executor, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from functools import lru_cache
from importlib.metadata import version
from itertools import islice
from typing import NamedTuple

from threadpoolctl import threadpool_limits

from ...reports.grading.record import Graded
from ...spec import InputError
from .marking.marker import Job, mark
from .submissions.contents import Contents

IN_FLIGHT = 3  # for each worker; the other submissions stay on disk
CONNECTION_SECONDS = 20


class Task(NamedTuple):
    key: str
    student: str
    contents: Contents


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def graded(job: Job, tasks: Iterable[Task], jobs: int, scheduler: str | None) -> Iterator[tuple[str, Graded]]:
    """Each task's key and result, as soon as it is known."""
    parcel, tasks = pickle.dumps(job), iter(tasks)
    pending: dict[Future[Graded], str] = {}
    with _cluster(scheduler) if scheduler else _cores(jobs) as (executor, workers):
        while True:
            for task in islice(tasks, IN_FLIGHT * workers - len(pending)):
                pending[executor.submit(_grade, version("clusterspec"), parcel, task)] = task.key
            if not pending:
                return
            for future in wait(pending, return_when=FIRST_COMPLETED).done:
                yield pending.pop(future), future.result()


def _grade(release: str, parcel: bytes, task: Task) -> Graded:
    if release != version("clusterspec"):
        raise InputError(f"a worker has clusterspec {version('clusterspec')}, and this machine {release}")
    return mark(_job(parcel), task.student, task.contents).as_graded()


@lru_cache(maxsize=1)
def _job(parcel: bytes) -> Job:
    """The same cases, and so the verdicts that are remembered for them, serve a worker's every task."""
    return pickle.loads(parcel)


@contextlib.contextmanager
def _cores(jobs: int) -> Iterator[tuple[Executor, int]]:
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _begin_work) as executor:
        try:
            yield executor, jobs
        except BaseException as error:
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
            if isinstance(error, BrokenProcessPool):
                raise InputError("a worker was killed. What is graded is kept: run this again") from None
            raise


def _begin_work() -> None:
    def follow_parent() -> None:
        multiprocessing.parent_process().join()  # pyright: ignore[reportOptionalMemberAccess]
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threadpool_limits(1)
    threading.Thread(target=follow_parent, daemon=True).start()


@contextlib.contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, int]]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise InputError("--scheduler needs Dask: install clusterspec with its extra, [cluster]") from None
    try:
        client = Client(address, timeout=CONNECTION_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {address}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=CONNECTION_SECONDS)
            yield client.get_executor(pure=False), sum(client.nthreads().values())  # pyright: ignore
        except (KilledWorker, CancelledError, TimeoutError, ImportError) as error:
            raise InputError(
                f"the cluster failed: {error!r}. What is graded is kept: run this again"
            ) from None
