"""Real histories of katas 1 to 7, for the simulated learners of a class or a room.

Three scripted learners are recorded once, with the real app. That takes a minute or two, so the
runs are kept beside pytest's cache until this file changes.
"""

import ast
import hashlib
import json
import multiprocessing
import os
import random
import re
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import chdir, redirect_stdout
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from benchmarks.workbooks import clean_workbook
from workbook.app import commands
from workbook.app.app import App
from workbook.app.checking import check, take_snapshot
from workbook.course.kata import Kata
from workbook.course.variants import bugs
from workbook.learner.history import History, Run, parse_run
from workbook.plugin.serving import InProcessRunner
from workbook.run.thread_watchdog import ThreadWatchdog
from workbook.text.calls import Call

KEPT = Path(__file__).parent.parent / ".pytest_cache" / "histories"
LAST_KATA = 7
MOST_TESTS = 6  # that a learner writes in one kata
SECONDS_BETWEEN_SAVES = (10, 80)
# Nearly every function in the learners' files has one of these.
COMMON_NAMES = re.compile(r"\b(self|game|timer)\b")


def history_of(learner: int, began_at: float = 1_800_000_000, only: str = "") -> list[Run]:
    """That simulated learner's runs, oldest first. No two learners have a function in common."""
    recordings = recorded()
    chance = random.Random(learner)
    at = began_at
    runs = []
    for run in recordings[learner % len(recordings)]:
        if only and run.kata != only:
            continue
        files = {name: COMMON_NAMES.sub(rf"\1_{learner}", text) for name, text in run.files.items()}
        runs.append(replace(run, at=at, files=files))
        at += chance.uniform(*SECONDS_BETWEEN_SAVES)
    return runs


def as_stored(runs: Sequence[Run]) -> bytes:
    lines = [json.dumps(run.as_stored()) + "\n" for run in runs]
    return "".join(lines).encode()


@cache
def recorded() -> list[list[Run]]:
    folder = KEPT / hashlib.sha256(Path(__file__).read_bytes()).hexdigest()[:12]
    paths = [folder / f"{way.__name__}.jsonl" for way in WAYS]
    if not all(path.exists() for path in paths):
        print("Recording three learners", flush=True)
        # Each has a process of its own, which imports the katas of that learner's workbook.
        with ProcessPoolExecutor(
            mp_context=multiprocessing.get_context("spawn"), max_tasks_per_child=1
        ) as pool:
            histories = list(pool.map(_record, WAYS))
        folder.mkdir(parents=True, exist_ok=True)
        for path, data in zip(paths, histories, strict=True):
            path.write_bytes(data)
    return [_runs_in(path) for path in paths]


def _runs_in(path: Path) -> list[Run]:
    runs = [parse_run(line) for line in path.read_bytes().splitlines()]
    return [run for run in runs if run]


class Learner:
    """Saves the files of one kata, and gets a verdict after each save."""

    def __init__(self, app: App, kata: Kata) -> None:
        self.app = app
        self.kata = kata
        self.solution = kata.solution.text or ""
        self.wrong_code = [bug.source.text or "" for bug in bugs(kata)]
        self.tests = _growing_tests(kata)

    def look(self) -> bool:
        """Check the kata, and return whether the learner's own tests pass."""
        snapshot = take_snapshot(self.app, self.kata, test_first=self.app.is_test_first(self.kata))
        findings = check(self.app, snapshot).recent[-1].findings
        return findings is not None and findings.all_own_pass

    def save_code(self, text: str) -> bool:
        self.kata.learner_file.write_text(text, encoding="utf-8")
        return self.look()

    def save_tests(self, text: str) -> bool:
        self.kata.mine.write_text(text, encoding="utf-8")
        return self.look()

    def slip_in_the_code(self) -> None:
        self.save_code(self.solution.replace("self.game.running:", "self.game.running"))
        self.save_code(self.solution.replace("self.game.running", "game.running"))

    def refactor(self) -> None:
        renamed = self.solution.replace("self.game", "self._game")
        self.save_code(renamed)
        self.save_code(renamed.replace("    def run(", "    # One frame at a time.\n    def run("))


def works_test_first(learner: Learner) -> None:
    learner.app.switch_test_first(True)
    learner.look()
    attempts = [*learner.wrong_code, learner.solution]
    learner.save_tests(learner.tests[0].replace("GameLoop(", "GameLop("))
    for tests in learner.tests:
        passes = learner.save_tests(tests)
        while attempts and not passes:
            passes = learner.save_code(attempts.pop(0))
    learner.slip_in_the_code()
    learner.save_code(learner.solution)
    learner.refactor()


def tests_afterwards(learner: Learner) -> None:
    learner.look()
    for code in learner.wrong_code[:5]:
        learner.save_code(code)
    learner.slip_in_the_code()
    learner.save_code(learner.solution)
    learner.save_tests(learner.tests[0].replace("():", "()"))
    for tests in learner.tests:
        learner.save_tests(tests)
    learner.refactor()
    commands.answer(learner.app, Call.of("grade", learner.kata.number))


def gets_stuck(learner: Learner) -> None:
    learner.look()
    learner.slip_in_the_code()
    for code in learner.wrong_code:
        learner.save_code(code)
        learner.save_code(code.replace("    def run(", '    print("here")\n\n    def run('))
    learner.save_tests(learner.tests[0].replace("==", "!="))
    learner.save_tests(learner.tests[0])
    if learner.kata.number < LAST_KATA:
        learner.save_code(learner.solution)


WAYS = (works_test_first, tests_afterwards, gets_stuck)


def _record(way: Callable[[Learner], None]) -> bytes:
    sys.dont_write_bytecode = True  # or two saves within a second could look like one
    with (
        clean_workbook() as catalogue,
        chdir(catalogue.root),
        Path(os.devnull).open("w") as nowhere,
        redirect_stdout(nowhere),
    ):
        app = App(catalogue, InProcessRunner(catalogue.root, _limits), checks_every_save=True)
        for kata in catalogue.katas[:LAST_KATA]:
            way(Learner(app, kata))
        return History(catalogue.root).path.read_bytes()


def _limits(config: pytest.Config) -> ThreadWatchdog:
    return ThreadWatchdog(config.rootpath.resolve(), config.getini("kata_time_limit"))


def _growing_tests(kata: Kata) -> list[str]:
    """The supplied file down to the end of its first test, of its second, and so on."""
    text = kata.new_tests.read_text("utf-8")
    lines = text.splitlines(keepends=True)
    tests = [node for node in ast.parse(text).body if isinstance(node, ast.FunctionDef)]
    return ["".join(lines[: test.end_lineno]) for test in tests[:MOST_TESTS]]
