"""Star Jump: a small game with chance in it."""

import random
from collections import deque
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from .game_loop import Game as Playable
from .game_loop import GameLoop

WIDTH = 20
MOVES = {"left": -1, "right": 1}
FIRST_STARS = 6
STAR_CHANCE = 0.05  # in each update
STAR_UPDATES = 125  # two seconds


def play(console: "Console", path: Path) -> "Game":
    """Play a game until the window is closed, and record it in that file."""
    return _play(console, _FileStore(path))


def replay(console: "Console", path: Path) -> "Game":
    """Show the game that is recorded in that file."""
    return _replay(console, _FileStore(path))


def _play(console: "Console", store: "_Store") -> "Game":
    seed = random.randrange(2**32)
    game = Game(console, seed)
    recorder = _Recorder(game)
    try:
        GameLoop(recorder, inputs=console, timer=console).run()
    finally:
        store.save(_Recording(seed, recorder.keys))
    return game


def _replay(console: "Console", store: "_Store") -> "Game":
    recording = store.load()
    game = Game(console, recording.seed)
    GameLoop(_Playback(game, recording.keys), inputs=console, timer=console).run()
    return game


@dataclass(frozen=True)
class _Recording:
    seed: int
    keys: list[str]  # one for each update


class _Recorder:
    """Stands between the loop and the game, and notes the key of each update."""

    def __init__(self, game: Playable) -> None:
        self._game = game
        self.keys: list[str] = []

    @property
    def running(self) -> bool:
        return self._game.running

    def update(self, key: str) -> None:
        self.keys.append(key)  # first, since the update may crash
        self._game.update(key)

    def draw(self) -> None:
        self._game.draw()


class _Playback:
    """Stands between the loop and the game, and gives each update its recorded key."""

    def __init__(self, game: Playable, keys: list[str]) -> None:
        self._game = game
        self._keys_left = deque(keys)

    @property
    def running(self) -> bool:
        return bool(self._keys_left) and self._game.running

    def update(self, live_key: str) -> None:
        if self._keys_left:  # a slow frame may ask for more updates than are left
            self._game.update(self._keys_left.popleft())

    def draw(self) -> None:
        self._game.draw()


class _Store(Protocol):
    """Gives back the recording that it was given last. One that is cut off is a ValueError."""

    def save(self, recording: _Recording) -> None: ...
    def load(self) -> _Recording: ...


class _FileStore:
    def __init__(self, path: Path) -> None:
        self._path = path

    def save(self, recording: _Recording) -> None:
        lines = [f"seed {recording.seed}", *recording.keys, "end"]
        self._path.write_text("\n".join(lines) + "\n", encoding="utf-8")

    def load(self) -> _Recording:
        lines = self._path.read_text(encoding="utf-8-sig").splitlines()
        if lines[-1:] != ["end"]:
            raise ValueError(f"{self._path.name} is cut off.")
        return _Recording(int(lines[0].removeprefix("seed ")), lines[1:-1])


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
        self._hero = (self._hero + MOVES.get(key, 0)) % WIDTH
        if key == "jump" and self._hero in self._stars:
            del self._stars[self._hero]
            self.score += 1
        fading = [place for place, last in self._stars.items() if last == self.updates]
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
