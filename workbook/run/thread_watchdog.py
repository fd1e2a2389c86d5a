"""The limits in a terminal: stops a learner's code that would not end, and says where it was.

It is a thread, and not a signal, because it must also work on Windows, at import time, and under
a bare `except:`. pytest-timeout fails on one or another of those. It first raises an exception in
the stuck code, so that other katas still get their results. If that fails, it ends the process.
"""

import contextlib
import ctypes
import gc
import os
import sys
import threading
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from time import monotonic, process_time, sleep
from traceback import walk_stack
from typing import TYPE_CHECKING

import psutil

from workbook.run import limits
from workbook.run.limits import LimitReached, Place, ReportStuckTest, places

if TYPE_CHECKING:
    from workbook.run.watchdog_process import WatchdogProcess


@dataclass
class _Watch:
    """The limits on the code that is running now, and how much of them it has used."""

    report_stuck: ReportStuckTest
    busy_limit_seconds: float
    waiting_limit_seconds: float
    busy_seconds: float = 0.0
    seconds: float = 0.0
    memory_at_start: int = 0
    paused: bool = False
    reached: LimitReached | None = None
    seconds_since_reached: float = 0.0

    def limit_passed(self, memory: int) -> str | None:
        if memory - self.memory_at_start > limits.TEST_MEMORY_MB * 1_000_000:
            return limits.TOO_BIG.format(limits.TEST_MEMORY_MB)
        if self.busy_seconds > self.busy_limit_seconds:
            return limits.TOO_BUSY.format(self.busy_limit_seconds)
        if self.seconds > self.waiting_limit_seconds:
            return limits.WAITED_TOO_LONG.format(self.waiting_limit_seconds)
        return None


class ThreadWatchdog:
    def __init__(
        self, root: Path, limit_seconds: float, watchdog_process: "WatchdogProcess | None" = None
    ) -> None:
        """Give a `watchdog_process` unless another process already watches this one."""
        self._limit_seconds = limit_seconds
        self._watchdog_process = watchdog_process
        self._root = f"{root}{os.sep}"
        # The virtual environment and this package may be inside the workbook's folder.
        tools = (Path(sys.prefix).resolve(), Path(__file__).resolve().parent.parent)
        self._tools = tuple(f"{tool}{os.sep}" for tool in tools if root in tool.parents)
        self._watch: _Watch | None = None
        self._lock = threading.Lock()
        self._process = psutil.Process()
        self._watched_thread = 0  # until the first watch begins
        self._closed = False

    @contextlib.contextmanager
    def watching(
        self, report_stuck: ReportStuckTest, *, may_wait: bool, is_a_program: bool
    ) -> Iterator[None]:
        in_an_editors_debugger = "pydevd" in sys.modules
        if not self._watched_thread and not in_an_editors_debugger:
            self._start()
        busy_allowance = limits.PROGRAM_ALLOWANCE if is_a_program else 1
        waiting_allowance = limits.PLAYING_ALLOWANCE if may_wait else limits.WAITING_ALLOWANCE
        self._watch = _Watch(
            report_stuck,
            busy_limit_seconds=self._limit_seconds * busy_allowance,
            waiting_limit_seconds=self._limit_seconds * waiting_allowance,
        )
        try:
            yield
        finally:
            with self._lock:
                watch, self._watch = self._watch, None
            if watch.reached:  # even if the learner's code has swallowed the interruption
                raise watch.reached from None

    def shorten(self, seconds: float) -> None:
        watch = self._watch
        if watch:
            watch.busy_limit_seconds = min(watch.busy_limit_seconds, seconds)

    def pause(self) -> None:
        if self._watch:
            self._watch.paused = True

    def restart(self) -> None:
        with self._lock:
            if self._watch and not self._watch.reached:
                self._watch = replace(
                    self._watch, busy_seconds=0, seconds=0, memory_at_start=0, paused=False
                )

    def close(self, exit_status: int) -> None:
        self._closed = True
        if self._watchdog_process and self._watched_thread:
            self._watchdog_process.clear_up(exit_status)

    def _start(self) -> None:
        self._watched_thread = threading.get_ident()
        if self._watchdog_process:
            self._watchdog_process.start()
        threading.Thread(target=self._keep_watch, daemon=True).start()

    def _keep_watch(self) -> None:
        busy_before, before = process_time(), monotonic()
        while not self._closed:
            sleep(limits.CHECK_SECONDS)
            busy_now, now = process_time(), monotonic()
            busy_seconds = min(busy_now - busy_before, limits.LONGEST_TICK_SECONDS)
            seconds = min(now - before, limits.LONGEST_TICK_SECONDS)
            busy_before, before = busy_now, now
            with self._lock:
                watch = self._watch
                if watch and watch.reached:
                    self._end_if_still_running(watch, watch.reached, seconds)
                elif watch and not watch.paused:
                    self._check(watch, busy_seconds, seconds)

    def _check(self, watch: _Watch, busy_seconds: float, seconds: float) -> None:
        stack = self._stack()
        share = self._learners_share(stack)
        # One long pause, as for collecting garbage, must not use up a short limit.
        watch.busy_seconds += min(busy_seconds, watch.busy_limit_seconds / 2) * share
        watch.seconds += seconds * share
        memory = self._process.memory_info().rss
        if share == 0 or watch.memory_at_start == 0:
            watch.memory_at_start = memory

        cause = watch.limit_passed(memory)
        if cause:
            watch.reached = LimitReached(limits.ENDLESS.format(cause), stack)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(
                ctypes.c_ulong(self._watched_thread), ctypes.py_object(LimitReached)
            )

    def _end_if_still_running(self, watch: _Watch, reached: LimitReached, seconds: float) -> None:
        """End the process if the code has been interrupted, and still goes on."""
        if self._learners_share(self._stack()) == 0:
            return  # it has stopped, and pytest is reading what it printed, which can take long
        watch.seconds_since_reached += seconds
        if watch.seconds_since_reached >= limits.GRACE_SECONDS:
            _end_the_process(watch.report_stuck, reached)

    def _stack(self) -> list[Place]:
        """Where the watched thread is, outermost frame first."""
        with _without_garbage_collection():
            innermost_frame = sys._current_frames()[self._watched_thread]
            return places(walk_stack(innermost_frame))[::-1]

    def _learners_share(self, stack: list[Place]) -> float:
        """The fraction of the time that counts against the limits, from 0 to 1.

        None of it counts while pytest itself is working, or while a debugger waits.
        """
        filenames = [place.filename for place in stack]
        if not any(self._is_the_learners(filename) for filename in filenames):
            return 0
        if any(filename.endswith(f"{os.sep}bdb.py") for filename in filenames):
            return 0
        if any(filename.startswith("<frozen importlib") for filename in filenames):
            return 1 / limits.IMPORTING_ALLOWANCE
        return 1

    def _is_the_learners(self, filename: str) -> bool:
        return filename.startswith(self._root) and not filename.startswith(self._tools)


@contextlib.contextmanager
def _without_garbage_collection() -> Iterator[None]:
    """Python 3.11 can crash if a collection lets a thread go on while its frames are being read."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _end_the_process(report_stuck: ReportStuckTest, reached: LimitReached) -> None:
    sys.setswitchinterval(1e-5)  # or each file read would wait its turn behind the stuck code
    try:
        report_stuck(reached)
    finally:
        os._exit(1)
