"""Marking many submissions at once: on this machine's cores, or on a Dask cluster."""

import contextlib
import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, CancelledError, Executor, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from functools import lru_cache
from importlib.metadata import distributions, version
from itertools import islice
from typing import NamedTuple

from threadpoolctl import threadpool_limits

from ...reports.grading.record import Graded
from ...spec import InputError
from .marking.marker import Job, mark
from .submissions.contents import Contents

IN_FLIGHT = 3  # for each worker; the other submissions stay on disk
CONNECTION_SECONDS = 20
WATCH_SECONDS = 2  # with no result for so long, we ask whether a worker is left


class Interrupted(InputError):
    def __init__(self, cause: str) -> None:
        super().__init__(f"{cause}. What is graded is kept: run this again")


class Task(NamedTuple):
    key: str
    student: str
    contents: Contents


@dataclass(frozen=True)
class Workers:
    executor: Executor
    count: int
    installed: str  # their packages and versions, ours among them
    check_alive: Callable[[], None] = lambda: None

    def graded(self, job: Job, tasks: Iterable[Task]) -> Iterator[tuple[Task, Graded]]:
        """Each task's result, as soon as it is known."""
        release, parcel, tasks = version("clusterspec"), pickle.dumps(job), iter(tasks)
        pending: dict[Future[Graded], Task] = {}
        while True:
            for task in islice(tasks, IN_FLIGHT * self.count - len(pending)):
                with _ctrl_c_deferred():
                    pending[self.executor.submit(_grade, release, parcel, task)] = task
            if not pending:
                return
            done = wait(pending, WATCH_SECONDS, FIRST_COMPLETED).done
            if not done:
                self.check_alive()
            for future in done:
                yield pending.pop(future), future.result()


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _installed() -> str:
    return " ".join(sorted({sys.version, *(f"{each.name}={each.version}" for each in distributions())}))


def _grade(release: str, parcel: bytes, task: Task) -> Graded:
    if release != version("clusterspec"):
        raise InputError(f"a worker has clusterspec {version('clusterspec')}, and this machine {release}")
    return mark(_job(parcel), task.student, task.contents).as_graded()


@lru_cache(maxsize=1)
def _job(parcel: bytes) -> Job:
    """The same cases, and so the verdicts that are remembered for them, serve a worker's every task."""
    return pickle.loads(parcel)


@contextlib.contextmanager
def on_cores(jobs: int) -> Iterator[Workers]:
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _begin_work) as executor:
        try:
            yield Workers(executor, jobs, _installed())
        except BaseException as error:
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
            # Or Python before 3.11.5 waits for ever to hand the workers their next task.
            executor._call_queue._reader.close()  # pyright: ignore[reportAttributeAccessIssue]
            if isinstance(error, BrokenProcessPool):
                raise Interrupted("a worker was killed") from None
            raise


@contextlib.contextmanager
def _ctrl_c_deferred() -> Iterator[None]:
    """A worker that is started meanwhile inherits this, so Ctrl-C cannot break into its imports."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _begin_work() -> None:
    def follow_parent() -> None:
        multiprocessing.parent_process().join()  # pyright: ignore[reportOptionalMemberAccess]
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threadpool_limits(1)
    threading.Thread(target=follow_parent, daemon=True).start()


@contextlib.contextmanager
def on_cluster(address: str) -> Iterator[Workers]:
    try:
        from distributed import Client, KilledWorker
        from distributed.comm.core import CommClosedError
    except ImportError:
        raise InputError("--scheduler needs Dask: install clusterspec with its extra, [cluster]") from None
    try:
        client = Client(address, timeout=CONNECTION_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {address}: {error}") from None

    def check_alive() -> None:
        """Dask itself would wait for ever."""
        try:
            client.wait_for_workers(1, timeout=CONNECTION_SECONDS)
        except TimeoutError:
            raise Interrupted(f"the cluster has had no worker for {CONNECTION_SECONDS} seconds") from None

    with client:
        try:
            check_alive()
            installed = " ".join(sorted(set(client.run(_installed).values())))  # pyright: ignore
            count = max(1, sum(client.nthreads().values()))  # pyright: ignore
            yield Workers(client.get_executor(pure=False), count, installed, check_alive)
        except (KilledWorker, CancelledError, CommClosedError, ImportError) as error:
            raise Interrupted(f"the cluster failed: {error!r}") from None
