"""How long a learner waits in a browser: python -m benchmarks.browser"""

import gzip
import importlib
import statistics
import sys
import tempfile
import threading
import time
from http.server import SimpleHTTPRequestHandler
from pathlib import Path
from typing import Any

from benchmarks.targets import at_most, compare_times, exit_code
from benchmarks.terminal import seconds_for
from benchmarks.workbooks import COMMON_CASES, VERDICTS, clean_workbook, kata_numbered, text_for
from workbook.course.catalogue import Catalogue
from workbook.course.kata import Kata
from workbook.course.variants import bugs
from workbook.site.building import build_site

# Imported by name, so that mypy does not follow it into the tests, which have no annotations.
browsers: Any = importlib.import_module("tests.browsers")

ROUNDS = 5
SAVES = 200
ROOM_MEGABITS = 50
# Times are taken in the page, since the driver's own round trips would add tens of milliseconds.
UNTIL = """const until = (selector) => new Promise((resolve) => {
    const observer = new MutationObserver(() => {
        if (!document.querySelector(selector)) return;
        observer.disconnect();
        resolve(performance.now() / 1000);
    });
    observer.observe(document, { attributes: true, subtree: true });
});"""
# This visitor reads nothing, and so waits longest. The clock starts when the tab asks for the page.
PRESS_START_AND_WAIT = f"""{UNTIL}
window.visit = until("#welcome:not([hidden])").then(async (welcome) => {{
    document.getElementById("begin").click();
    return {{ welcome, verdict: await until("#result[aria-busy=false]") }};
}});"""
SAVE_AND_WAIT = f"""async () => {{
    {UNTIL}
    const started = performance.now() / 1000;
    document.getElementById("save").click();
    return (await until("#result[aria-busy=false]")) - started;
}}"""


def cold_pytest(catalogue: Catalogue, number: int) -> float:
    """The seconds that plain pytest takes on the solved kata, where it is quickest."""
    kata = kata_numbered(catalogue, number)
    kata.learner_file.write_text(text_for(catalogue, kata, "green"), encoding="utf-8")
    return seconds_for(catalogue.root, "pytest", str(kata.folder))


class RoomNetwork(SimpleHTTPRequestHandler):
    """All the requests share one line of ROOM_MEGABITS a second."""

    line = threading.Lock()

    def copyfile(self, source: Any, outputfile: Any) -> None:
        while chunk := source.read(64_000):
            with self.line:
                time.sleep(8 * len(chunk) / (ROOM_MEGABITS * 1e6))
            outputfile.write(chunk)


def first_visit(address: str) -> dict[str, float]:
    """The seconds until each thing is there, in a browser that has never seen the site."""
    with browsers.chromium() as browser:
        context = browser.new_context()
        context.new_page()
        time.sleep(2)  # the visitor's browser is running before they follow our link
        page = context.new_page()
        page.add_init_script(PRESS_START_AND_WAIT)
        page.goto(address)
        seconds: dict[str, float] = page.evaluate("window.visit")
        assert page.inner_text("#verdict").startswith("RED")
        return seconds


def first_visits(name: str, address: str, catalogue: Catalogue) -> None:
    visits = []
    pytest_times = []
    for _ in range(ROUNDS):
        visits.append(first_visit(address))
        time.sleep(1)
        pytest_times.append(cold_pytest(catalogue, 1))
    welcome_seconds = statistics.median(visit["welcome"] for visit in visits)
    print(f"  {name}, the welcome is there after {1000 * welcome_seconds:.0f} ms")
    compare_times(f"{name}, first verdict", [visit["verdict"] for visit in visits], pytest_times, 5)


def megabytes_of_a_first_visit(site: Path) -> float:
    """All that the server is asked for, by the service worker too."""
    sizes = []

    class Counting(SimpleHTTPRequestHandler):
        def copyfile(self, source: Any, outputfile: Any) -> None:
            content = source.read()
            outputfile.write(content)
            sizes.append(len(gzip.compress(content)))

    with browsers.serving(site, Counting) as address, browsers.chromium() as browser:
        browsers.Learner(browser.new_context(), address).verdict()
        time.sleep(10)  # for whatever the page fetches after its first verdict
    return sum(sizes) / 1e6


def text_to_type(catalogue: Catalogue, kata: Kata, case: str) -> str | None:
    """A starter that cannot run is not red, so the bug that stands in for it is typed instead."""
    if case == "red":
        for bug in bugs(kata):
            if bug.stands_in_for_starter:
                return bug.source.text
    return text_for(catalogue, kata, case)


def save_to_verdict(learner: Any, catalogue: Catalogue, number: int, case: str) -> float:
    text = text_to_type(catalogue, kata_numbered(catalogue, number), case)
    learner.type(f"{text}# {time.time()}\n")
    time.sleep(0.1)  # for the editor to finish
    seconds: float = learner.page.evaluate(SAVE_AND_WAIT)
    assert learner.verdict().startswith(VERDICTS[case]), learner.verdict()
    return seconds


def warm_verdicts(learner: Any, catalogue: Catalogue) -> None:
    for number in range(1, 8):
        learner.go_to(number)
        for case in COMMON_CASES:
            page_times = []
            pytest_times = []
            for _ in range(ROUNDS):
                page_times.append(save_to_verdict(learner, catalogue, number, case))
                pytest_times.append(cold_pytest(catalogue, number))
            compare_times(f"kata {number}, {case}", page_times, pytest_times, 0.3)


def long_session(learner: Any, catalogue: Catalogue) -> None:
    sizes = []
    for count in range(SAVES + 1):
        save_to_verdict(learner, catalogue, 7, "red" if count % 2 else "green")
        if count % 50 == 0:
            learner.page.request_gc()
            tab_bytes = max(renderer.memory_info().rss for renderer in browsers.renderers())
            sizes.append(tab_bytes / 1e6)
    print("  the tab's MB after every 50 saves:", " ".join(f"{size:.0f}" for size in sizes))
    at_most("memory at the end against the start", sizes[-1] / sizes[0], 1.05)


def main() -> int:
    missing = browsers.missing_tools()
    if missing:
        raise SystemExit(f"This needs {' and '.join(missing)}.")
    with tempfile.TemporaryDirectory() as folder, clean_workbook() as catalogue:
        site = Path(folder)
        build_site(site, print)
        with browsers.serving(site) as address:
            first_visits("on this computer", address, catalogue)
        with browsers.serving(site, RoomNetwork) as address:
            first_visits(f"over {ROOM_MEGABITS} Mbit/s", address, catalogue)
        at_most("MB gzipped", megabytes_of_a_first_visit(site), 12)
        with browsers.serving(site) as address, browsers.chromium() as browser:
            learner = browsers.Learner(browser.new_context(), address)
            warm_verdicts(learner, catalogue)
            long_session(learner, catalogue)
    return exit_code()


if __name__ == "__main__":
    sys.exit(main())
