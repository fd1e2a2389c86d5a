"""A simulated display, so that any monitor can show what 30, 60 or 144 Hz does to a loop."""

from fractions import Fraction
from math import ceil

from solutions.k14_pause_and_slow_motion.game_loop import Timer


class Vsync:
    def __init__(self, timer: Timer, hz: float) -> None:
        self.timer = timer
        self.hz = hz
        self._refresh_ms = Fraction(timer.now_ms())

    def wait(self) -> None:
        """Sleep until the next refresh. As on a real display, a late frame waits for the next."""
        period_ms = 1000 / Fraction(self.hz)
        now_ms = self.timer.now_ms()
        self._refresh_ms += period_ms * max(1, ceil((now_ms - self._refresh_ms) / period_ms))
        self.timer.sleep_ms(float(self._refresh_ms - now_ms))
