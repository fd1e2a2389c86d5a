"""Counts what the loop does."""

from collections import deque
from typing import NamedTuple

from solutions.k14_pause_and_slow_motion.game_loop import Timer

RECENT_FRAMES = 48


class Totals(NamedTuple):
    updates: int = 0
    draws: int = 0


class Meter:
    def __init__(self, timer: Timer) -> None:
        self.timer = timer
        self.totals = Totals()
        self.per_second: Totals | None = None  # until a whole second has been measured
        self.recent_updates: deque[int] = deque(maxlen=RECENT_FRAMES)
        self._updates_this_frame = 0
        self._mark = self.totals
        self._mark_ms = timer.now_ms()

    def count_update(self) -> None:
        self.totals = Totals(self.totals.updates + 1, self.totals.draws)
        self._updates_this_frame += 1

    def count_draw(self) -> None:
        self.totals = Totals(self.totals.updates, self.totals.draws + 1)
        self.recent_updates.append(self._updates_this_frame)
        self._updates_this_frame = 0
        now_ms = self.timer.now_ms()
        seconds = (now_ms - self._mark_ms) / 1000
        if seconds >= 1:
            self.per_second = Totals(
                round((self.totals.updates - self._mark.updates) / seconds),
                round((self.totals.draws - self._mark.draws) / seconds),
            )
            self._mark, self._mark_ms = self.totals, now_ms
