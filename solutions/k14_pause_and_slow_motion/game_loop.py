"""A game loop, grown one failing test at a time."""

from fractions import Fraction
from typing import Any, Protocol, TypeVar

Number = float | Fraction
T = TypeVar("T", int, float, Fraction)
ZERO = Fraction(0)


class GameLoop:
    def __init__(
        self,
        game: "Game",
        inputs: "Inputs",
        timer: "Timer",
        step_ms: Number = Fraction(1000, 60),
        *,
        # Long enough to catch up on any hiccup, short enough that catching up cannot snowball.
        max_elapsed_ms: Number = 250,
        max_fps: Number | None = None,
        jitter_ms: Number = 0,
    ) -> None:
        if not 0 < step_ms <= max_elapsed_ms:
            raise ValueError(f"step_ms must be above 0 and at most max_elapsed_ms, not {step_ms}")
        if max_fps is not None and not max_fps * max_elapsed_ms >= 1000:
            raise ValueError(f"max_fps must be at least 1000 / max_elapsed_ms, not {max_fps}")
        if not jitter_ms >= 0:
            raise ValueError(f"jitter_ms must be 0 or more, not {jitter_ms}")
        self.game = game
        self.inputs = inputs
        self.timer = timer
        self.step_ms = Fraction(step_ms)
        self.max_elapsed_ms = Fraction(max_elapsed_ms)
        self.frame_ms = None if max_fps is None else float(1000 / max_fps)
        self.jitter_ms = Fraction(jitter_ms)
        self.speed = 1

    @property
    def speed(self) -> Number:
        """Game time per unit of real time: 0 pauses, 1/2 is slow motion."""
        return self._speed

    @speed.setter
    def speed(self, speed: Number) -> None:
        if not speed >= 0:
            raise ValueError(f"speed must be 0 or more, not {speed}")
        self._speed = Fraction(speed).limit_denominator()  # so that the float 0.3 means 3/10

    def run(self) -> None:
        previous_ms = self._now_ms()
        deadline_ms = float(previous_ms)
        lag_ms = ZERO
        while self.game.running:
            now_ms = self._now_ms()
            elapsed_ms = clamp(now_ms - previous_ms, ZERO, self.max_elapsed_ms)
            previous_ms = now_ms
            self.inputs.poll()
            elapsed_ms *= self._speed  # after the poll, which is where a player pauses
            lag_ms = self._catch_up(lag_ms + elapsed_ms, elapsed_ms)
            self.game.draw(self._alpha(lag_ms))
            deadline_ms = self._pace(deadline_ms)

    def _now_ms(self) -> Fraction:
        """The time as a Fraction, since one float in a sum makes the whole sum round."""
        reading = self.timer.now_ms()
        return reading if isinstance(reading, Fraction) else Fraction(reading)

    def _catch_up(self, lag_ms: Fraction, elapsed_ms: Fraction) -> Fraction:
        """Run the updates that are due, and return the lag that is left."""
        for _ in range(self._updates_due(lag_ms, elapsed_ms)):
            if not self.game.running:
                break
            self.game.update(self.inputs.current_state)
            self.inputs.acknowledge()
            lag_ms -= self.step_ms
        return lag_ms

    def _updates_due(self, lag_ms: Fraction, elapsed_ms: Fraction) -> int:
        """Of the counts that are due within the tolerance, the one that best fits this frame."""
        if not self.jitter_ms:
            return lag_ms // self.step_ms  # the same answer as below, for less work
        fewest = (lag_ms - self.jitter_ms) // self.step_ms
        most = (lag_ms + self.jitter_ms) // self.step_ms
        return clamp(round(elapsed_ms / self.step_ms), fewest, most)

    def _alpha(self, lag_ms: Fraction) -> float:
        """How far the next update has come, from 0 to 1."""
        return clamp(float(lag_ms) / float(self.step_ms), 0.0, 1.0)

    def _pace(self, deadline_ms: float) -> float:
        """Sleep until one frame after the last deadline, and return that new deadline."""
        if self.frame_ms is None:
            return deadline_ms
        now_ms = float(self.timer.now_ms())  # no game time rests on this, and floats are quicker
        # A missed deadline is dropped, or a rush would follow a stall. The clock may go back, too.
        wait_ms = clamp(deadline_ms + self.frame_ms - now_ms, 0.0, self.frame_ms)
        self.timer.sleep_ms(wait_ms)
        return now_ms + wait_ms


def clamp(value: T, lowest: T, highest: T) -> T:
    if value < lowest:
        return lowest
    return highest if value > highest else value


# You can leave all that follows as it is. A protocol tells editors and type checkers what the
# loop asks of an object, and is never run. Above, its name is in quotes because it comes later.
# `@property` marks a value, read without brackets, and `...` a body that someone else writes.


class Game(Protocol):
    @property
    def running(self) -> bool: ...
    def update(self, input_state: Any, /) -> None: ...
    def draw(self, alpha: float, /) -> None: ...


class Inputs(Protocol):
    @property
    def current_state(self) -> object: ...
    def poll(self) -> None: ...
    def acknowledge(self) -> None: ...


class Timer(Protocol):
    def now_ms(self) -> Number: ...
    def sleep_ms(self, duration_ms: float, /) -> None: ...
