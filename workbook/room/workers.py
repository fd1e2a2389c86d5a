"""Does jobs on all cores, in processes that can be ended. Some code is slow or fatal to parse."""

import contextlib
import multiprocessing
import os
import signal
import time
from collections.abc import Callable, Iterable, Iterator
from multiprocessing.connection import wait
from typing import Any, Self, TypeVar

from workbook.room.classwork.limits import Refused
from workbook.text import classes as words

MOST_WORKERS = 8  # one process finds the hand-ins, and cannot feed more

Job = TypeVar("Job")
Result = TypeVar("Result")


class Workers:
    def __init__(self, most: int | None = None) -> None:
        self._most = most or min(os.cpu_count() or 1, MOST_WORKERS)
        self._idle: list[Worker] = []
        self._busy: list[Worker] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        for worker in (*self._idle, *self._busy):
            worker.end()

    def map(
        self, function: Callable[[Job], Result], jobs: Iterable[Job], seconds: float
    ) -> Iterator[tuple[Job, Result | Refused]]:
        """Each job with its result, as they finish. A job is taken only when it is next."""
        for job in jobs:
            if len(self._busy) == self._most:
                yield self._next_to_finish(seconds)
            worker = self._idle.pop() if self._idle else Worker()
            self._busy.append(worker)
            worker.begin(function, job)
        while self._busy:
            yield self._next_to_finish(seconds)

    def _next_to_finish(self, seconds: float) -> tuple[Any, Any]:
        oldest = self._busy[0]
        seconds_left = max(0, oldest.began_at + seconds - time.monotonic())
        ready = wait([worker.connection for worker in self._busy], seconds_left)
        worker = next((worker for worker in self._busy if worker.connection in ready), oldest)
        self._busy.remove(worker)
        if not ready:
            worker.end()
            return worker.job, Refused(words.TOO_SLOW.format(seconds))
        try:
            result = worker.connection.recv()
        except (EOFError, OSError):
            worker.end()
            return worker.job, Refused(words.FATAL.format(words.CRASHED))
        self._idle.append(worker)
        return worker.job, result


class Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self.connection, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs,), daemon=True)
        with _what_a_worker_inherits():
            self._process.start()
        theirs.close()
        self.pid = self._process.pid
        self.job: object = None
        self.began_at = 0.0

    def begin(self, function: Callable[[Any], object], job: object) -> None:
        self.job = job
        with contextlib.suppress(OSError):  # if it has died, that shows when its result is due
            self.connection.send((function, job))
        self.began_at = time.monotonic()

    def end(self) -> None:
        self._process.kill()
        self._process.join()
        self.connection.close()


@contextlib.contextmanager
def _what_a_worker_inherits() -> Iterator[None]:
    """It must not import a learner's files from the current folder, or hear Ctrl+C as it starts."""
    was_safe = os.environ.get("PYTHONSAFEPATH")
    os.environ["PYTHONSAFEPATH"] = "1"
    on_ctrl_c = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, on_ctrl_c)
        if not was_safe:
            del os.environ["PYTHONSAFEPATH"]


def _serve(connection: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # `kata` hears Ctrl+C too, and ends this process
    with contextlib.suppress(EOFError, OSError):  # `kata` has gone
        while True:
            function, job = connection.recv()
            connection.send(_result_of(function, job))


def _result_of(function: Callable[[Any], object], job: object) -> object:
    try:
        return function(job)
    except Refused as refusal:
        return refusal
    except Exception as error:
        return Refused(words.FATAL.format(str(error) or type(error).__name__))
