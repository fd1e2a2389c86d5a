"""How long a learner waits in a browser: python -m benchmarks.browser"""

import gzip
import importlib
import statistics
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from benchmarks.feedback import clean_workbook, text_for
from benchmarks.targets import at_most, exit_code
from benchmarks.terminal import seconds_for
from workbook.course.catalogue import Catalogue
from workbook.course.variants import bugs
from workbook.site.building import build_site

browsers: Any = importlib.import_module("tests.browsers")  # which has no annotations

ROUNDS = 5
SAVES = 200
CASES = {"green": "GREEN", "red": "RED", "did not run": "DID NOT RUN"}
# Timed in the page, since the driver's own round trips would add tens of milliseconds.
VERDICT = """async (save) => {
    const result = document.getElementById("result"), started = save ? performance.now() : 0;
    if (save) document.getElementById("save").click();
    while (result.ariaBusy !== "false")
        await new Promise((go) => {
            const change = new MutationObserver(() => go(change.disconnect()));
            change.observe(result, { attributes: true });
        });
    return (performance.now() - started) / 1000;
}"""
BRIEF = """async () => {
    while (!document.querySelector("#text h1")) await new Promise((go) => setTimeout(go, 2));
    return performance.now() / 1000;
}"""


def cold_pytest(catalogue: Catalogue, number: int) -> float:
    """On the solved kata, where it is quickest."""
    kata = catalogue.katas[number - 1]
    kata.learner_file.write_text(text_for(catalogue, kata, "green"), encoding="utf-8")
    return seconds_for(catalogue.root, "pytest", str(kata.folder))


def compare(name: str, pairs: list[tuple[float, float]], target: float) -> None:
    ours, theirs = map(statistics.median, zip(*pairs, strict=True))
    at_most(f"{name}, {1000 * ours:.0f} ms against {1000 * theirs:.0f}", ours / theirs, target)


def first_visits(browser: Any, address: str, site: Path, catalogue: Catalogue) -> None:
    pairs, briefs, fetched = [], [], set()
    for _ in range(ROUNDS):
        with browser.new_context() as context:  # with nothing in its cache
            context.on("request", lambda it: fetched.add(it.url.removeprefix(address)))
            page = context.new_page()
            time.sleep(2)  # the browser is busy opening its window, and a learner's is open
            page.goto(address)
            briefs.append(page.evaluate(BRIEF))
            seconds = page.evaluate(VERDICT, False)
        time.sleep(1)
        pairs.append((seconds, cold_pytest(catalogue, 1)))
    print(f"  the brief is there after {1000 * statistics.median(briefs):.0f} ms")
    compare("first verdict", pairs, 5)
    files = [site / (name.lstrip("/") or "index.html") for name in fetched]
    at_most("MB gzipped", sum(len(gzip.compress(it.read_bytes())) for it in files) / 1e6, 12)


def save(learner: Any, catalogue: Catalogue, number: int, case: str) -> float:
    kata = catalogue.katas[number - 1]
    stand_ins = (it.source.text for it in bugs(kata) if it.stands_in_for_starter and case == "red")
    text = next(stand_ins, text_for(catalogue, kata, case))
    learner.type(f"{text}# {time.time()}\n")
    time.sleep(0.1)  # for the editor to finish
    seconds: float = learner.page.evaluate(VERDICT, True)
    assert learner.verdict().startswith(CASES[case]), learner.verdict()
    return seconds


def warm_verdicts(learner: Any, catalogue: Catalogue) -> None:
    for number in range(1, 8):
        learner.go_to(number)
        for case in CASES:
            pairs = [
                (save(learner, catalogue, number, case), cold_pytest(catalogue, number))
                for _ in range(ROUNDS)
            ]
            compare(f"kata {number}, {case}", pairs, 0.3)


def long_session(learner: Any, catalogue: Catalogue) -> None:
    sizes = []
    for count in range(SAVES + 1):
        save(learner, catalogue, 7, "red" if count % 2 else "green")
        if count % 50 == 0:
            learner.page.request_gc()
            sizes.append(max(it.memory_info().rss for it in browsers.renderers()) / 1e6)
    print("  the tab's MB after every 50 saves:", *(f"{size:.0f}" for size in sizes))
    at_most("memory at the end against the start", sizes[-1] / sizes[0], 1.05)


def main() -> int:
    if lacking := browsers.lacking():
        raise SystemExit(f"This needs {' and '.join(lacking)}.")
    with tempfile.TemporaryDirectory() as folder, clean_workbook() as catalogue:
        build_site(site := Path(folder), print)
        with browsers.serving(site) as address, browsers.chromium() as browser:
            first_visits(browser, address, site, catalogue)
            learner = browsers.Learner(browser.new_context(), address)
            warm_verdicts(learner, catalogue)
            long_session(learner, catalogue)
    return exit_code()


if __name__ == "__main__":
    sys.exit(main())
