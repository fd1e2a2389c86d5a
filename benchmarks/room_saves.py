"""Whether being in a room slows a save."""

import contextlib
import random
import subprocess
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import psutil

from benchmarks.targets import compare_times
from benchmarks.terminal import ENVIRONMENT, seconds_for
from benchmarks.turns import KATA, OUR_PTW, Contender, Saves, on_the_starter, watching_a_kata
from benchmarks.workbooks import clean_workbook, kata_numbered, save_of
from workbook.course.catalogue import Catalogue
from workbook.course.kata import Kata
from workbook.sending.joining import join
from workbook.text.shell import SCRIPTS

SAVES = 21  # the target is small beside the spread of ptw's polling
TARGET = 1.1
OUTSIDE = "in no room"
UP = "the room is up"
DOWN = "the room is down"
STALLED = "the room is stalled"
FIRST = "no sender runs yet"
CASES = (UP, DOWN, STALLED, FIRST)


def saves(count: int = SAVES) -> None:
    """Each case has a workbook and a room of its own, and they take turns."""
    print("Save to verdict on kata 1: in a room, against outside one")
    _compare("kata", _under_a_watcher(KATA, count))
    _compare("our ptw", _under_a_watcher(OUR_PTW, count))
    _compare("cold pytest", _from_cold(count))


def _compare(program: str, times: dict[str, list[float]]) -> None:
    for case in CASES:
        compare_times(f"{program}, {case}", times[case], times[OUTSIDE], TARGET)


def _under_a_watcher(contender: Contender, count: int) -> dict[str, list[float]]:
    pauses = random.Random(0)  # ptw polls, so a save must come at any moment of its cycle
    times = defaultdict(list)
    with contextlib.ExitStack() as stack:
        entries = {}
        for case in (OUTSIDE, *CASES):
            in_that_case = replace(contender, set_up=partial(_set_up, stack, case))
            entries[case] = stack.enter_context(watching_a_kata(1, in_that_case))
        for number in range(count):
            for case, watched in entries.items():
                watched.watcher.rest(0.9 + pauses.random() / 5)
                if case == FIRST:
                    _end_the_sender(watched.saves.by_case["red"].path.parents[2])
                times[case].append(watched.save_to_verdict("red" if number % 2 else "green"))
    return times


def _from_cold(count: int) -> dict[str, list[float]]:
    times = defaultdict(list)
    with contextlib.ExitStack() as stack:
        catalogues = {case: stack.enter_context(clean_workbook()) for case in (OUTSIDE, *CASES)}
        for case, catalogue in catalogues.items():
            _set_up(stack, case, catalogue, kata_numbered(catalogue, 1))
        for _ in range(count):
            for case, catalogue in catalogues.items():
                time.sleep(1)  # or a sender that is starting would slow the next case
                if case == FIRST:
                    _end_the_sender(catalogue.root)
                kata = kata_numbered(catalogue, 1)
                save_of(catalogue, kata, "green").write()
                times[case].append(seconds_for(catalogue.root, "pytest", str(kata.folder)))
    return times


def _set_up(stack: contextlib.ExitStack, case: str, catalogue: Catalogue, kata: Kata) -> Saves:
    if case != OUTSIDE:
        server, address = stack.enter_context(_a_room())
        stack.callback(_end_the_sender, catalogue.root)
        join(catalogue.root, address, "Sam")
        if case == DOWN:
            server.kill()
        if case == STALLED:
            server.suspend()
    return on_the_starter(catalogue, kata)


@contextlib.contextmanager
def _a_room() -> Iterator[tuple[psutil.Process, str]]:
    """Gives its server and the learners' address. It finds no npm, and so builds no site."""
    with tempfile.TemporaryDirectory() as folder:
        command = ["kata", "room", folder, "--host", "127.0.0.1", "--port", "0"]
        environment = {**ENVIRONMENT, "PATH": str(SCRIPTS)}
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as room:
            try:
                assert room.stdout
                line = next(line for line in room.stdout if line.startswith("Learners:"))
                yield psutil.Process(room.pid), line.split()[1]
            finally:
                room.kill()


def _end_the_sender(root: Path) -> None:
    for process in psutil.process_iter(["cmdline"]):
        words = process.info["cmdline"] or [""]
        if words[-1] == str(root) and "workbook.sending.sender" in " ".join(words):
            with contextlib.suppress(psutil.Error):
                process.kill()
