"""Starts real programs, and waits for what they do."""

import os
import queue
import shutil
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress

import psutil
import pytest

from workbook.text.shell import SCRIPTS

PATIENCE_SECONDS = 30  # a test waits this long only if it is about to fail
# These would change what a program prints or does. PYTHONDONTWRITEBYTECODE hides stale bytecode.
DROPPED_VARIABLES = {
    "UV",
    "CI",
    "PYTHONDONTWRITEBYTECODE",
    "FORCE_COLOR",
    "COLUMNS",
    "DISPLAY",
    "PYTEST_XDIST_WORKER",
}

needs_git = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")


def environment(**changes):
    """The variables of an activated virtual environment with no display."""
    variables = {name: value for name, value in os.environ.items() if name not in DROPPED_VARIABLES}
    variables["PATH"] = f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}"
    variables["PYTHONUTF8"] = "1"
    variables["SDL_VIDEODRIVER"] = "dummy"
    variables.update(changes)
    return variables


def let_programs_hear_ctrl_c():
    """A background job ignores SIGINT, and so would every program that it starts."""
    if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.default_int_handler)


def run(command, cwd, typed="", env=None):
    """Run a program to its end. The result has both of its streams in `stdout`."""
    if env is None:
        env = environment()
    return subprocess.run(
        [str(word) for word in command],
        cwd=cwd,
        env=env,
        input=typed,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        timeout=PATIENCE_SECONDS * 3,
    )


def eventually(condition):
    """Wait until the condition gives something true, and return that."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        result = condition()
        if result:
            return result
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)


def is_alive(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def all_gone(pids):
    """Wait until all of these processes have ended."""
    return eventually(lambda: not any(is_alive(pid) for pid in pids))


@contextmanager
def in_the_background(command, cwd):
    """Start a program that does not end by itself, and end it and its children afterwards."""
    process = subprocess.Popen(
        [str(word) for word in command],
        cwd=cwd,
        env=environment(PYTHONUNBUFFERED="1"),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        start_new_session=sys.platform != "win32",
    )
    try:
        yield RunningProgram(process)
    finally:
        with suppress(psutil.Error):
            for child in psutil.Process(process.pid).children(recursive=True):
                child.kill()
        process.kill()
        process.wait()


class RunningProgram:
    """A program in the background, whose output a test reads as it comes."""

    def __init__(self, process):
        self.process = process
        self._lines = queue.SimpleQueue()
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        with self.process.stdout as lines:
            for line in lines:
                self._lines.put(line)
        self._lines.put(None)  # the output has ended

    def _next_line(self):
        """None if the output has ended, or if nothing comes for a long time."""
        try:
            return self._lines.get(timeout=PATIENCE_SECONDS)
        except queue.Empty:
            return None

    def until(self, text):
        """Return what is printed from now on, up to the line that has this text.

        With None as the text, read to the end of the output.
        """
        seen = ""
        while line := self._next_line():
            seen += line
            if text is not None and text in line:
                return seen
        assert text is None, f"never printed {text!r}, only:\n{seen}"
        return seen
