"""Plays the old game, snake_as_it_was.py, with the keys that your game was given.

Your game may roll its dice in any way, so the old one gets its apples where yours showed them.
It has a fake pygame that paints nothing, which makes it quick.
"""

import contextlib
import io
import itertools
from collections.abc import Iterator, Sequence
from types import SimpleNamespace

import pygame
import pytest

from . import snake_as_it_was
from .arcade import CELL_PIXELS, CELLS, KEYS, Cell, Recording, Screen
from .key_scripts import GLANCE_MS

FRAME_MS = 1000 / 60


def play_the_old_game(
    presses: Sequence[str], apples: Sequence[Cell | None], best: int | None
) -> Recording:
    """There are presses, and an apple, for each screen that your game showed."""
    cabinet = OldCabinet(presses, apples, best)
    with pytest.MonkeyPatch.context() as patch, contextlib.suppress(SystemExit):
        patch.setattr(snake_as_it_was, "pygame", cabinet.fake_pygame())
        patch.setattr(snake_as_it_was, "random", SimpleNamespace(randrange=cabinet.roll))
        patch.setattr(snake_as_it_was, "open", cabinet.open, raising=False)
        patch.setattr(snake_as_it_was, "best", 0)
        snake_as_it_was.main()  # type: ignore[no-untyped-call]
    cabinet.recording.high_score = cabinet.scores.getvalue()
    return cabinet.recording


class OldCabinet:
    def __init__(
        self, presses: Sequence[str], apples: Sequence[Cell | None], best: int | None
    ) -> None:
        self.recording = Recording()
        self.scores = io.StringIO("" if best is None else str(best))
        self._presses = iter(presses)
        self._apples = iter(apples)
        self._rolls = self._rolls_for_the_next_screen()
        self._events: list[pygame.Event] = []
        self._colours: dict[Cell, str] = {}
        self._title = ""

    def fake_pygame(self) -> SimpleNamespace:
        constants = {name: getattr(pygame, name) for name in pygame.constants.__all__}
        screen = SimpleNamespace(fill=lambda _: self._colours.clear(), blit=_nothing)
        display = SimpleNamespace(
            init=_nothing, set_mode=lambda _: screen, set_caption=self._set_title, flip=self._show
        )
        return SimpleNamespace(
            display=display,
            draw=SimpleNamespace(rect=self._paint),
            event=SimpleNamespace(get=self._take_events),
            font=SimpleNamespace(init=_nothing, Font=lambda *_: SimpleNamespace(render=_nothing)),
            time=SimpleNamespace(Clock=lambda: SimpleNamespace(tick=_nothing)),
            quit=_nothing,
            **constants,
        )

    def roll(self, _: int) -> int:
        return next(self._rolls)

    def open(self, _: str, mode: str = "r") -> io.StringIO:
        if mode == "w":
            self.scores = io.StringIO()
        return self.scores

    def _rolls_for_the_next_screen(self) -> Iterator[int]:
        """Your apple's column and row. If the old game refuses that cell, it gets any other."""
        apple = next(self._apples, None)
        return itertools.chain(apple or (), *CELLS)

    def _take_events(self) -> list[pygame.Event]:
        events, self._events = self._events, []
        return events

    def _paint(self, _: object, colour: str, rectangle: Sequence[int]) -> None:
        self._colours[rectangle[0] // CELL_PIXELS, rectangle[1] // CELL_PIXELS] = colour

    def _set_title(self, title: str) -> None:
        self._title = title

    def _show(self) -> None:
        self.recording.frames += 1
        screen, seen = self._look(), self.recording.screens
        if seen and not screen.is_news_after(seen[-1], GLANCE_MS):
            return
        seen.append(screen)
        self._rolls = self._rolls_for_the_next_screen()
        letters = next(self._presses, "")
        if not letters:
            self._events.append(pygame.Event(pygame.QUIT))
        for letter in letters.replace(".", ""):
            self._events.append(pygame.Event(pygame.KEYDOWN, key=KEYS[letter]))

    def _look(self) -> Screen:
        cell_of = {colour: cell for cell, colour in self._colours.items()}
        body = frozenset(cell for cell, colour in self._colours.items() if colour == "green")
        apple = cell_of.get("gold") or cell_of.get("red")
        now_ms = self.recording.frames * FRAME_MS
        return Screen(cell_of["white"], body, apple, "gold" in cell_of, self._title, now_ms)


def _nothing(*_: object) -> None:
    pass
