"""A game loop, grown one failing test at a time."""

from typing import Any, Protocol


class Game(Protocol):
    """What the loop needs from a game. Any object with these members will do."""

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


class GameLoop:
    def __init__(self, game: Game, inputs: Inputs, timer: Timer, step_ms: int = 16) -> None:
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
