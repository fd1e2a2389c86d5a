"""Mutation testing: runs tests on the mutants of some code, to find those that no test notices."""

import contextlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from time import monotonic
from typing import Literal

from workbook.course.catalogue import Catalogue
from workbook.course.kata import Kata
from workbook.course.suites import learner_suite, suite_of, supplied_files
from workbook.judge.batches import Batches
from workbook.judge.mutants import Mutant, mutants
from workbook.judge.mutated_files import Reason, files_left_out
from workbook.judge.own_modules import added_modules
from workbook.judge.reach import EVERY_TEST, Choice, Reach, files_that_ran
from workbook.run.experiments import Experiment, Footprints, TestFunction
from workbook.run.results import Outcome, Runner, Suite, first_failed
from workbook.run.source import Source
from workbook.run.worker import Cancelled

NEWS_SECONDS = 0.5

Result = Literal["noticed", "unnoticed", "unreached"]


@dataclass(frozen=True)
class Mutation:
    """What mutation testing has found in one kata."""

    kata: Kata
    tests: int = 0  # how many pass on the code as it is
    failed: Outcome | None = None  # one fails on the code as it is, so no mutant was tried
    # Every mutant, in the order of its file and line. It has None until it has been tried.
    results: Mapping[Mutant, Result | None] = field(default_factory=dict)
    left_out: Mapping[Path, Reason] = field(default_factory=dict)
    state: Literal["running", "stopped", "finished"] = "running"

    @property
    def tried(self) -> int:
        return sum(result is not None for result in self.results.values())

    @property
    def unnoticed(self) -> list[Mutant]:
        """With those that no test reaches."""
        missed = ("unnoticed", "unreached")
        return [mutant for mutant, result in self.results.items() if result in missed]

    @property
    def untested(self) -> list[tuple[Path, str]]:
        """The functions and classes in which no change at all was noticed."""
        tested = self.functions_with("noticed", None)
        functions = dict.fromkeys((mutant.path, mutant.function) for mutant in self.unnoticed)
        return [(path, name) for path, name in functions if name and (path, name) not in tested]

    def functions_with(self, *results: Result | None) -> set[tuple[Path, str]]:
        """Those that hold a mutant with such a result. A class holds those of its methods."""
        functions = set()
        for mutant, result in self.results.items():
            name = mutant.function if result in results else ""
            while name:
                functions.add((mutant.path, name))
                name = name.rpartition(".")[0]
        return functions


OnNews = Callable[[Mutation], None]


def of_the_learner(
    catalogue: Catalogue, kata: Kata, runner: Runner, on_news: OnNews = lambda so_far: None
) -> Mutation:
    """Try the learner's own tests on the kata's file, and on the other modules of their code."""
    whole_suite = learner_suite(catalogue, kata)
    own_tests = tuple(replace(file, altered=()) for file in whole_suite.files if not file.supplied)
    suite = replace(whole_suite, files=own_tests)
    sources = (suite.source, *(Source.read(path) for path in added_modules(kata)))
    with Trial(kata, suite, sources, runner, on_news) as trial:
        if trial.passes_as_it_is():
            left_out = files_left_out(kata, ran=trial.trace())
            code = [source for source in sources if source.path not in left_out]
            trial.try_mutants(_mutants_of(code), left_out)
    return trial.found


def of_the_solutions(
    catalogue: Catalogue, katas: Iterable[Kata], runner: Runner, on_news: OnNews
) -> Iterator[Mutation]:
    """Try the supplied tests on those lines of each solution that no earlier solution has."""
    for kata in katas:
        if not kata.has_new_tests or kata.gives_its_code:
            continue
        newest_first = reversed(supplied_files(catalogue, kata))
        suite = suite_of(kata, kata.name, kata.solution, newest_first)
        with Trial(kata, suite, (kata.solution,), runner, on_news) as trial:
            if trial.passes_as_it_is():
                trial.trace()
                trial.try_mutants(_mutants_of_new_lines(catalogue, kata), left_out={})
        yield trial.found
        if trial.found.state == "stopped":
            return


