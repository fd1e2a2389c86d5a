"""The watcher's one screen, and its stand-in for when there is no terminal."""

import textwrap
from collections.abc import Callable, Sequence

from rich.console import Console, Group, RenderableType, ScreenContext
from rich.segment import SegmentLines
from rich.text import Text

SCROLL_KEYS: dict[str, Callable[[int], int]] = {
    "up": lambda page: -1,
    "down": lambda page: 1,
    "page up": lambda page: -page,
    "page down": lambda page: page,
}


class FullScreen:
    """A header, a body that scrolls, and the keys."""

    def __init__(self, console: Console, screen: ScreenContext) -> None:
        self._console = console
        self._screen = screen
        self._parts: tuple[RenderableType, RenderableType, Sequence[str]] = ("", "", ())
        self._top = 0
        self._room = 1
        self._size = console.size

    def show(self, header: RenderableType, body: RenderableType, keys: Sequence[str]) -> None:
        self._parts, self._top = (header, body, keys), 0
        self._draw()

    def scroll(self, key: str) -> None:
        self._top += SCROLL_KEYS[key](self._room - 1)
        self._draw()

    def follow_resizing(self) -> None:
        if self._console.size != self._size:
            self._draw()

    def _draw(self) -> None:
        self._size = self._console.size
        header, body, keys = self._parts
        # Joined by _ while it wraps, so that each key stays beside its meaning.
        packed = textwrap.fill("  ".join(key.replace(" ", "_") for key in keys), self._size.width)
        key_line = Text(packed.replace("_", " "), "cyan")
        above, lines, below = (
            self._console.render_lines(part, pad=False) for part in (header, body, key_line)
        )
        self._room = max(2, self._size.height - len(above) - len(below) - 1)
        self._top = max(0, min(self._top, len(lines) - self._room))
        visible = lines[self._top : self._top + self._room]
        visible += [[]] * (self._room - len(visible))
        left = len(lines) - self._top - self._room
        more = Text(f"-- {left} more below: Space or arrow keys --" if left > 0 else "", "reverse")
        top, bottom = (SegmentLines(part, new_lines=True) for part in (above + visible, below))
        self._screen.update(Group(top, more, bottom))


class PlainLines:
    def __init__(self, console: Console) -> None:
        self._console = console

    def show(self, header: RenderableType, body: RenderableType, keys: Sequence[str]) -> None:
        self._console.print(header, body, "", sep="\n", soft_wrap=True)

    def scroll(self, key: str) -> None:
        pass

    def follow_resizing(self) -> None:
        pass
