"""A game loop, grown one failing test at a time."""

from typing import Any, Protocol


class GameLoop:
    def __init__(self, game: "Game", inputs: "Inputs") -> None:
        self.game = game
        self.inputs = inputs

    def run(self) -> None:
        while self.game.running:
            self.game.update(self.inputs.current_state)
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
