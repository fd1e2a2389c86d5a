"""How long a learner waits, and what the watcher costs: python -m benchmarks.feedback"""

import contextlib
import random
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from pathlib import Path

import psutil

from benchmarks.targets import at_most, exit_code
from benchmarks.terminal import Watcher, seconds_for, watching
from workbook.course.catalogue import Catalogue
from workbook.course.clean_copy import copy_course
from workbook.course.kata import MINE, Kata
from workbook.course.suites import supplied_files
from workbook.learner.history import History, Run

SAVES = 9  # of each case
SUCCESSION_SECONDS = 0.2
RUNNING = "while self.game.running"
VERDICTS = {
    "green": "GREEN",
    "red": "RED",
    "did not run": "DID NOT RUN",
    "renamed": "DID NOT RUN",
    "does not parse": "DID NOT RUN",
    "empty": "DID NOT RUN",
}
MAY_BE_HALF_WRITTEN = ("does not parse", "empty")
IN_SUCCESSION = ("green", "red", "did not run")
Waits = dict[str, float]  # in seconds, for each case
RUNS = 7
LONG_SESSION_SAVES = 500
IDLE_SECONDS = 10
STORED_RUNS = 10_000
HISTORY_SAVES = 21  # ptw polls, and a tenth is little beside that
HISTORIES = {", runs of this kata": 1, ", runs of another": 14}

_edits = count()


@contextlib.contextmanager
def clean_workbook() -> Iterator[Catalogue]:
    with tempfile.TemporaryDirectory() as folder:
        copy_course(Path(folder))
        yield Catalogue.read(Path(folder).resolve())


def text_for(catalogue: Catalogue, kata: Kata, case: str) -> str:
    solution = kata.solution.text or ""
    assert case == "green" or solution.count(RUNNING) == 1
    return {
        "green": solution,
        "red": catalogue.starter(kata).text or "",
        "did not run": solution.replace(RUNNING, "while game.running"),  # every test fails
        "renamed": solution.replace("class GameLoop", "class Loop"),  # no test file loads
        "does not parse": solution.replace(RUNNING, "while ("),
        "empty": "",
    }[case]


def save(catalogue: Catalogue, kata: Kata, case: str) -> None:
    text = text_for(catalogue, kata, case)
    kata.learner_file.write_text(text and f"{text}# edit {next(_edits)}\n", encoding="utf-8")


def save_to_verdict(watcher: Watcher, catalogue: Catalogue, kata: Kata, case: str) -> float:
    started = time.perf_counter()
    save(catalogue, kata, case)
    watcher.wait_for(VERDICTS[case])
    return time.perf_counter() - started


def median_waits(
    number: int, contenders: Sequence[str], cases: Sequence[str], saves: int = SAVES
) -> list[Waits]:
    """The contenders take turns, each in a workbook of its own, so a slow spell hits them alike."""
    pauses = random.Random(0)  # ptw polls, so a save must come at any moment of its cycle
    waits: list[dict[str, list[float]]] = [defaultdict(list) for _ in contenders]
    with contextlib.ExitStack() as stack:
        started = [stack.enter_context(watching_a_kata(number, name)) for name in contenders]
        for case in [*cases] * saves:
            for (watcher, catalogue, kata), found in zip(started, waits, strict=True):
                watcher.rest(0.9 + pauses.random() / 5)
                found[case].append(save_to_verdict(watcher, catalogue, kata, case))
            if contenders[-1] == "kata" and case in IN_SUCCESSION:
                for other in ["red" if case == "green" else "green", case] * 2:
                    watcher.rest(SUCCESSION_SECONDS)
                    seconds = save_to_verdict(watcher, catalogue, kata, other)
                found[f"{case}, in quick succession"].append(seconds)  # the last of the burst
    return [{case: statistics.median(it) for case, it in found.items()} for found in waits]


@contextlib.contextmanager
def watching_a_kata(number: int, contender: str) -> Iterator[tuple[Watcher, Catalogue, Kata]]:
    with clean_workbook() as catalogue:
        kata = catalogue.katas[number - 1]
        if contender == "default ptw":
            (catalogue.root / "pytest.ini").write_text("[pytest]\npythonpath = .\n")
        for ending, stored in HISTORIES.items():
            if contender.endswith(ending):
                store_runs(catalogue, catalogue.katas[stored - 1])
        command = ["kata", "watch"] if contender.startswith("kata") else ["ptw"]
        with watching(catalogue.root, *command, f"katas/{kata.name}") as watcher:
            watcher.wait_for("RED")
            yield watcher, catalogue, kata


def compare(name: str, ours: float, theirs: float, target: float) -> None:
    at_most(f"{name}, {1000 * ours:.0f} ms against {1000 * theirs:.0f}", ours / theirs, target)


def ratio(name: str, ours: Callable[[], float], plain: Callable[[], float]) -> float:
    pairs = [(ours(), plain()) for _ in range(RUNS)]
    our_seconds, plain_seconds = map(statistics.median, zip(*pairs, strict=True))
    print(f"  {name}: {1000 * our_seconds:.0f} ms against pytest's {1000 * plain_seconds:.0f} ms")
    return float(our_seconds / plain_seconds)


