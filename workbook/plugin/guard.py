"""Ends a process whose learner's code would not end, and says where that code was.

It is a thread, and not a signal or an exception, because it must also work on Windows, at import
time, and under a bare `except:`. pytest-timeout fails on one or another of those.
"""

import contextlib
import os
import sys
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from time import monotonic, process_time, sleep
from traceback import walk_stack

import psutil

from workbook.plugin.limits import LastWords, places

MEMORY_LIMIT_MB = 200
TICK_SECONDS = 0.02
# The limit is on processor time, so a busy laptop does not trip it. Waiting gets this much longer.
WAITING_ALLOWANCE = 5
# The first import of a big library can take many seconds.
IMPORTING_ALLOWANCE = 20


@dataclass
class _Watch:
    last_words: LastWords
    busy_seconds: float = 0.0
    seconds: float = 0.0
    memory_at_start: int = 0
    paused: bool = False


class Guard:
    def __init__(self, limit_seconds: float) -> None:
        self.limit_seconds = limit_seconds
        self._watch: _Watch | None = None
        self._lock = threading.Lock()
        self._process = psutil.Process()
        self._thread = threading.Thread(target=self._patrol, daemon=True)

    @contextlib.contextmanager
    def watching(self, last_words: LastWords) -> Iterator[None]:
        if not self._thread.ident:
            self._thread.start()
        self._watch = None if _under_a_debugger() else _Watch(last_words)
        try:
            yield
        finally:
            with self._lock:
                self._watch = None

    def pause(self) -> None:
        if self._watch:
            self._watch.paused = True

    def restart(self) -> None:
        if self._watch:
            self._watch = _Watch(self._watch.last_words)

    def _patrol(self) -> None:
        busy_now, now = process_time(), monotonic()
        while True:
            sleep(TICK_SECONDS)
            busy_before, before, busy_now, now = busy_now, now, process_time(), monotonic()
            # Capped, so that a laptop that slept with its lid shut is not counted as stuck.
            busy, passed = busy_now - busy_before, min(now - before, 0.5)
            with self._lock:
                if self._watch and not self._watch.paused:
                    self._inspect(self._watch, busy, passed)

    def _inspect(self, watch: _Watch, busy: float, passed: float) -> None:
        stack = places(walk_stack(sys._current_frames()[threading.main_thread().ident or 0]))[::-1]
        importing = any(place.filename.startswith("<frozen importlib") for place in stack)
        share = 1 / IMPORTING_ALLOWANCE if importing else 1
        watch.busy_seconds += busy * share
        watch.seconds += passed * share
        memory = self._process.memory_info().rss
        watch.memory_at_start = watch.memory_at_start or memory

        if memory - watch.memory_at_start > MEMORY_LIMIT_MB * 1_000_000:
            cause = f"had taken more than {MEMORY_LIMIT_MB} MB of memory"
        elif watch.busy_seconds > self.limit_seconds:
            cause = f"was still running after {self.limit_seconds:g} s"
        elif watch.seconds > self.limit_seconds * WAITING_ALLOWANCE:
            cause = f"was still waiting after {self.limit_seconds * WAITING_ALLOWANCE:g} s"
        else:
            return
        sys.setswitchinterval(1e-5)  # or each file read would wait its turn behind the stuck code
        try:
            watch.last_words(f"This looks like an endless loop: it {cause}.", stack)
        finally:
            os._exit(1)


def _under_a_debugger() -> bool:
    return sys.gettrace() is not None or "pydevd" in sys.modules
