"""Runs a workbook's commands for the benchmarks, on a pseudo-terminal where they watch."""

import contextlib
import os
import select
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import psutil

from workbook.text.shell import SCRIPTS

# Without bytecode, every start would compile pytest afresh.
UNWANTED = ("PYTHONDONTWRITEBYTECODE", "VIRTUAL_ENV", "UV")
ENVIRONMENT = {name: value for name, value in os.environ.items() if name not in UNWANTED} | {
    "PATH": f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}",
    "TERM": "xterm",
}
PATIENCE_SECONDS = 60


def seconds_for(root: Path, *command: str) -> float:
    """How long a command takes. It must succeed, or it might be quick for the wrong reason."""
    started = time.perf_counter()
    subprocess.run(command, cwd=root, env=ENVIRONMENT, capture_output=True, check=True)
    return time.perf_counter() - started


class Watcher:
    def __init__(self, process: psutil.Process, terminal: int) -> None:
        self._process = process
        self._terminal = terminal

    @property
    def processes(self) -> list[psutil.Process]:
        return [self._process, *self._process.children(recursive=True)]

    def wait_for(self, word: str) -> None:
        seen = b""
        while word.encode() not in seen:
            if not select.select([self._terminal], [], [], PATIENCE_SECONDS)[0]:
                raise TimeoutError(f"No {word} came, only: {seen!r}")
            seen += os.read(self._terminal, 65536)

    def rest(self, seconds: float) -> None:
        end = time.perf_counter() + seconds
        while select.select([self._terminal], [], [], max(0, end - time.perf_counter()))[0]:
            os.read(self._terminal, 65536)


@contextlib.contextmanager
def watching(root: Path, *command: str) -> Iterator[Watcher]:
    if sys.platform == "win32":
        raise SystemExit("This benchmark needs a pseudo-terminal, which Windows lacks.")
    ours, theirs = os.openpty()
    process = psutil.Popen(
        command, cwd=root, env=ENVIRONMENT, stdin=theirs, stdout=theirs, stderr=theirs
    )
    try:
        yield Watcher(process, ours)
    finally:
        for each in (*process.children(recursive=True), process):
            with contextlib.suppress(psutil.Error):
                each.kill()
        process.wait()
        os.close(ours)
        os.close(theirs)