def _mutants_of(sources: Iterable[Source]) -> Iterator[Mutant]:
    for source in sources:
        yield from mutants(source)


def _mutants_of_new_lines(catalogue: Catalogue, kata: Kata) -> Iterator[Mutant]:
    earlier_solutions = [earlier.solution for earlier in catalogue.before(kata)]
    old_changes = {(mutant.before, mutant.after) for mutant in _mutants_of(earlier_solutions)}
    for mutant in mutants(kata.solution):
        if (mutant.before, mutant.after) not in old_changes:
            yield mutant


class Trial(contextlib.AbstractContextManager["Trial"]):
    """The runs for one kata. Ctrl+C ends its `with` block, and what was found so far stays."""

    def __init__(
        self, kata: Kata, suite: Suite, sources: tuple[Source, ...], runner: Runner, on_news: OnNews
    ) -> None:
        self.found = Mutation(kata)
        self._suite = suite
        self._sources = sources
        self._runner = runner
        self._on_news = on_news
        self._tests: list[TestFunction] = []
        self._reach: Reach | None = None  # None if the tests do not pass while they are traced
        self._results: dict[Mutant, Result | None] = {}
        self._news_at = 0.0

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        is_stopped = isinstance(error, KeyboardInterrupt | Cancelled)
        self.found = replace(self.found, state="stopped" if is_stopped else "finished")
        return is_stopped

    def passes_as_it_is(self) -> bool:
        outcomes = self._runner.run([self._suite])[self._suite.name]
        passing = [outcome for outcome in outcomes if outcome.passed]
        tests = (TestFunction.of(outcome.file.path, outcome.test) for outcome in outcomes)
        self._tests = list(dict.fromkeys(tests))
        self.found = replace(self.found, tests=len(passing), failed=first_failed(outcomes))
        return bool(passing) and self.found.failed is None

    def trace(self) -> set[Path]:
        """Learn what each test reaches. Returns the files that they run."""
        runs: dict[TestFunction | None, Footprints | None] = {}
        batches = self._new_batches()
        batches.add("traced", Experiment(self._sources), partial(runs.__setitem__, None))
        for number, test in enumerate(self._tests):
            alone = Experiment(self._sources, tests=frozenset([test]))
            batches.add(f"traced {number}", alone, partial(runs.__setitem__, test))
        batches.run()
        together = runs.pop(None)
        if together is None:  # tracing is slow, so a test may have met the time limit
            return set()
        tests = [Source.read(file.path) for file in self._suite.files]
        self._reach = Reach([*self._sources, *tests], together, list(runs.values()))
        return files_that_ran(together)

    def try_mutants(self, to_try: Iterable[Mutant], left_out: Mapping[Path, Reason]) -> None:
        self._results = dict.fromkeys(to_try)
        self.found = replace(self.found, results=self._results, left_out=left_out)
        batches = self._new_batches()
        for number, mutant in enumerate(self._results):
            choice = self._reach.choice_for(mutant) if self._reach else EVERY_TEST
            if choice.reaches_nothing:
                self._results[mutant] = "unreached"
            else:
                self._add(batches, f"mutant {number}", mutant, choice)
        self._give_any_news()
        batches.run()

    def _new_batches(self) -> Batches:
        return Batches(self._runner, self._suite, self.found.tests)

    def _add(self, batches: Batches, name: str, mutant: Mutant, choice: Choice) -> None:
        def on_end(passed: Footprints | None) -> None:
            if passed is None:
                self._results[mutant] = "noticed"
            elif choice.tests is None or (choice.is_enough and not passed.left_state):
                self._results[mutant] = "unnoticed"
            else:
                self._add(batches, f"{name} with every test", mutant, EVERY_TEST)
            self._give_any_news()

        seconds = self._reach.seconds_for(choice) if self._reach else None
        batches.add(name, Experiment(self._sources, mutant.change, choice.tests, seconds), on_end)

    def _give_any_news(self) -> None:
        if monotonic() >= self._news_at:
            self._on_news(replace(self.found, results=dict(self._results)))
            self._news_at = monotonic() + NEWS_SECONDS
