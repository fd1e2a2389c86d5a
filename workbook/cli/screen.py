"""The watcher's screen, with its keys, and its stand-in for when there is no terminal."""

import asyncio
import contextlib
import sys
import textwrap
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from prompt_toolkit import ANSI, Application
from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl, Layout, Window
from prompt_toolkit.output import Output, create_output
from rich.console import Console, RenderableType
from rich.segment import Segment
from rich.text import Text

from workbook.cli.keys import QUIT
from workbook.text import notices
from workbook.text.panes import Pane

# Draws a part of the screen in the room that it is given. None means that there is no limit.
View = Callable[[Pane | None], RenderableType]
PAINT_SECONDS = 0.1
# prompt_toolkit binds these keys itself, and its bindings would win over ours for "<any>".
TAKEN_BY_DEFAULT = ("c-c", "<sigint>", "c-z", "up", "down", "pageup", "pagedown", "enter")


@dataclass(frozen=True)
class Contents:
    header: View
    body: View
    keys: Sequence[str]


class FullScreen:
    """A header, a body that scrolls, and a footer of keys."""

    def __init__(self, console: Console) -> None:
        self._console = console
        self._contents = Contents(lambda pane: "", lambda pane: "", ())
        # Ctrl+C calls this, and ends the watcher unless it has stopped something.
        self.stop_the_command: Callable[[], bool] = lambda: False
        self._scrolled_rows = 0
        self._body_rows = 1
        self._bindings = KeyBindings()
        window = Window(FormattedTextControl(self._draw), always_hide_cursor=True)
        self._application: Application[None] = Application(
            Layout(window),
            key_bindings=self._bindings,
            full_screen=True,
            max_render_postpone_time=None,
            output=_output(),
        )
        self._painted = threading.Event()
        self._application.after_render += lambda _: self._painted.set()

    def run(self, work: Callable[[], None], on_key: Callable[[str], None]) -> None:
        """The terminal needs the main thread, for Ctrl+Z, so the work gets another."""

        def pressed(event: KeyPressEvent) -> None:
            self._press(event.key_sequence[0].key, on_key)

        for key in ("<any>", *TAKEN_BY_DEFAULT):
            self._bindings.add(key, eager=True)(pressed)
        with ThreadPoolExecutor() as pool, contextlib.suppress(EOFError):  # a closed terminal
            working = pool.submit(work)
            try:
                self._application.run(pre_run=lambda: working.add_done_callback(self._close))
            finally:
                on_key(QUIT)
            working.result()

    def show(self, header: View, body: View, keys: Sequence[str]) -> None:
        self._contents = Contents(header, body, keys)
        self._scrolled_rows = 0
        loop = self._application.loop
        if loop:
            self._painted.clear()
            loop.call_soon_threadsafe(self._repaint)
            self._painted.wait(PAINT_SECONDS)  # or the next piece of work would hold the paint up

    def show_news(self, header: View, keys: Sequence[str], news: Sequence[str]) -> None:
        """The header has the news. The body stays as it is, and so does how far it is scrolled."""
        self._contents = Contents(header, self._contents.body, keys)
        self._application.invalidate()

    def update_the_body(self, body: View) -> None:
        """It stays scrolled as far as it is."""
        self._contents = Contents(self._contents.header, body, self._contents.keys)
        self._application.invalidate()

    def lend(self, use: Callable[[], object]) -> None:
        """Give the terminal to another program, until `use` returns."""

        async def lent() -> None:
            await run_in_terminal(use)

        loop = self._application.loop
        if loop:
            asyncio.run_coroutine_threadsafe(lent(), loop).result()

    def _press(self, key: str, on_key: Callable[[str], None]) -> None:
        page = self._body_rows - 1
        scrolling = {"up": -1, "down": 1, "pageup": -page, "pagedown": page, " ": page}
        if key in ("c-c", "<sigint>"):
            if not self.stop_the_command():
                self._application.exit(exception=KeyboardInterrupt)
        elif key == "c-z":
            self._application.suspend_to_background()
        elif key in scrolling:
            self._scrolled_rows += scrolling[key]
        else:
            on_key(key.lower())

    def _close(self, _: object) -> None:
        def close() -> None:
            if not self._application.is_done:
                self._application.exit()

        loop = self._application.loop
        if loop:
            loop.call_soon_threadsafe(close)

    def _repaint(self) -> None:
        """Erases first, so that a save is seen to have been checked even if nothing changes."""
        if self._application.is_running and not self._application.is_done:
            self._application.renderer.erase(leave_alternate_screen=False)
            self._application.invalidate()

    def _draw(self) -> ANSI:
        height, width = self._application.output.get_size()
        contents = self._contents
        header = self._rows(contents.header(Pane(width, height)), width)
        footer = self._rows(_footer(contents.keys, width), width)
        self._body_rows = max(2, height - len(header) - len(footer) - 1)
        body = self._rows(contents.body(Pane(width, self._body_rows)), width)
        return ANSI("\n".join([*header, *self._in_view(body, width), *footer]))

    def _in_view(self, body: list[str], width: int) -> list[str]:
        """The rows that fit, and then one that says how many are left below them."""
        furthest = max(0, len(body) - self._body_rows)
        self._scrolled_rows = max(0, min(self._scrolled_rows, furthest))
        rows = body[self._scrolled_rows : self._scrolled_rows + self._body_rows]
        while len(rows) < self._body_rows:
            rows.append("")
        left = furthest - self._scrolled_rows
        if left == 0:
            return [*rows, ""]
        more = Text(notices.MORE_BELOW.format(left), "reverse")
        return [*rows, self._rows(more, width)[0]]

    def _rows(self, part: RenderableType, width: int) -> list[str]:
        """As rich lays them out, with escape codes for their styles."""
        options = self._console.options.update_width(width)
        lines = self._console.render_lines(part, options, pad=False)
        return [self._with_escape_codes(line) for line in lines] or [""]

    def _with_escape_codes(self, segments: list[Segment]) -> str:
        if self._console.no_color:
            segments = list(Segment.remove_color(segments))
        return "".join(style.render(text) if style else text for text, style, _ in segments)


class PlainLines:
    """Prints one verdict after another, and has no keys."""

    def __init__(self, console: Console) -> None:
        self._console = console

    def run(self, work: Callable[[], None], on_key: Callable[[str], None]) -> None:
        work()

    def show(self, header: View, body: View, keys: Sequence[str]) -> None:
        self._console.print(header(None), body(None), "", sep="\n", soft_wrap=True)

    def show_news(self, header: View, keys: Sequence[str], news: Sequence[str]) -> None:
        self._console.print(*news, "", sep="\n", soft_wrap=True)


def _footer(keys: Sequence[str], width: int) -> Text:
    # Each key is joined to its meaning by _ while the line wraps, so that the two stay together.
    joined = "  ".join(key.replace(" ", "_") for key in keys)
    return Text(textwrap.fill(joined, width).replace("_", " "), "cyan")


def _output() -> Output:
    if sys.platform == "win32":  # every Windows console knows these calls, but not escape codes
        from prompt_toolkit.output.win32 import Win32Output

        return Win32Output(sys.stdout)
    return create_output()
