"""Chooses the tests for a mutant, so that it gets the result which all the tests would give it.

A test is left out only if it neither runs the changed statement, nor leaves anything behind for a
later test. What it runs is traced twice: among the others, and alone, where no cache is warm.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from workbook.judge.mutants import Mutant
from workbook.run import limits
from workbook.run.experiments import Footprint, Footprints, TestFunction
from workbook.run.source import Source

Line = tuple[Path, int]
WORD = re.compile(r"\w+")
FIRST_NAME = re.compile(r"\s*(?:(?:async|def|class)\s+)*(\w*)")


@dataclass(frozen=True)
class Choice:
    tests: frozenset[TestFunction] | None  # None is all of them
    # Whether the other tests are sure to pass if these do, and leave nothing behind.
    is_enough: bool = True

    @property
    def reaches_nothing(self) -> bool:
        return self.tests is not None and not self.tests


EVERY_TEST = Choice(None)


class Reach:
    """What is known of each test from the traced runs."""

    def __init__(
        self, sources: Iterable[Source], together: Footprints, alone: Sequence[Footprints | None]
    ) -> None:
        """`alone` has None for a test that does not pass alone, and so depends on the others."""
        self._sources = {source.path: source.lines for source in sources}
        self._all_tests = frozenset(together.of_tests)
        self._loading = together.of_loading
        self._tests_by_line: dict[Line, set[TestFunction]] = defaultdict(set)
        self._out_of_sight: set[TestFunction] = set()
        self._leaving_state = set(self._all_tests) if None in alone else set()
        self._seconds: dict[TestFunction, float] = {}  # of its last run, when all was warm
        self._most_seconds = 0.0
        for run in filter(None, [together, *alone]):
            for test, footprint in run.of_tests.items():
                self._add(test, footprint)
        self._tests_by_word = self._index_the_words()

    def choice_for(self, mutant: Mutant) -> Choice:
        statement = [(mutant.path, line) for line in mutant.statement]
        runs_on_loading = self._loading.went_out_of_sight or any(
            line in self._loading.lines for line in statement
        )
        if runs_on_loading:
            tests = self._likely_to_notice(mutant)
            if not tests:
                return EVERY_TEST
        else:
            tests = self._reaching(statement) | self._out_of_sight
            if not tests:
                return Choice(frozenset())
        tests |= self._leaving_state
        if tests == self._all_tests:
            return EVERY_TEST
        return Choice(frozenset(tests), is_enough=not runs_on_loading)

    def seconds_for(self, choice: Choice) -> float:
        """The time limit. Any test may be its process's first, and pay for what is slow once."""
        usual = max((self._seconds[test] for test in choice.tests or self._all_tests), default=0)
        return limits.MUTANT_SECONDS + self._most_seconds + limits.MUTANT_ALLOWANCE * usual

    def _add(self, test: TestFunction, footprint: Footprint) -> None:
        for line in footprint.lines:
            self._tests_by_line[line].add(test)
        if footprint.went_out_of_sight:
            self._out_of_sight.add(test)
        if footprint.left_state:
            self._leaving_state.add(test)
        self._seconds[test] = footprint.seconds
        self._most_seconds = max(self._most_seconds, footprint.seconds)

    def _reaching(self, lines: Iterable[Line]) -> set[TestFunction]:
        return {test for line in lines for test in self._tests_by_line.get(line, ())}

    def _likely_to_notice(self, mutant: Mutant) -> set[TestFunction]:
        """Any test may notice a change to a constant or a default. These few usually do."""
        first_line = self._sources[mutant.path][mutant.top_statement[0] - 1]
        name = FIRST_NAME.findall(first_line)[0]
        in_its_statement = self._reaching((mutant.path, line) for line in mutant.top_statement)
        return in_its_statement | self._tests_by_word.get(name, set())

    def _index_the_words(self) -> dict[str, set[TestFunction]]:
        tests_by_word: dict[str, set[TestFunction]] = defaultdict(set)
        for (path, number), tests in self._tests_by_line.items():
            for line in self._sources.get(path, [])[number - 1 : number]:
                for word in WORD.findall(line):
                    tests_by_word[word] |= tests
        return tests_by_word


def files_that_ran(run: Footprints) -> set[Path]:
    footprints = [run.of_loading, *run.of_tests.values()]
    return {path for footprint in footprints for path, _ in footprint.lines}
