"""Plays snake.py as a person does, by keys and by looking, on a display with a fake clock.

It knows `main()`, and nothing else of the design.
"""

import contextlib
import functools
import inspect
import itertools
import math
import random
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType

import pygame
import pytest

from . import snake

COLUMNS, ROWS, CELL_PIXELS = 16, 12, 32
CELLS = list(itertools.product(range(COLUMNS), range(ROWS)))
MIDDLES = [((2 * x + 1) * CELL_PIXELS // 2, (2 * y + 1) * CELL_PIXELS // 2) for x, y in CELLS]
KEYS = {"U": pygame.K_UP, "D": pygame.K_DOWN, "L": pygame.K_LEFT, "R": pygame.K_RIGHT}
KEYS |= {"S": pygame.K_SPACE, "E": pygame.K_ESCAPE}
PATIENCE_MS = 1000
CODE = compile(inspect.getsource(snake), snake.__file__, "exec")
_games = itertools.count()

Cell = tuple[int, int]


@dataclass(frozen=True)
class Screen:
    head: Cell | None
    body: frozenset[Cell]
    apple: Cell | None
    golden: bool
    title: str
    at_ms: float = field(compare=False, repr=False)

    @property
    def over(self) -> bool:
        return "GAME OVER" in self.title

    def is_news_after(self, last: "Screen", glance_ms: float) -> bool:
        """A player looks after each move, crash and restart, and else only after `glance_ms`."""
        if (self.head, self.over) != (last.head, last.over):
            return True
        return self.at_ms - last.at_ms >= glance_ms


# Looks at a screen, and gives letters of KEYS, a "." to press nothing, or "" to close the window.
Player = Callable[[Screen], str]


@dataclass
class Recording:
    screens: list[Screen] = field(default_factory=list)  # the first, and one for each move
    presses: str = ""  # what the player gave for each of those
    frames: int = 0
    first_picture: pygame.Surface | None = None
    high_score: str | None = None  # what the file held afterwards


def play(
    player: Player | str,
    hz: float | Sequence[float] = 60,
    high_score: str | None = None,
    seed: int = 1,
    glance_ms: float = math.inf,
) -> Recording:
    """As a string, the player is a script: "..U" turns up after two moves, and sees one more."""
    script = iter(player if isinstance(player, str) else "")
    cabinet = Cabinet(player if callable(player) else lambda _: next(script, ""), hz, glance_ms)
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.setenv("SDL_VIDEODRIVER", "dummy")
        patch.setenv("SDL_AUDIODRIVER", "dummy")
        cabinet.install(patch)
        load_the_dice(patch, seed)
        scores = Path(folder, "highscore.txt")
        if high_score is not None:
            scores.write_text(high_score)
        with contextlib.suppress(SystemExit), fresh_game() as game:
            game.main()
        cabinet.recording.high_score = scores.read_text().strip() if scores.exists() else None
    return cabinet.recording


@contextlib.contextmanager
def fresh_game() -> Iterator[ModuleType]:
    """Imported anew with its modules, as at a real start: no global is left from the last game."""
    package = ModuleType(f"{__package__}_{next(_games)}")
    package.__path__ = sys.modules[str(__package__)].__path__
    game = ModuleType(f"{package.__name__}.snake")
    game.__package__, game.__file__ = package.__name__, snake.__file__
    sys.modules.update({package.__name__: package, game.__name__: game})
    try:
        exec(CODE, vars(game))
        yield game
    finally:
        pygame.quit()


def load_the_dice(patch: pytest.MonkeyPatch, seed: int) -> None:
    """The same seed gives the same apples, also from a `Random()` of its own."""
    sow = random.Random.seed
    patch.setattr(random.Random, "seed", lambda self, *_, **__: sow(self, seed))
    random.seed(seed)
    patch.setattr(random, "seed", lambda *_, **__: None)


class Cabinet:
    """The display, the player in front of it, and every clock that a game might ask."""

    def __init__(self, player: Player, hz: float | Sequence[float], glance_ms: float) -> None:
        self.recording = Recording()
        self.ticking = False  # pygame's own clock is started by init(), a Clock, a timer or a delay
        self._player = player
        self._glance_ms = glance_ms
        rates = itertools.cycle(hz if isinstance(hz, Sequence) else [hz])
        self._refreshes_ms = itertools.accumulate(1000 / rate for rate in rates)
        self._now_ms = 0.0
        self._bored_at_ms: float = PATIENCE_MS
        self._closed = False
        self._timers: dict[int, tuple[float, float]] = {}  # each event's next time and period

    def install(self, patch: pytest.MonkeyPatch) -> None:
        for name in ("flip", "update"):
            patch.setattr(pygame.display, name, self.show)
        for name in ("monotonic", "perf_counter", "time"):
            patch.setattr(time, name, lambda: 1000 + self.read_ms() / 1000)
            patch.setattr(time, f"{name}_ns", lambda: 10**12 + int(self.read_ms() * 10**6))
        patch.setattr(time, "sleep", lambda seconds: self.wait(seconds * 1000))
        for name in ("wait", "delay"):
            patch.setattr(pygame.time, name, self.delay)
        for module in (pygame, pygame.time):
            patch.setattr(module, "Clock", lambda: Clock(self))
        patch.setattr(pygame.time, "get_ticks", self.get_ticks)
        patch.setattr(pygame.time, "set_timer", self.set_timer)

    def read_ms(self) -> float:
        self.wait(0.01)  # or a game that spins until a deadline would never reach it
        return self._now_ms

    def get_ticks(self) -> int:
        if self.ticking or pygame.get_init():
            return int(self.read_ms())
        if self._now_ms > 100:
            pytest.fail("pygame.time.get_ticks() stays at 0 until pygame.init() has been called.")
        return 0

    def delay(self, duration_ms: float) -> None:
        self.ticking = True
        self.wait(duration_ms)

    def set_timer(self, event: int, millis: int) -> None:
        self.ticking = True
        self._timers[event] = self._now_ms + (millis or math.inf), millis

    def wait(self, duration_ms: float) -> None:
        self._now_ms += max(duration_ms, 0)
        for event, (due_ms, period_ms) in self._timers.items():
            while due_ms <= self._now_ms:
                pygame.event.post(pygame.event.Event(event))
                due_ms += period_ms
            self._timers[event] = due_ms, period_ms
        if self._now_ms > self._bored_at_ms:
            if self._closed:
                pytest.fail("The window was closed a second ago, and the game is still running.")
            self._close()

    def show(self, *_: object) -> None:
        """As with vsync, a picture waits for the display's next refresh."""
        self.wait(next(it for it in self._refreshes_ms if it > self._now_ms) - self._now_ms)
        if self._closed:
            return
        self.recording.frames += 1
        screen, seen = look(self._now_ms), self.recording.screens
        if seen and not screen.is_news_after(seen[-1], self._glance_ms):
            return
        if not seen and (surface := pygame.display.get_surface()):
            self.recording.first_picture = surface.copy()
        seen.append(screen)
        self._bored_at_ms = self._now_ms + PATIENCE_MS
        letters = self._player(screen)
        self.recording.presses += letters
        if not letters:
            self._close()
        for letter in letters.replace(".", ""):
            for kind in (pygame.KEYDOWN, pygame.KEYUP):
                pygame.event.post(pygame.event.Event(kind, key=KEYS[letter]))

    def _close(self) -> None:
        self._closed, self._bored_at_ms = True, self._now_ms + PATIENCE_MS
        pygame.event.post(pygame.event.Event(pygame.QUIT))


class Clock:
    """Like pygame's, it counts whole milliseconds."""

    def __init__(self, cabinet: Cabinet) -> None:
        self._cabinet, cabinet.ticking = cabinet, True
        self._ticked_ms = int(cabinet.read_ms())
        self._frame_ms = 0

    def tick(self, framerate: float = 0) -> int:
        if framerate:
            self._cabinet.wait(self._ticked_ms + 1000 // framerate - self._cabinet.read_ms())
        self._frame_ms = int(self._cabinet.read_ms()) - self._ticked_ms
        self._ticked_ms += self._frame_ms
        return self._frame_ms

    tick_busy_loop = tick

    def get_time(self) -> int:
        return self._frame_ms

    def get_fps(self) -> float:
        return 1000 / (self._frame_ms or math.inf)


def look(now_ms: float) -> Screen:
    surface = pygame.display.get_surface()
    assert surface, "There is no window."
    seen = cells_by_colour(tuple(map(surface.get_at_mapped, MIDDLES)), surface)
    head, apple = min(seen["white"], default=None), min(seen["red"] | seen["gold"], default=None)
    title = pygame.display.get_caption()[0]
    return Screen(head, seen["green"], apple, bool(seen["gold"]), title, now_ms)


@functools.lru_cache(maxsize=1)  # most frames look like the one before
def cells_by_colour(pixels: tuple[int, ...], surface: pygame.Surface) -> dict[str, frozenset[Cell]]:
    colours = {
        name: surface.map_rgb(pygame.Color(name)) for name in ("white", "green", "red", "gold")
    }
    return {
        name: frozenset(cell for cell, pixel in zip(CELLS, pixels, strict=True) if pixel == colour)
        for name, colour in colours.items()
    }
