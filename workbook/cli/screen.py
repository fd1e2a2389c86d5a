"""The watcher's one screen with its keys, and its stand-in for when there is no terminal."""

import asyncio
import contextlib
import sys
import textwrap
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

from prompt_toolkit import ANSI, Application
from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl, Layout, Window
from prompt_toolkit.output import Output, create_output
from rich.console import Console, RenderableType
from rich.segment import Segment
from rich.text import Text

from workbook.text import notices
from workbook.text.panes import Pane

# Given the room that there is, or None where lines just follow each other.
View = Callable[[Pane | None], RenderableType]
QUIT = "q"
PAINT_SECONDS = 0.1
# prompt_toolkit has bindings of its own for these, which would come before one for any key.
TAKEN_BY_DEFAULT = ("c-c", "<sigint>", "c-z", "up", "down", "pageup", "pagedown", "enter")


class FullScreen:
    """A header, a body that scrolls, and the keys."""

    def __init__(self, console: Console) -> None:
        self._console = console
        self._parts: tuple[View, View, Sequence[str]] = (lambda _: "", lambda _: "", ())
        self._top = 0
        self._room = 1
        self._keys = KeyBindings()
        window = Window(FormattedTextControl(self._draw), always_hide_cursor=True)
        self._app: Application[None] = Application(
            Layout(window),
            key_bindings=self._keys,
            full_screen=True,
            max_render_postpone_time=None,
            output=_output(),
        )
        self._painted = threading.Event()
        self._app.after_render += lambda _: self._painted.set()

    def run(self, work: Callable[[], None], on_key: Callable[[str], None]) -> None:
        """The terminal needs the main thread, for Ctrl+Z, so the work gets another."""
        app = self._app

        def pressed(event: KeyPressEvent) -> None:
            page = self._room - 1
            scrolling = {"up": -1, "down": 1, "pageup": -page, "pagedown": page, " ": page}
            match key := event.key_sequence[0].key:
                case "c-c" | "<sigint>":
                    app.exit(exception=KeyboardInterrupt)
                case "c-z":
                    app.suspend_to_background()
                case _ if key in scrolling:
                    self._top += scrolling[key]
                case _:
                    on_key(key.lower())

        def close(_: object) -> None:
            if app.loop:
                app.loop.call_soon_threadsafe(lambda: None if app.is_done else app.exit())

        for key in ("<any>", *TAKEN_BY_DEFAULT):
            self._keys.add(key, eager=True)(pressed)
        with ThreadPoolExecutor() as pool, contextlib.suppress(EOFError):  # a closed terminal
            working = pool.submit(work)
            try:
                app.run(pre_run=lambda: working.add_done_callback(close))
            finally:
                on_key(QUIT)
            working.result()

    def show(self, header: View, body: View, keys: Sequence[str]) -> None:
        self._parts, self._top = (header, body, keys), 0
        if self._app.loop:
            self._painted.clear()
            self._app.loop.call_soon_threadsafe(self._repaint)
            self._painted.wait(PAINT_SECONDS)  # or the next piece of work would hold it up

    def lend(self, use: Callable[[], object]) -> None:
        """Give the terminal to another program, until `use` returns."""

        async def lent() -> None:
            await run_in_terminal(use)

        if self._app.loop:
            asyncio.run_coroutine_threadsafe(lent(), self._app.loop).result()

    def _repaint(self) -> None:
        """All of it, so that a save is seen to have been judged even if the verdict is the same."""
        if self._app.is_running and not self._app.is_done:
            self._app.renderer.erase(leave_alternate_screen=False)
            self._app.invalidate()

    def _draw(self) -> ANSI:
        height, width = self._app.output.get_size()
        header, body, keys = self._parts
        # Joined by _ while it wraps, so that each key stays beside its meaning.
        packed = textwrap.fill("  ".join(key.replace(" ", "_") for key in keys), width)
        above = self._lines(header(Pane(width, height)), width)
        below = self._lines(Text(packed.replace("_", " "), "cyan"), width)
        self._room = max(2, height - len(above) - len(below) - 1)
        lines = self._lines(body(Pane(width, self._room)), width)
        self._top = max(0, min(self._top, len(lines) - self._room))
        visible = (lines[self._top :] + [""] * self._room)[: self._room]
        left = len(lines) - self._top - self._room
        more = Text(notices.MORE_BELOW.format(left) if left > 0 else "", "reverse")
        return ANSI("\n".join([*above, *visible, self._lines(more, width)[0], *below]))

    def _lines(self, part: RenderableType, width: int) -> list[str]:
        """As rich lays them out, with escape codes for their styles."""
        options = self._console.options.update_width(width)
        lines = []
        for line in self._console.render_lines(part, options, pad=False):
            segments = Segment.remove_color(line) if self._console.no_color else line
            lines.append(
                "".join(style.render(text) if style else text for text, style, _ in segments)
            )
        return lines or [""]


class PlainLines:
    def __init__(self, console: Console) -> None:
        self._console = console

    def run(self, work: Callable[[], None], on_key: Callable[[str], None]) -> None:
        work()

    def show(self, header: View, body: View, keys: Sequence[str]) -> None:
        self._console.print(header(None), body(None), "", sep="\n", soft_wrap=True)


def _output() -> Output:
    if sys.platform == "win32":  # every Windows console knows these calls, but not escape codes
        from prompt_toolkit.output.win32 import Win32Output

        return Win32Output(sys.stdout)
    return create_output()
