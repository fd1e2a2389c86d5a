"""How long a learner waits, and what the watcher costs: python -m benchmarks.feedback"""

import contextlib
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path

import psutil

from benchmarks.targets import at_most, exit_code
from benchmarks.terminal import Watcher, seconds_for, watching
from workbook.course.catalogue import Catalogue
from workbook.course.clean_copy import copy_course
from workbook.course.kata import Kata
from workbook.course.suites import supplied_files

SAVES = 20
RUNS = 7
LONG_SESSION_SAVES = 500
IDLE_SECONDS = 10

_edits = count()


@contextlib.contextmanager
def clean_workbook() -> Iterator[Catalogue]:
    with tempfile.TemporaryDirectory() as folder:
        copy_course(Path(folder))
        yield Catalogue.read(Path(folder).resolve())


def save(catalogue: Catalogue, kata: Kata, verdict: str) -> None:
    source = kata.solution if verdict == "GREEN" else catalogue.starter(kata)
    kata.learner_file.write_text(f"{source.text}# edit {next(_edits)}\n", encoding="utf-8")


def save_to_verdict(watcher: Watcher, catalogue: Catalogue, kata: Kata, number: int) -> float:
    verdict = "RED" if number % 2 else "GREEN"
    started = time.perf_counter()
    save(catalogue, kata, verdict)
    watcher.wait_for(verdict)
    return time.perf_counter() - started


def median_wait(number: int, program: str, *, default_settings: bool = False) -> float:
    pauses = random.Random(0)  # ptw polls, so a save must come at any moment of its cycle
    with clean_workbook() as catalogue:
        kata = catalogue.katas[number - 1]
        if default_settings:
            (catalogue.root / "pytest.ini").write_text("[pytest]\npythonpath = .\n")
        command = ["kata", "watch"] if program == "kata" else ["ptw"]
        with watching(catalogue.root, *command, f"katas/{kata.name}") as watcher:
            watcher.wait_for("RED")
            waits = []
            for each in range(SAVES):
                watcher.rest(1 + pauses.random() / 2)
                waits.append(save_to_verdict(watcher, catalogue, kata, each))
    name = f"{program} with default settings" if default_settings else program
    print(f"  kata {number}, {name}: {1000 * statistics.median(waits):.0f} ms")
    return statistics.median(waits)


def ratio(name: str, ours: Callable[[], float], plain: Callable[[], float]) -> float:
    pairs = [(ours(), plain()) for _ in range(RUNS)]
    our_seconds, plain_seconds = map(statistics.median, zip(*pairs, strict=True))
    print(f"  {name}: {1000 * our_seconds:.0f} ms against pytest's {1000 * plain_seconds:.0f} ms")
    return float(our_seconds / plain_seconds)


def against_pytest(catalogue: Catalogue, kata: Kata, *words: str) -> float:
    def ours() -> float:
        save(catalogue, kata, "GREEN")
        return seconds_for(catalogue.root, "kata", *words)

    def plain() -> float:
        # Without --mine, pytest would itself grade a from-scratch kata.
        mine = ["--mine"] if kata.rebuilds else []
        return seconds_for(catalogue.root, "pytest", f"katas/{kata.name}", *mine)

    return ratio(f"kata {kata.number}, {words[0]}", ours, plain)


def watchers() -> None:
    print("Save to verdict")
    default = median_wait(1, "ptw", default_settings=True)
    ptw = {number: median_wait(number, "ptw") for number in (1, 14)}
    at_most("our ptw against the default", ptw[1] / default, 0.25)
    at_most("kata against ptw, kata 1", median_wait(1, "kata") / ptw[1], 0.25)
    at_most("kata against ptw, kata 14", median_wait(14, "kata") / ptw[14], 0.4)


def cold_commands() -> None:
    print("Cold commands")
    with clean_workbook() as catalogue:
        seconds_for(catalogue.root, "kata", "list")
        for kata in (catalogue.katas[0], catalogue.katas[13]):
            at_most("check", against_pytest(catalogue, kata, "check", kata.name), 2)
            at_most("list, one kata changed", against_pytest(catalogue, kata, "list"), 2)


def grading() -> None:
    print("Grading, with the supplied tests as the learner's own")
    for number in range(1, 17):
        with clean_workbook() as catalogue:
            kata = catalogue.katas[number - 1]
            files = supplied_files(catalogue, kata)[0 if kata.rebuilds else -1 :]
            kata.mine.write_bytes(b"\n".join(file.path.read_bytes() for file in files))
            figure = against_pytest(catalogue, kata, "grade", kata.name)
            at_most("grade", figure, 15 if kata.rebuilds else 3)


def long_session() -> None:
    def megabytes() -> float:
        total = 0
        for process in watcher.processes:
            with contextlib.suppress(psutil.Error):
                total += process.memory_info().rss
        return total / 1e6

    def cpu_seconds() -> float:
        return sum(sum(process.cpu_times()[:2]) for process in watcher.processes)

    print(f"The watcher on kata 14, over {LONG_SESSION_SAVES} saves")
    with clean_workbook() as catalogue, watching(catalogue.root, "kata", "watch", "14") as watcher:
        watcher.wait_for("RED")
        sizes = []
        for number in range(LONG_SESSION_SAVES + 1):
            save_to_verdict(watcher, catalogue, catalogue.katas[13], number)
            if number % 50 == 0:
                watcher.rest(2)  # until the spare process is at its full size
                sizes.append(megabytes())
        before = cpu_seconds()
        watcher.rest(IDLE_SECONDS)
        at_most("idle, % of a core", 100 * (cpu_seconds() - before) / IDLE_SECONDS, 1)
    print("  MB after every 50 saves:", *(f"{size:.0f}" for size in sizes))
    at_most("MB in all its processes", max(sizes), 150)
    at_most("memory at the end against the start", sizes[-1] / sizes[0], 1.05)


def main() -> int:
    parts = {part.__name__: part for part in (watchers, cold_commands, grading, long_session)}
    if unknown := set(sys.argv[1:]) - set(parts):
        raise SystemExit(f"There is no part {unknown.pop()}. Choose from: {', '.join(parts)}.")
    for name in sys.argv[1:] or parts:
        parts[name]()
    return exit_code()


if __name__ == "__main__":
    sys.exit(main())
