"""Counting a submission's time so that neither the load nor a suspension of the grader changes it.

What counts is the time that it computes, and the time that all its threads are blocked. Each of its messages
carries its own clock, since we may read that message much later. We check that clock from outside.
"""

import contextlib
import os
import queue
import signal
import sys
import time
from collections.abc import Callable
from typing import Any

import psutil

from ....spec.core.wording import Sentence
from ...protocol.child import Channel, Ended
from .faults import MachineFault
from .launching import Process
from .policy import OUTPUT_BYTES

TICK = 0.05
LATE_LOOKS = 20  # once its time is up, to let it say which line is running
STOPPED_LOOKS = 6000  # five minutes


class TimedChannel(Channel):
    child: Process

    def __init__(self, child: Process) -> None:
        """Waits for the first message, which comes before any of the student's code runs."""
        super().__init__(child)
        self.process: psutil.Process | None = None
        self.spent = 0.0  # on all the messages received
        self.place: str | None = None  # the line that was running when time was up
        self.heard, self.looked, self.computed = 0, time.monotonic(), 0.0
        self._expect(seconds=0.0)
        try:
            hello = super().receive(lambda message: "pid" in message, 0.0)
            self.process, self.clock = psutil.Process(hello["pid"]), hello["clock"]
        except (Ended, psutil.Error) as error:
            self.close()
            raise MachineFault(Sentence("its process could not start: {how}", how=str(error))) from None

    def receive(self, is_wanted: Callable[[dict[str, Any]], bool], seconds: float) -> dict[str, Any]:
        """Its `seconds` are those since the last message. Raises TimeoutError, Ended or MachineFault."""
        self._expect(seconds)
        while True:
            message = self._next(is_wanted)
            clock = message.get("clock")
            if not (isinstance(clock, int | float) and self.clock <= clock < 1e9):
                clock = max(self.clock, self.computed)
            taken = clock - self.clock + self.blocked
            if taken > seconds:
                self.place = message.get("at")
                self._give_up()
            if is_wanted(message):
                self.clock, self.spent = clock, self.spent + taken
                return message | {"seconds": taken}

    def _expect(self, seconds: float) -> None:
        self.allowed, self.blocked, self.late_looks, self.stopped_looks = seconds, 0.0, 0, 0
        self.was_blocked = False

    def _next(self, is_wanted: Callable[[dict[str, Any]], bool]) -> dict[str, Any]:
        try:
            return super().receive(lambda message: is_wanted(message) or "at" in message, self.allowed)
        except Ended as ended:
            if self.child.was_killed_from_outside:
                raise MachineFault(Sentence("it was stopped from outside: {how}", how=str(ended))) from None
            raise

    def _chunk(self) -> bytes:
        self.room.release()
        while True:
            if self.process and time.monotonic() >= self.looked + TICK:
                with contextlib.suppress(psutil.Error):  # it has ended, which the next read tells
                    self._look(self.process)
            with contextlib.suppress(queue.Empty):
                chunk = self.incoming.get(timeout=TICK)
                self.heard += len(chunk)
                if self.heard > OUTPUT_BYTES:
                    self.close()
                    raise Ended(f"its answers take more than {OUTPUT_BYTES >> 20} MB")
                return chunk

    def _look(self, process: psutil.Process) -> None:
        """A look stands for one tick, however long we were away."""
        self.looked, computed = time.monotonic(), sum(process.cpu_times()[:2])
        is_blocked = computed == self.computed and _is_asleep(process)
        if is_blocked and self.was_blocked:
            self.blocked += TICK
        self.computed, self.was_blocked = computed, is_blocked
        if process.status() == psutil.STATUS_STOPPED:
            self.stopped_looks += 1
        elif computed - self.clock + self.blocked > self.allowed:
            self.late_looks += 1
            if os.name == "posix":
                process.send_signal(signal.SIGINT)  # which asks where it is
        if self.stopped_looks > STOPPED_LOOKS:
            self.close()
            raise MachineFault(Sentence("its process was suspended, and never resumed"))
        if self.late_looks > LATE_LOOKS:
            self._give_up()

    def _give_up(self) -> None:
        self.close()
        raise TimeoutError


def _is_asleep(process: psutil.Process) -> bool:
    """No thread is waiting for a core. Only Linux tells."""
    if sys.platform != "linux":
        return True
    return all(psutil.Process(thread.id).status() == psutil.STATUS_SLEEPING for thread in process.threads())
