"""Keeps the sample playable on an unfinished loop or adapter. Your own game needs none of this.

It stands between the loop and the game, as both the game and the inputs. It hides no timing bug:
feeling those is the point of `kata play`.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, Protocol

import pygame

from solutions.k15_drive_pygame.pygame_io import Command, Keys, PygameInputs
from solutions.sample.game import SampleGame
from solutions.sample.layout import translate_waiting_keys

CALLS_AFTER_QUIT = 2  # enough for a correct loop to finish its frame


class Loop(Protocol):
    def run(self) -> object: ...


class Escape(BaseException):
    """Leaves a loop that ignores `running`. As a BaseException, it gets past `except Exception`."""


class Tolerance:
    def __init__(
        self,
        game: SampleGame,
        inputs_class: type[PygameInputs],
        on_frame: Callable[[], object] | None,
        needs_poll: bool = False,
    ) -> None:
        self._needs_poll = needs_poll
        self._game = game
        self._on_frame = on_frame
        self._lacking: dict[int, str] = {}  # for each key that this loop cannot serve, the reason
        commands: dict[int, Command] = {key: partial(self._command, key) for key in game.commands}
        self.inputs = inputs_class(game.quit, commands)
        self._polled_this_frame = False
        self._acknowledges = False
        self._presses_are_old = False
        self._calls_after_quit = 0

    def run(self, loop: Loop) -> None:
        if not hasattr(loop, "speed"):
            self._lacking[pygame.K_p] = "This loop cannot pause yet: see kata 14"
            self._lacking[pygame.K_s] = "This loop cannot slow down yet: see kata 14"
        with suppress(Escape):
            loop.run()

    @property
    def running(self) -> bool:
        return self._game.running

    def update(self, input_state: Any = None) -> None:
        self._watch_for_the_end()
        self._game.update(input_state if hasattr(input_state, "pressed") else Keys())
        self._presses_are_old = True

    def draw(self, alpha: float | None = None) -> None:
        self._watch_for_the_end()
        if not self._polled_this_frame:
            (self._drop_events if self._needs_poll else self._read_events)()
        self._polled_this_frame = False
        if alpha is None:
            self._game.status.interpolating = False
            self._lacking[pygame.K_i] = "This loop cannot interpolate yet: see kata 10"
        if self._on_frame:
            self._on_frame()
        self._game.draw(1 if alpha is None else alpha)

    @property
    def current_state(self) -> Keys:
        return self.inputs.current_state

    def poll(self) -> None:
        self._watch_for_the_end()
        self._read_events()
        self._polled_this_frame = self._presses_are_old = True

    def acknowledge(self) -> None:
        self._acknowledges = True
        self.inputs.acknowledge()

    def _read_events(self) -> None:
        # Before kata 11 a press lasts from one poll to the next, and so gets lost or doubled.
        # Only after an update can we tell that a loop does not acknowledge.
        if self._presses_are_old and self._game.meter.totals.updates and not self._acknowledges:
            self.inputs.acknowledge()
        self._presses_are_old = False
        translate_waiting_keys()
        self.inputs.poll()
        self._drop_events(pump=False)

    def _drop_events(self, *, pump: bool = True) -> None:
        """What nobody reads would fill the queue, until no QUIT could get in."""
        for event in pygame.event.get(pump=pump):
            escape = event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE
            if escape or event.type == pygame.QUIT:
                self._game.quit()

    def _watch_for_the_end(self) -> None:
        if pygame.event.get(pygame.QUIT):  # before the adapter can drop it
            self._game.quit()
        self._calls_after_quit += not self._game.running
        if self._calls_after_quit > CALLS_AFTER_QUIT:
            raise Escape

    def _command(self, key: int) -> None:
        if key in self._lacking:
            self._game.announce(self._lacking[key])
        else:
            self._game.commands[key]()
