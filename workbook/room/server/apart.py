"""Runs a function in another process. A learner's code can be slow, or fatal, even to parse."""

import asyncio
import contextlib
import multiprocessing
import signal
from collections.abc import Callable
from typing import Any, TypeVar

import psutil

from workbook.room.refusals import Refusal

MOST_MEMORY_BYTES = 500 * 10**6
SECONDS_BETWEEN_LOOKS = 0.05
TOO_MUCH = "That takes more time or memory than the room allows. Try kata class on its folder."
Result = TypeVar("Result")

_places = asyncio.Semaphore(2)


class GaveUp(Exception):
    """The function raised an error, or its process ended or went past a limit."""


async def run_apart(seconds: float, function: Callable[..., Result], *arguments: object) -> Result:
    """In a process of its own, which gives all its memory back afterwards."""
    async with _places:
        with contextlib.closing(SideProcess()) as process:
            try:
                return await process.call(seconds, function, *arguments)
            except GaveUp as error:
                raise Refusal("busy", TOO_MUCH, 503) from error


class SideProcess:
    """Takes one call at a time. It ends when the server does, even if that is killed."""

    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, its_end = context.Pipe()
        self._process = context.Process(target=_answer_calls, args=[its_end], daemon=True)
        self._process.start()
        its_end.close()

    async def call(
        self, seconds: float, function: Callable[..., Result], *arguments: object
    ) -> Result:
        try:
            self._pipe.send((function, arguments))
            # Counted in looks, so that a laptop that sleeps meanwhile has not run out of time.
            for _ in range(round(seconds / SECONDS_BETWEEN_LOOKS)):
                if await asyncio.to_thread(self._pipe.poll, SECONDS_BETWEEN_LOOKS):
                    result: Result = await asyncio.to_thread(self._pipe.recv)
                    return result
                if psutil.Process(self._process.pid).memory_info().rss > MOST_MEMORY_BYTES:
                    break
        except (EOFError, OSError, psutil.Error) as error:
            raise GaveUp from error
        raise GaveUp

    def close(self) -> None:
        self._process.kill()
        self._process.join()


def _answer_calls(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server
    with contextlib.suppress(EOFError, ConnectionError):
        while True:
            function, arguments = pipe.recv()
            pipe.send(function(*arguments))
