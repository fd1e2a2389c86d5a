"""A simulated display, so that any monitor can show what 30, 60 or 144 Hz does to a loop."""

from fractions import Fraction
from math import ceil

from solutions.k14_pause_and_slow_motion.game_loop import Timer


class Vsync:
    def __init__(self, timer: Timer) -> None:
        self.timer = timer
        self._refresh_ms = Fraction(timer.now_ms())

    def wait(self, hz: float) -> None:
        """Sleep until the next refresh. As on a real display, a late frame waits for the next."""
        period_ms = 1000 / Fraction(hz)
        now_ms = self.timer.now_ms()
        self._refresh_ms += period_ms * max(1, ceil((now_ms - self._refresh_ms) / period_ms))
        self.timer.sleep_ms(float(self._refresh_ms - now_ms))
