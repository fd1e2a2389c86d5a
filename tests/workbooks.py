"""Drives a workbook the way a learner does: by saving files and running real commands."""

import json
import os
import queue
import shutil
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest

from workbook.course.catalogue import Catalogue
from workbook.run.process import ProcessRunner
from workbook.text.shell import SCRIPTS

ROOT = Path(__file__).resolve().parent.parent
COURSE = Catalogue.read(ROOT)
PATIENCE_SECONDS = 30  # only ever waited out by a test that fails
IMPORTS = """
from fractions import Fraction
import pytest
from katas.doubles import FakeKeyboard, FakeTimer, NullInputs, SpyGame, SpyInputs, frames_at
"""
needs_git = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")


def environment(**changes):
    """As in an activated environment. PYTHONDONTWRITEBYTECODE would hide stale bytecode."""
    dropped = {"UV", "CI", "PYTHONDONTWRITEBYTECODE", "FORCE_COLOR", "COLUMNS", "DISPLAY"}
    kept = {name: value for name, value in os.environ.items() if name not in dropped}
    path = f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}"
    return {**kept, "PATH": path, "PYTHONUTF8": "1", "SDL_VIDEODRIVER": "dummy", **changes}


def run(command, cwd, typed="", env=None):
    """The finished process, with both its streams in `stdout`."""
    return subprocess.run(
        [str(word) for word in command],
        cwd=cwd,
        env=env or environment(),
        input=typed,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        timeout=PATIENCE_SECONDS * 3,
    )


def run_on_two_cores(suites):
    def run_half(half):
        with ProcessRunner(ROOT) as runner:
            return runner.run(half)

    with ThreadPoolExecutor() as pool:
        first, second = pool.map(run_half, (suites[::2], suites[1::2]))
    return first | second


def eventually(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


def all_gone(pids):
    def alive(pid):
        try:
            return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return eventually(lambda: not any(map(alive, pids)))


class Workbook:
    def __init__(self, root):
        self.root = root
        self.catalogue = Catalogue.read(root)

    def __getitem__(self, number):
        return self.catalogue.katas[number - 1]

    def solve(self, number, old="", new=""):
        """Save the solution as the learner's file, with one edit."""
        text = self[number].solution.text
        assert old in text
        self.save(self[number].learner_file, text.replace(old, new) if old else text)

    def answer(self, number):
        """Save the finished form of every file that there is to edit."""
        for source in self[number].answers:
            self.save(self[number].folder / source.path.name, source.text)

    def write_tests(self, number, text):
        self.save(self[number].mine, self.catalogue.blank_tests(self[number]).text + IMPORTS + text)

    def save(self, path, text):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())

    def set_time_limit(self, seconds):
        ini = (ROOT / "pytest.ini").read_text()
        self.save(
            self.root / "pytest.ini", ini.replace("]\n", f"]\nkata_time_limit = {seconds}\n", 1)
        )

    def run(self, program, *arguments, cwd=None, typed="", **variables):
        command = [SCRIPTS / program, *arguments]
        # Or a kata's test that uses tmp_path would wait while pytest clears up after earlier runs.
        variables.setdefault("PYTEST_DEBUG_TEMPROOT", str(self.root.parent))
        return run(command, cwd or self.root, typed, environment(**variables))

    def git(self, *words):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
        result = run(["git", *identity, *words], self.root)
        assert result.returncode == 0, result.stdout

    def commit(self):
        for words in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "-"]):
            self.git(*words)

    def kata(self, *arguments, **keywords):
        return self.run("kata", *arguments, **keywords)

    def json(self, *arguments):
        return json.loads(self.kata(*arguments, "--json").stdout)

    @contextmanager
    def watching(self, program, *arguments, cwd=None):
        process = subprocess.Popen(
            [str(SCRIPTS / program), *map(str, arguments)],
            cwd=cwd or self.root,
            env=environment(PYTHONUNBUFFERED="1"),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            start_new_session=sys.platform != "win32",
        )
        try:
            yield Watching(process)
        finally:
            with suppress(psutil.Error):
                for child in psutil.Process(process.pid).children(recursive=True):
                    child.kill()
            process.kill()
            process.wait()


class Watching:
    def __init__(self, process):
        self.process = process
        self._lines = queue.SimpleQueue()
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        with self.process.stdout as lines:
            for line in lines:
                self._lines.put(line)
        self._lines.put(None)

    def until(self, text):
        """What is printed from here on, up to the line that has this text, or to the end."""
        seen = ""
        with suppress(queue.Empty):
            while line := self._lines.get(timeout=PATIENCE_SECONDS):
                seen += line
                if text is not None and text in line:
                    return seen
        assert text is None, f"never printed {text!r}, only:\n{seen}"
        return seen
