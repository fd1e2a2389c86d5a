"""The real keyboard and the real clock, in the shape that the loop asks for."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction

import pygame

Command = Callable[[], None]


@dataclass(frozen=True)
class Keys:
    """What an update learns about the keyboard, as pygame key codes."""

    held: frozenset[int] = frozenset()  # down right now
    pressed: frozenset[int] = frozenset()  # went down since the last acknowledge


class PygameInputs:
    """`commands` are keys that must work while the game is paused and gets no update."""

    def __init__(self, on_quit: Command, commands: Mapping[int, Command] | None = None) -> None:
        self.on_quit = on_quit
        self.commands = commands or {}
        self.held: set[int] = set()
        self.pressed: set[int] = set()

    @property
    def current_state(self) -> Keys:
        return Keys(frozenset(self.held), frozenset(self.pressed))

    def poll(self) -> None:
        # Events, because pygame.key.get_pressed() misses a tap that is shorter than a frame.
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                self.on_quit()
            elif event.type == pygame.KEYDOWN and event.key in self.commands:
                self.commands[event.key]()
            elif event.type == pygame.KEYDOWN:
                self.held.add(event.key)
                self.pressed.add(event.key)
            elif event.type == pygame.KEYUP:
                self.held.discard(event.key)

    def acknowledge(self) -> None:
        self.pressed.clear()


class RealTimer:
    def now_ms(self) -> Fraction:
        # pygame.time.get_ticks() counts whole milliseconds, and time.time() can be set back.
        return Fraction(time.perf_counter_ns(), 1_000_000)

    def sleep_ms(self, duration_ms: float | Fraction) -> None:
        time.sleep(float(duration_ms) / 1000)
