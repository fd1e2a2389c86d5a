"""Code to type into the page, and a look at what the page has stored."""

import time

from tests.browsers import PATIENCE_MS
from tests.workbooks import COURSE

MAIN_LOOP = "while self.game.running"
SOLVED = {kata.number: kata.solution.text for kata in COURSE.katas}
FIRST_LOOP = "katas/k01_run_until_stopped/game_loop.py"
STORED_PATHS = """async () => {
    const [{ name }] = await indexedDB.databases();
    const resultOf = (request) => new Promise((resolve) => {
        request.onsuccess = () => resolve(request.result);
    });
    const database = await resultOf(indexedDB.open(name));
    return resultOf(database.transaction("files").objectStore("files").getAllKeys());
}"""


def stored_paths(page):
    """This also waits for the writes that are under way."""
    return page.evaluate(STORED_PATHS)


def eventually(is_true):
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not is_true() and time.monotonic() < deadline:
        time.sleep(0.05)
    return is_true()


def solved_with(number, code):
    """The kata's solution, with this code just before its main loop."""
    return SOLVED[number].replace(MAIN_LOOP, f"{code}\n        {MAIN_LOOP}")
