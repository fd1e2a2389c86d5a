"""A game loop, grown one failing test at a time."""

from fractions import Fraction
from typing import Any, Protocol, TypeVar

Number = float | Fraction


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

    def run(self) -> None:
        previous_ms = self._now_ms()
        lag = Lag()
        pacer = Pacer(previous_ms)
        while self.game.running:
            now_ms = self._now_ms()
            elapsed_ms = clamp(now_ms - previous_ms, Fraction(0), self.max_elapsed_ms)
            previous_ms = now_ms
            self.inputs.poll()
            due = lag.take_updates(elapsed_ms, self.step_ms, self.jitter_ms)
            while due and self.game.running:
                self.game.update(self.inputs.current_state)
                self.inputs.acknowledge()
                due -= 1
            # Only a quit leaves updates due, and then the picture shows where the game ended.
            self.game.draw(1.0 if due else lag.alpha(self.step_ms))
            if self.frame_ms is not None:
                pacer.wait(self.timer, self.frame_ms)

    def _now_ms(self) -> Fraction:
        """The time as a Fraction, since one float in a sum makes the whole sum round."""
        return Fraction(self.timer.now_ms())


class Lag:
    """The game time that has passed, and that no update has used yet."""

    def __init__(self) -> None:
        self.ms = Fraction(0)

    def take_updates(
        self, elapsed_ms: Fraction, step_ms: Fraction, jitter_ms: Fraction = Fraction(0)
    ) -> int:
        """Add a frame's time, take out a step for each update that is due, and say how many."""
        self.ms += elapsed_ms
        fewest = (self.ms - jitter_ms) // step_ms
        most = (self.ms + jitter_ms) // step_ms
        steady = round(elapsed_ms / step_ms)
        due = max(clamp(steady, fewest, most), 0)
        self.ms -= due * step_ms
        return due

    def alpha(self, step_ms: Fraction) -> float:
        """How far the next update has come, from 0 to 1."""
        return clamp(float(self.ms) / float(step_ms), 0.0, 1.0)


class Pacer:
    """Holds the time at which the next frame should start, and waits for it."""

    def __init__(self, start_ms: Number) -> None:
        self.deadline_ms = float(start_ms)  # no game time rests on it, so a float will do

    def wait(self, timer: "Timer", frame_ms: float) -> None:
        timer.sleep_ms(self.next_wait_ms(float(timer.now_ms()), frame_ms))

    def next_wait_ms(self, now_ms: float, frame_ms: float) -> float:
        """Move the deadline on by one frame, and say how long it is until then."""
        # Aiming from the last deadline makes up for oversleeping. The clamp gives up one that was
        # missed, or a rush would follow a stall, and one that is far off since the clock went back.
        wait_ms = clamp(self.deadline_ms + frame_ms - now_ms, 0.0, frame_ms)
        self.deadline_ms = now_ms + wait_ms
        return wait_ms


T = TypeVar("T", bound=Number)


def clamp(value: T, lowest: T, highest: T) -> T:
    return max(lowest, min(value, highest))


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


ZERO = Fraction(0)  # only for programs that import it
