"""Has a worker run a function while the server goes on, within limits of time and memory."""

import asyncio
import contextlib
import operator
from collections.abc import Callable
from functools import partial
from typing import TypeVar

import psutil

from workbook.room.classwork.limits import Refused
from workbook.room.refusals import Refusal
from workbook.room.workers import Worker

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
        self._worker = Worker()

    async def call(
        self, seconds: float, function: Callable[..., Result], *arguments: object
    ) -> Result:
        self._worker.begin(operator.call, partial(function, *arguments))
        try:
            await self._wait_for_the_answer(seconds)
            result: Result = await asyncio.to_thread(self._worker.connection.recv)
        except (EOFError, OSError, psutil.Error) as error:
            raise GaveUp from error
        if isinstance(result, Refused):
            raise GaveUp from result
        return result

    async def _wait_for_the_answer(self, seconds: float) -> None:
        """Time is counted in looks, so that a laptop that sleeps meanwhile does not use it up."""
        for _ in range(round(seconds / SECONDS_BETWEEN_LOOKS)):
            if await asyncio.to_thread(self._worker.connection.poll, SECONDS_BETWEEN_LOOKS):
                return
            if psutil.Process(self._worker.pid).memory_info().rss > MOST_MEMORY_BYTES:
                break
        raise GaveUp

    def close(self) -> None:
        self._worker.end()
