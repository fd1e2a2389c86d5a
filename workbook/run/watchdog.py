"""Watches a test process from outside, for code that stops even the guard inside it.

The process gives a sign of life from a thread. Code that is stuck in C, such as
list(itertools.count()), lets no thread run, so the signs stop.
"""

import contextlib
import sys
from dataclasses import dataclass
from time import monotonic

HEARTBEAT_SECONDS = 0.1
CHECK_SECONDS = 0.02
SILENCE_LIMIT_SECONDS = 10
MEMORY_LIMIT_MB = 600
# A longer gap between two looks means that the watcher was itself suspended, or asleep.
LONGEST_TICK_SECONDS = 0.25


@dataclass(frozen=True)
class Vitals:
    busy_seconds: float
    memory_mb: float
    suspended: bool


class Watchdog:
    def __init__(self, pid: int, *, may_wait: bool = False) -> None:
        """With `may_wait`, only busy time counts: Windows holds a program while it is dragged."""
        self._pid = pid
        self._may_wait = may_wait
        self.heard()

    def heard(self) -> None:
        self._heard_at = monotonic()
        self._last_look: tuple[float, Vitals] | None = None
        self._silent_seconds = 0.0

    def complaint(self) -> str | None:
        """Why the process must be ended, if it must. Ask every CHECK_SECONDS."""
        now = monotonic()
        if now - self._heard_at < 2 * HEARTBEAT_SECONDS:
            return None
        found = vitals(self._pid)
        (then, before), self._last_look = self._last_look or (now, found), (now, found)
        if self._may_wait:
            self._silent_seconds += found.busy_seconds - before.busy_seconds
        elif not found.suspended:
            self._silent_seconds += min(now - then, LONGEST_TICK_SECONDS)
        if found.memory_mb > MEMORY_LIMIT_MB:
            return f"This took more than {MEMORY_LIMIT_MB} MB of memory."
        if self._silent_seconds > SILENCE_LIMIT_SECONDS:
            return "This looks like an endless loop: it stopped answering."
        return None


def vitals(pid: int) -> Vitals:
    import psutil  # slow to import, and a quick run never gets here

    with contextlib.suppress(psutil.Error):
        process = psutil.Process(pid)
        # On Windows, a virtual environment's python.exe only launches the real one.
        family = [process, *(process.children() if sys.platform == "win32" else [])]
        return Vitals(
            sum(sum(member.cpu_times()[:2]) for member in family),
            sum(member.memory_info().rss for member in family) / 1_000_000,
            any(member.status() == psutil.STATUS_STOPPED for member in family),
        )
    return Vitals(0, 0, suspended=False)
