"""How soon a run is on an open board, and how much memory the room's server takes."""

import contextlib
import importlib
import math
import statistics
import tempfile
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import psutil

from benchmarks.browser import cold_pytest
from benchmarks.crowd import Crowd
from benchmarks.targets import at_most
from benchmarks.workbooks import clean_workbook

# Imported by name, so that mypy does not follow them into the tests, which have no annotations.
browsers: Any = importlib.import_module("tests.browsers")
rooms: Any = importlib.import_module("tests.rooms")

SECONDS_OF_WORK = 120
COLD_RUNS = 7
SECONDS_BETWEEN_SAMPLES = 0.2
SECONDS_FOR_THE_LAST_RUNS = 5
NOTE_EACH_NEW_LIGHT = """() => {
    window.seen = {};
    new MutationObserver(() => requestAnimationFrame(() => {
        for (const { dataset } of document.querySelectorAll("[data-latest]")) {
            window.seen[`${dataset.row} ${dataset.latest}`] ??= Date.now() / 1000;
        }
    })).observe(document, { childList: true, attributes: true, subtree: true });
}"""


def board() -> None:
    print("300 learners in a new room")
    with _a_room() as (room, crowd):
        _time_the_board(room, crowd)


def whole_day() -> None:
    print("300 learners, after a day's runs")
    with _a_room() as (room, crowd), _peak_memory(room) as megabytes:
        crowd.send_a_days_runs()
        _wait_for_the_figures(room)
        _time_the_board(room, crowd)
        print("  and straight after a restart, when the steps are counted again")
        room.kill()
        room.start()
        _time_the_board(room, crowd)
        _wait_for_the_figures(room)
        for path in (f"review?row=1&kata={crowd.learners[0].made[0][0]}&run=1", "table.csv"):
            assert rooms.request(room.board + path).status == 200
        with room.store() as store:
            print(f"  the store has {store.size() / 10**6:.0f} MB")
    at_most("MB of the server with its side processes, at their peak", max(megabytes), 200)


@contextlib.contextmanager
def _a_room() -> Iterator[tuple[Any, Crowd]]:
    with tempfile.TemporaryDirectory() as folder, rooms.running_room(Path(folder)) as room:
        yield room, Crowd(room)


def _time_the_board(room: Any, crowd: Crowd) -> None:
    """A run that the board never shows as its row's latest counts as an endless wait."""
    with clean_workbook() as catalogue:
        pytest_seconds = statistics.median(cold_pytest(catalogue, 1) for _ in range(COLD_RUNS))
    with browsers.chromium() as browser:
        page = browser.new_page(viewport={"width": 1920, "height": 1080})
        page.goto(room.board)
        page.evaluate(NOTE_EACH_NEW_LIGHT)
        crowd.work(SECONDS_OF_WORK)
        time.sleep(SECONDS_FOR_THE_LAST_RUNS)
        seen = page.evaluate("window.seen")
    waits = []
    for row, learner in enumerate(crowd.learners, start=1):
        for kata, number, made_at in learner.made:
            waits.append(seen.get(f"{row} {kata} {number}", math.inf) - made_at)
    waits.sort()
    wait = waits[math.ceil(0.95 * len(waits)) - 1]
    print(f"  {len(waits)} runs: median {statistics.median(waits):.2f} s, worst {waits[-1]:.2f} s")
    label = f"95% are on the board in {wait:.2f} s, against pytest's {pytest_seconds:.2f} s"
    at_most(label, wait / pytest_seconds, 3)


def _wait_for_the_figures(room: Any) -> None:
    with room.store() as store:
        for member in store.members():
            while not all(count.is_up_to_date for count in store.counts(member.id).values()):
                time.sleep(1)


@contextlib.contextmanager
def _peak_memory(room: Any) -> Iterator[list[float]]:
    samples: list[float] = []
    is_over = threading.Event()

    def sample() -> None:
        while not is_over.wait(SECONDS_BETWEEN_SAMPLES):
            with contextlib.suppress(psutil.NoSuchProcess):
                processes = [psutil.Process(room.process.pid), *room.children()]
                samples.append(sum(process.memory_info().rss for process in processes) / 10**6)

    threading.Thread(target=sample, daemon=True).start()
    try:
        yield samples
    finally:
        is_over.set()
