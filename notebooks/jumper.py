"""A game of one jump, for comparing ways to keep time."""

from katas.doubles import FakeTimer, Milliseconds, SpyGame
from notebooks.simulation import Point, steady_frames

STEP_MS = 16
GRAVITY_PIXELS_PER_SECOND_SQUARED = 2400
TAKE_OFF_PIXELS_PER_SECOND = 720


class Jumper(SpyGame):
    """Leaves the ground at once on a display of `hz`, and stops the game on landing."""

    def __init__(self, hz: int, step_ms: int = STEP_MS) -> None:
        self.step_ms = step_ms
        self.clock = FakeTimer(start_ms=0)
        super().__init__(self.clock, steady_frames(hz, seconds=60))
        self.pixels_per_second: float = TAKE_OFF_PIXELS_PER_SECOND
        self.height_pixels = 0.0
        self.peak_pixels = 0.0
        self.path: list[Point] = []

    def update(self, input_state: object = None) -> None:
        super().update(input_state)
        self.move(self.step_ms)

    def move(self, duration_ms: Milliseconds) -> None:
        seconds = float(duration_ms) / 1000
        self.pixels_per_second -= GRAVITY_PIXELS_PER_SECOND_SQUARED * seconds
        self.height_pixels = max(self.height_pixels + self.pixels_per_second * seconds, 0)
        self.peak_pixels = max(self.peak_pixels, self.height_pixels)
        if self.pixels_per_second < 0 and self.height_pixels < 0.5:  # 0, but for rounding
            self.stop()

    def draw(self, alpha: float | None = None) -> None:
        self.path.append((self.clock.now_ms(), self.height_pixels))
        super().draw(alpha)

    def __repr__(self) -> str:
        landed_ms, _ = self.path[-1]
        return f"{self.peak_pixels:.1f} pixels high, lands after {round(landed_ms)} ms"


def true_path() -> list[Point]:
    """The jump as physics has it, with no steps at all."""
    up, down = TAKE_OFF_PIXELS_PER_SECOND / 1000, GRAVITY_PIXELS_PER_SECOND_SQUARED / 1000**2
    return [(ms, up * ms - down * ms**2 / 2) for ms in range(0, round(2 * up / down) + 1, 5)]
