"""A game loop, grown one failing test at a time."""

from typing import Protocol


class Game(Protocol):
    """What the loop needs from a game. Any object with these members will do."""

    @property
    def running(self) -> bool: ...
    def update(self) -> None: ...
    def draw(self) -> None: ...


class GameLoop:
    def __init__(self, game: Game) -> None:
        self.game = game

    def run(self) -> None:
        while self.game.running:
            self.game.update()
            self.game.draw()
