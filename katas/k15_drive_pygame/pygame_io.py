"""The real keyboard and the real clock, in the shape that the loop asks for."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction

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

    @property
    def current_state(self) -> Keys:
        return Keys()

    def poll(self) -> None:
        pass

    def acknowledge(self) -> None:
        pass


class RealTimer:
    def now_ms(self) -> Fraction:
        return Fraction(0)

    def sleep_ms(self, duration_ms: float | Fraction) -> None:
        pass
