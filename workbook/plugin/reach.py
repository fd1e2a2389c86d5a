"""Notes what a test does: the lines that it runs, and the files and processes that it uses."""

import contextlib
import functools
import os
import sys
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from types import FrameType
from typing import Any

from workbook.run.experiments import Footprint

STARTS_A_PROCESS = {
    "subprocess.Popen",
    "os.fork",
    "os.posix_spawn",
    "os.spawn",
    "os.system",
    "_posixsubprocess.fork_exec",
    "_winapi.CreateProcess",
}
CHANGES_A_FILE = {"os.remove", "os.rename", "os.mkdir", "os.rmdir", "sqlite3.connect"}
WRITING = os.O_WRONLY | os.O_RDWR
# No other test looks at bytecode, or into this one's tmp_path.
PRIVATE_FOLDERS = ("__pycache__", "pytest-of-")

_listening: list[Footprint] = []


class Tracer:
    """Adds the lines that any thread runs to whichever footprint is the current one."""

    def __init__(self, real_path: Callable[[str], Path | None]) -> None:
        self._real_path = real_path
        self._lines: set[tuple[str, int]] = set()

    @contextlib.contextmanager
    def tracing(self, footprint: Footprint) -> Iterator[None]:
        """Any tracer that was there before, such as coverage's, is put back afterwards."""
        is_the_learners = functools.cache(lambda filename: bool(self._real_path(filename)))

        def on_call(frame: FrameType, event: str, argument: object) -> Any:
            return self._on_line if is_the_learners(frame.f_code.co_filename) else None

        before, before_in_threads = sys.gettrace(), threading.gettrace()
        threading.settrace(on_call)
        sys.settrace(on_call)
        try:
            yield
        finally:
            if sys.gettrace() is not on_call:  # it was replaced, or ended by a RecursionError
                footprint.went_out_of_sight = True
            sys.settrace(before)
            threading.settrace(before_in_threads)
            lines, self._lines = self._lines, set()
            for filename, line in list(lines):
                path = self._real_path(filename)
                if path:
                    footprint.lines.add((path, line))

    def _on_line(self, frame: FrameType, event: str, argument: object) -> Any:
        self._lines.add((frame.f_code.co_filename, frame.f_lineno))
        return self._on_line


@contextlib.contextmanager
def noting_side_effects(footprint: Footprint) -> Iterator[None]:
    _listen()
    _listening.append(footprint)
    try:
        yield
    finally:
        _listening.pop()


@functools.cache  # an audit hook cannot be removed, so a process gets only one
def _listen() -> None:
    sys.addaudithook(_on_event)


def _on_event(event: str, arguments: tuple[Any, ...]) -> None:
    if not _listening:
        return
    if event in STARTS_A_PROCESS:
        _listening[-1].went_out_of_sight = True
        _listening[-1].left_state = True
    elif event in CHANGES_A_FILE or (event == "open" and arguments[2] & WRITING):
        file = arguments[0]
        is_open_already = isinstance(file, int)
        if not is_open_already and not any(folder in str(file) for folder in PRIVATE_FOLDERS):
            _listening[-1].left_state = True
