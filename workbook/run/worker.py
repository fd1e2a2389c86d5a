"""The parent's side of a worker process. Even if the worker hangs or dies, there is an outcome."""

import contextlib
import os
import pickle
import queue
import subprocess
import tempfile
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Self

from workbook.run import limits
from workbook.run.child_processes import command_for, end_child_processes, new_marker
from workbook.run.errors import WorkbookError
from workbook.run.messages import DONE, CompiledTests, NewlyCompiled, WarmUp
from workbook.run.packages import installed_packages
from workbook.run.results import Failure, Outcome, Started, Suite
from workbook.run.watchdog import Watchdog

PIPE_CLOSED = "pipe closed"  # stands for a message once the worker has died
ERROR_LINES = 6
# With any of the last three, what a grade runs would count in the coverage of the learner's run.
NOT_INHERITED = (
    "PYTEST_ADDOPTS",
    "COV_CORE_SOURCE",
    "COVERAGE_PROCESS_CONFIG",
    "COVERAGE_PROCESS_START",
)


class Cancelled(Exception):
    """The run was given up, because its result is no longer wanted."""


class Worker:
    """One pytest process, which serves one run."""

    def __init__(self, root: Path, likely: Suite | None, compiled: CompiledTests) -> None:
        """What the worker compiles is added to `compiled`."""
        self._root = root
        self._compiled = compiled
        self._started_with = _files_read_at_the_start(root)
        self._packages = installed_packages()
        self._suites: list[Suite] = []
        self._marker = new_marker()
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115 - closed in clear_up()
        # The process ends by being killed, and so cannot clear up its own temporary files.
        self._temporary = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._process = self._start_process()

        self._messages: queue.SimpleQueue[object] = queue.SimpleQueue()
        threading.Thread(target=self._read_messages, daemon=True).start()
        self._requests: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        # Pickled here and not in the writing thread, whose memory would never be given back.
        self._requests.put(pickle.dumps(WarmUp(likely, compiled)))
        threading.Thread(target=self._write_requests, daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()

    @property
    def usable(self) -> bool:
        """Whether it is alive, and no file or plugin that it has already read has changed."""
        if self._process.poll() is not None or installed_packages() != self._packages:
            return False
        return _files_read_at_the_start(self._root) == self._started_with

    def ask(self, suites: list[Suite]) -> None:
        self._suites = suites
        self._requests.put(pickle.dumps(suites))

    def outcomes(self, cancelled: Callable[[], bool]) -> Iterator[Outcome]:
        may_wait = any(suite.may_wait for suite in self._suites)
        watchdog = Watchdog(self._process.pid, may_wait=may_wait)
        started: Started | None = None
        starting_seconds = 0.0  # not read off a clock, so that time spent suspended is left out
        while not cancelled():
            try:
                message = self._messages.get(timeout=limits.CHECK_SECONDS)
            except queue.Empty:
                if started is None:
                    starting_seconds += limits.CHECK_SECONDS
                    if starting_seconds > limits.START_SECONDS:
                        raise self._could_not_start(limits.NEVER_STARTED) from None
                elif complaint := watchdog.complaint():
                    yield self._fatal_outcome(started, complaint)
                    return
                continue

            watchdog.heard()
            if isinstance(message, Started):
                started = message
            elif isinstance(message, Outcome):
                yield message
            elif isinstance(message, NewlyCompiled):
                self._compiled.update(message.compiled)
            elif message == DONE:
                return
            elif message == PIPE_CLOSED:
                if started is None:
                    raise self._could_not_start(limits.PROCESS_ENDED)
                yield self._fatal_outcome(started, limits.PROCESS_ENDED)
                return
        raise Cancelled

    def clear_up(self) -> None:
        self._process.kill()
        self._process.wait()
        end_child_processes(self._marker)
        self._requests.put(None)
        self._errors.close()
        self._temporary.cleanup()

    def _start_process(self) -> subprocess.Popen[bytes]:
        environment = {**os.environ, self._marker: "1", "TMPDIR": self._temporary.name}
        for name in NOT_INHERITED:
            environment.pop(name, None)
        return subprocess.Popen(
            command_for("workbook.plugin.worker"),
            cwd=self._root,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
        )

    def _could_not_start(self, cause: str) -> WorkbookError:
        self._errors.seek(0)
        lines = self._errors.read().decode(errors="replace").strip().splitlines()
        if lines:
            cause = "\n".join(lines[-ERROR_LINES:])
        return WorkbookError(f"pytest could not start. It said:\n{cause}")

    def _fatal_outcome(self, started: Started, cause: str) -> Outcome:
        """The outcome of the test that was running when the worker hung or died."""
        sources = {suite.name: suite.source for suite in self._suites}
        failure = Failure("amber", (cause,), sources[started.suite].path, fatal=True)
        return Outcome(started.suite, started.file, started.test, failure)

    def _write_requests(self) -> None:
        """This has a thread, since a long request blocks until the worker has started to read."""
        assert self._process.stdin
        # If the worker has died, _read_messages reports that.
        with contextlib.suppress(OSError), self._process.stdin as pipe:
            for request in iter(self._requests.get, None):
                pipe.write(request)
                pipe.flush()

    def _read_messages(self) -> None:
        assert self._process.stdout
        with self._process.stdout as pipe, contextlib.suppress(EOFError, pickle.PickleError):
            while True:
                self._messages.put(pickle.load(pipe))
        self._messages.put(PIPE_CLOSED)


def _files_read_at_the_start(root: Path) -> dict[Path, bytes]:
    """The contents of the files that a worker reads before it is asked to run anything."""
    paths = [
        root / "pytest.ini",
        *root.glob("*.py"),
        *root.glob("katas/*.py"),
        *root.glob("katas/*/kata.toml"),
    ]
    contents = {}
    for path in paths:
        with contextlib.suppress(OSError):
            contents[path] = path.read_bytes()
    return contents
