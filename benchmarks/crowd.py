"""Simulated learners, who replay real histories to a real room."""

import math
import random
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import count, islice
from typing import Any

from benchmarks.histories import history_of
from workbook.learner.history import Run, without_repeats
from workbook.sending.protocol import MOST_ITEMS
from workbook.sending.sender import POLL_SECONDS, TICK_SECONDS

LEARNERS = 300
SECONDS_BETWEEN_SAVES = 10
RUNS_IN_A_DAY = 8 * 3600 // SECONDS_BETWEEN_SAVES
SENDING_AT_ONCE = 4

Made = tuple[str, int, float]  # a run's kata, its number there, and when it was made


class Crowd:
    def __init__(self, room: Any) -> None:
        self.learners = [Learner(room.join(f"Pair {number}"), number) for number in range(LEARNERS)]

    def work(self, seconds: float) -> None:
        """In real time."""
        with ThreadPoolExecutor(LEARNERS) as threads:
            list(threads.map(lambda learner: learner.work(seconds), self.learners))

    def send_a_days_runs(self) -> None:
        """As fast as the room takes them. They all do a kata before any does the next."""
        katas = list(dict.fromkeys(run.kata for run in history_of(0)))
        each = math.ceil(RUNS_IN_A_DAY / len(katas))
        with ThreadPoolExecutor(SENDING_AT_ONCE) as threads:
            for kata in katas:
                sending = [threads.submit(one.send_many, kata, each) for one in self.learners]
                for job in sending:
                    job.result()
                print(f"  each has sent {each} runs of {kata}", flush=True)


class Learner:
    def __init__(self, guest: Any, number: int) -> None:
        self._guest = guest
        self._number = number
        self._variants = count(number, LEARNERS)
        self._runs_in: dict[str, int] = {}
        self._next_runs = without_repeats(history_of(next(self._variants))[number % 80 :])
        self.made: list[Made] = []

    def work(self, seconds: float) -> None:
        """Saves and asks for news as a terminal does, and waits as long as its sender can."""
        start = time.time() + random.Random(self._number).uniform(0, SECONDS_BETWEEN_SAVES)
        self.made = []
        for save in range(int(seconds // SECONDS_BETWEEN_SAVES)):
            made_at = start + save * SECONDS_BETWEEN_SAVES
            _sleep_until(made_at + TICK_SECONDS)
            run = replace(next(self._next_runs), at=made_at)
            self._send([run])
            self.made.append((run.kata, self._runs_in[run.kata], made_at))
            _sleep_until(made_at + POLL_SECONDS)
            self._send([])

    def send_many(self, kata: str, how_many: int) -> None:
        self._next_runs = without_repeats(self._runs_of(kata))
        for _ in range(how_many // MOST_ITEMS):
            self._send(list(islice(self._next_runs, MOST_ITEMS)))
        self._send(list(islice(self._next_runs, how_many % MOST_ITEMS)))

    def _runs_of(self, kata: str) -> Iterator[Run]:
        """The kata is done again and again, with other names in the code each time."""
        for variant in self._variants:
            for run in history_of(variant, only=kata):
                yield replace(run, at=time.time())

    def _send(self, runs: list[Run]) -> None:
        while (answer := self._guest.send_runs(*runs)).status == 429:
            time.sleep(1)
        assert answer.status == 200, answer.text
        for run in runs:
            self._runs_in[run.kata] = self._runs_in.get(run.kata, 0) + 1


def _sleep_until(moment: float) -> None:
    time.sleep(max(0, moment - time.time()))
