"""Keeps the figures up with the runs. Learners take turns, so that none holds up the others."""

import asyncio
import collections

from workbook.room.counting import count_on
from workbook.room.live import LiveRoom
from workbook.room.refusals import Refusal
from workbook.room.server.apart import GaveUp, SideProcess

SECONDS_FOR_A_TURN = 20  # it takes a fraction of one, unless a run is very slow to parse
SECONDS_AFTER_A_FULL_DISK = 2
MOST_FAILURES = 2  # for each learner. The first may not have been the fault of their code


class Counter:
    def __init__(self, room: LiveRoom) -> None:
        self._room = room
        self._queue: asyncio.Queue[int] = asyncio.Queue()
        self._waiting: set[int] = set()
        self._failures: collections.Counter[int] = collections.Counter()
        self._process: SideProcess | None = None
        room.on_runs = self._line_up
        for row in room.view().rows:
            self._line_up(row.id)

    async def run(self) -> None:
        try:
            while True:
                learner = await self._queue.get()
                self._waiting.remove(learner)
                try:
                    await self._take_a_turn(learner)
                except Refusal:
                    self._line_up(learner)
                    await asyncio.sleep(SECONDS_AFTER_A_FULL_DISK)
        finally:
            self._end_the_process()

    def _line_up(self, learner: int) -> None:
        if learner not in self._waiting:
            self._waiting.add(learner)
            self._queue.put_nowait(learner)

    async def _take_a_turn(self, learner: int) -> None:
        counts = self._room.store.counts(learner)
        behind = [kata for kata, count in counts.items() if not count.is_up_to_date]
        if not behind:
            return
        kata = behind[0]
        if self._failures[learner] >= MOST_FAILURES:
            self._room.give_up_counting(learner, kata)
        else:
            await self._count(learner, kata)
        self._line_up(learner)

    async def _count(self, learner: int, kata: str) -> None:
        self._process = self._process or SideProcess()
        folder = self._room.store.folder
        try:
            counted = await self._process.call(SECONDS_FOR_A_TURN, count_on, folder, learner, kata)
        except GaveUp:
            self._end_the_process()
            self._failures[learner] += 1
            return
        self._room.keep_figures(learner, kata, *counted)

    def _end_the_process(self) -> None:
        if self._process:
            self._process.close()
            self._process = None
