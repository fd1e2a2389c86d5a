"""The real keyboard and the real clock, in the shape that the loop asks for."""

import time
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction

import pygame

Command = Callable[[], None]

# A paused game acknowledges nothing. This is four seconds of a 1000 Hz mouse.
MOST_EVENTS = 4000


@dataclass(frozen=True)
class Keys:
    """What an update learns about the player. Keys are pygame's key codes."""

    held: frozenset[int] = frozenset()  # down right now
    pressed: frozenset[int] = frozenset()  # went down since the last acknowledge
    # All but quits and commands, in order, since the last acknowledge.
    events: tuple[pygame.Event, ...] = field(default=(), compare=False)


class PygameInputs:
    """`commands` and `on_event` act in the poll, so they work while the game is paused."""

    def __init__(
        self,
        on_quit: Command,
        commands: Mapping[int, Command] | None = None,
        on_event: Callable[[pygame.Event], object] | None = None,
    ) -> None:
        self.on_quit = on_quit
        self.commands = commands or {}
        self.on_event = on_event
        self.held: set[int] = set()
        self.pressed: set[int] = set()
        self.events: deque[pygame.Event] = deque(maxlen=MOST_EVENTS)

    @property
    def current_state(self) -> Keys:
        return Keys(frozenset(self.held), frozenset(self.pressed), tuple(self.events))

    def poll(self) -> None:
        # Events, because pygame.key.get_pressed() misses a tap that is shorter than a frame.
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                self.on_quit()
            elif event.type == pygame.KEYDOWN and event.key in self.commands:
                self.commands[event.key]()
            else:
                self._keep(event)

    def acknowledge(self) -> None:
        self.pressed.clear()
        self.events.clear()

    def reset(self) -> None:
        """Let go of every key. For when something else has taken events, a KEYUP among them."""
        self.held.clear()
        self.acknowledge()

    def _keep(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN:
            self.held.add(event.key)
            self.pressed.add(event.key)
        elif event.type == pygame.KEYUP:
            self.held.discard(event.key)
        self.events.append(event)
        if self.on_event:
            self.on_event(event)


class RealTimer:
    def now_ms(self) -> Fraction:
        # pygame.time.get_ticks() counts whole milliseconds, and time.time() can be set back.
        return Fraction(time.perf_counter_ns(), 1_000_000)

    def sleep_ms(self, duration_ms: float | Fraction) -> None:
        time.sleep(float(duration_ms) / 1000)
