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


class GameLoop:
    def __init__(self, game: Game, inputs: Inputs) -> None:
        self.game = game
        self.inputs = inputs

    def run(self) -> None:
        while self.game.running:
            self.game.update(self.inputs.current_state)
            self.game.draw()
