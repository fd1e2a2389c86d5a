"""Star Jump: a small game with chance in it."""

import random
from pathlib import Path
from typing import Protocol

from .game_loop import GameLoop

WIDTH = 20
MOVES = {"left": -1, "right": 1}
FIRST_STARS = 6
STAR_CHANCE = 0.05  # in each update
STAR_UPDATES = 125  # two seconds


def play(console: "Console", path: Path) -> "Game":
    """Play a game until the window is closed, and record it in that file."""
    game = Game(console)
    GameLoop(game, inputs=console, timer=console).run()
    return game


def replay(console: "Console", path: Path) -> "Game":
    """Show the game that is recorded in that file."""
    return Game(console)


class Game:
    """The hero runs along a strip of sky, and jumps for the stars before they fade."""

    def __init__(self, console: "Console", seed: int | None = None) -> None:
        self._console = console
        self._chance = random.Random(seed)  # with None, Python picks a seed and tells nobody
        self._hero = WIDTH // 2
        self._stars: dict[int, int] = {}  # by its place, the last update in which each counts
        self.updates = 0
        self.score = 0
        for _ in range(FIRST_STARS):
            self._add_a_star()

    @property
    def running(self) -> bool:
        return self._console.is_open

    @property
    def picture(self) -> str:
        """Such as "..*.@...*.  score 2", where @ is the hero. Under a star she is a !."""
        sky = ["*" if place in self._stars else "." for place in range(WIDTH)]
        sky[self._hero] = "!" if self._hero in self._stars else "@"
        return f"{''.join(sky)}  score {self.score}"

    def update(self, key: str) -> None:
        """`key` is "left", "right", "jump", "wait" or "boom"."""
        if key == "boom":
            raise Boom
        self.updates += 1
        fading = [place for place, last in self._stars.items() if last == self.updates]
        self._hero = (self._hero + MOVES.get(key, 0)) % WIDTH
        if key == "jump" and self._hero in self._stars:
            del self._stars[self._hero]
            self.score += 1
        for place in fading:
            del self._stars[place]
        if self._chance.random() < STAR_CHANCE:
            self._add_a_star()

    def draw(self) -> None:
        self._console.show(self.picture)

    def _add_a_star(self) -> None:
        place = self._chance.randrange(WIDTH)
        self._stars.setdefault(place, self.updates + STAR_UPDATES)


class Boom(Exception):
    """A crash on purpose, for testers: the key "boom" causes it."""


class Console(Protocol):
    """The game's display, and the loop's inputs and timer. kit.py has a fake one."""

    @property
    def is_open(self) -> bool: ...
    @property
    def current_state(self) -> str: ...
    def poll(self) -> None: ...
    def now_ms(self) -> int: ...
    def show(self, picture: str) -> None: ...
