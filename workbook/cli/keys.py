"""Single key presses from the terminal.

click.getchar() would put the terminal in raw mode for as long as it waits, which garbles whatever
is drawn meanwhile, and would leave it so if the watcher ended first.
"""

import contextlib
import os
import re
import sys
import threading
from collections.abc import Callable, Iterator

SEQUENCES = {
    "up": ("\x1b[A", "\x1bOA", "\xe0H"),
    "down": ("\x1b[B", "\x1bOB", "\xe0P"),
    "page up": ("\x1b[5~", "\xe0I"),
    "page down": ("\x1b[6~", "\xe0Q", " "),
    "q": ("\x03", ""),
}
NAMES = {sequence: name for name, sequences in SEQUENCES.items() for sequence in sequences}

if sys.platform == "win32":
    import msvcrt

    def _read() -> list[str]:
        key = msvcrt.getwch()
        if key in "\x00\xe0":  # an arrow or a function key: its second half follows
            key = f"\xe0{msvcrt.getwch()}"
        return [key]

    _unbuffered = contextlib.nullcontext

else:
    import termios
    import tty

    def _read() -> list[str]:
        try:
            typed = os.read(sys.stdin.fileno(), 1024).decode(errors="replace")
        except OSError:  # the terminal was closed
            typed = ""
        return re.findall(r"\x1b[\[O][0-9;]*.|.", typed, flags=re.DOTALL) or [""]

    @contextlib.contextmanager
    def _unbuffered() -> Iterator[None]:
        before = termios.tcgetattr(sys.stdin)
        tty.setcbreak(sys.stdin)
        try:
            yield
        finally:
            with contextlib.suppress(termios.error):
                termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, before)


@contextlib.contextmanager
def reading_keys(on_key: Callable[[str], None]) -> Iterator[None]:
    """The end of input, and Ctrl+C where it arrives as a key, come as "q"."""

    def listen() -> None:
        while True:
            for key in _read():
                on_key(name := NAMES.get(key, key.lower()))
                if name == "q":
                    return

    with _unbuffered():
        threading.Thread(target=listen, daemon=True).start()
        yield
