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
    ) -> None:
        if not 0 < step_ms <= max_elapsed_ms:
            raise ValueError(f"step_ms must be above 0 and at most max_elapsed_ms, not {step_ms}")
        self.game = game
        self.inputs = inputs
        self.timer = timer
        self.step_ms = Fraction(step_ms)
        self.max_elapsed_ms = Fraction(max_elapsed_ms)

    def run(self) -> None:
        previous_ms = self._now_ms()
        lag_ms = Fraction(0)
        while self.game.running:
            now_ms = self._now_ms()
            lag_ms += clamp(now_ms - previous_ms, Fraction(0), self.max_elapsed_ms)
            previous_ms = now_ms
            self.inputs.poll()
            while lag_ms >= self.step_ms and self.game.running:
                self.game.update(self.inputs.current_state)
                lag_ms -= self.step_ms
            self.game.draw(self._alpha(lag_ms))

    def _now_ms(self) -> Fraction:
        """The time as a Fraction, since one float in a sum makes the whole sum round."""
        return Fraction(self.timer.now_ms())

    def _alpha(self, lag_ms: Fraction) -> float:
        """How far the next update has come, from 0 to 1."""
        return clamp(float(lag_ms / self.step_ms), 0.0, 1.0)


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


class Timer(Protocol):
    def now_ms(self) -> Number: ...


ZERO = Fraction(0)  # only for programs that import it
