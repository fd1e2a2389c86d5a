"""A game loop, grown one failing test at a time."""

from typing import Any, Protocol


class GameLoop:
    def __init__(self, game: "Game", inputs: "Inputs", timer: "Timer", step_ms: int = 16) -> None:
        self.game = game
        self.inputs = inputs
        self.timer = timer
        self.step_ms = step_ms

    def run(self) -> None:
        previous_ms = self.timer.now_ms()
        lag_ms = 0
        while self.game.running:
            now_ms = self.timer.now_ms()
            lag_ms += now_ms - previous_ms
            previous_ms = now_ms
            self.inputs.poll()
            while lag_ms >= self.step_ms:
                self.game.update(self.inputs.current_state)
                lag_ms -= self.step_ms
            self.game.draw()


# You can leave all that follows as it is. A protocol tells editors and type checkers what the
# loop asks of an object, and is never run. Above, its name is in quotes because it comes later.
# `@property` marks a value, read without brackets, and `...` a body that someone else writes.


class Game(Protocol):
    @property
    def running(self) -> bool: ...
    def update(self, input_state: Any, /) -> None: ...
    def draw(self) -> None: ...


class Inputs(Protocol):
    @property
    def current_state(self) -> object: ...
    def poll(self) -> None: ...


class Timer(Protocol):
    def now_ms(self) -> int: ...