def against_pytest(catalogue: Catalogue, kata: Kata, *words: str) -> float:
    def ours() -> float:
        save(catalogue, kata, "green")
        return seconds_for(catalogue.root, "kata", *words)

    def plain() -> float:
        # Given the folder, pytest would itself grade a graded kata.
        return seconds_for(
            catalogue.root, "pytest", str(kata.mine if kata.is_graded else kata.folder)
        )

    return ratio(f"kata {kata.number}, {words[0]}", ours, plain)


def watchers(numbers: Sequence[int] = (1, 7, 14)) -> None:
    print("Save to verdict: kata against our ptw")
    for number in numbers:
        ptw, kata = median_waits(number, ["our ptw", "kata"], [*VERDICTS])
        for name, seconds in kata.items():
            case, _, in_succession = name.partition(",")
            target = 0.5 if in_succession or case in MAY_BE_HALF_WRITTEN else 0.25
            compare(f"kata {number}, {name}", seconds, ptw[case], target)


def ptw_settings() -> None:
    print("Save to verdict: our ptw against the default")
    cases = ("green", "red")
    ours, default = median_waits(1, ["our ptw", "default ptw"], cases)
    for case in cases:
        compare(f"kata 1, {case}", ours[case], default[case], 0.25)


def cold_commands() -> None:
    print("Cold commands")
    with clean_workbook() as catalogue:
        seconds_for(catalogue.root, "kata", "list")
        for kata in (catalogue.katas[0], catalogue.katas[13]):
            at_most("check", against_pytest(catalogue, kata, "check", kata.name), 2)
            at_most("list, one kata changed", against_pytest(catalogue, kata, "list"), 2)


def grading(numbers: Sequence[int] = range(1, 17)) -> None:
    print("Grading, with the supplied tests as the learner's own")
    for number in numbers:
        with clean_workbook() as catalogue:
            kata = catalogue.katas[number - 1]
            files = supplied_files(catalogue, kata)[0 if kata.rebuilds else -1 :]
            kata.mine.write_bytes(b"\n".join(file.path.read_bytes() for file in files))
            figure = against_pytest(catalogue, kata, "grade", kata.name)
            at_most("grade", figure, 15 if kata.rebuilds else 3)


def mutating() -> None:
    """The slow case has doubles that never stop a runaway loop, so more mutants meet the limit."""
    print("Mutating kata 7")
    with clean_workbook() as catalogue:
        kata, doubles = catalogue.katas[6], catalogue.katas[16].solution_folder
        own_doubles = (doubles / "my_doubles.py").read_text("utf-8")
        assert "assert len(" in own_doubles
        (kata.folder / "my_doubles.py").write_text(own_doubles.replace("assert len(", "# ("))
        for name, tests in {"supplied": kata.new_tests, "own": doubles / MINE}.items():
            kata.mine.write_bytes(tests.read_bytes())
            at_most(f"mutate, {name} doubles", against_pytest(catalogue, kata, "mutate", "7"), 15)


def long_history() -> None:
    """Both kinds of slow case: a history that is all this kata's, and one with none of it."""
    print(f"Save to verdict on kata 1: with {STORED_RUNS:,} runs stored, against none")
    cases = ("green", "red")
    for program in ("kata", "our ptw"):
        contenders = [f"{program}{stored}" for stored in ("", *HISTORIES)]
        none, *others = median_waits(1, contenders, cases, saves=HISTORY_SAVES)
        for name, waits in zip(contenders[1:], others, strict=True):
            for case in cases:
                compare(f"{name}, {case}", waits[case], none[case], 1.1)


def store_runs(catalogue: Catalogue, kata: Kata) -> None:
    """Every run is as big as the finished loop with its kata's tests, and none is green."""
    last, history = catalogue.katas[13], History(catalogue.root)
    files = {last.file: last.solution.text or "", MINE: last.new_tests.read_text("utf-8")}
    history.add(Run(kata.name, time.time(), "red", False, "test_it", ["expected 1"], files))
    line = history.path.read_bytes()
    with history.path.open("wb") as file:
        file.writelines(line.replace(b"import", b"%6d" % n, 1) for n in range(STORED_RUNS))
    assert len(history.runs(kata.name)) == STORED_RUNS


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
            save_to_verdict(
                watcher, catalogue, catalogue.katas[13], "red" if number % 2 else "green"
            )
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
    in_order: tuple[Callable[[], None], ...] = (
        watchers,
        ptw_settings,
        cold_commands,
        grading,
        mutating,
        long_history,
        long_session,
    )
    parts = {part.__name__: part for part in in_order}
    if unknown := set(sys.argv[1:]) - set(parts):
        raise SystemExit(f"There is no part {unknown.pop()}. Choose from: {', '.join(parts)}.")
    for name in sys.argv[1:] or parts:
        parts[name]()
    return exit_code()


if __name__ == "__main__":
    sys.exit(main())
