"""The figures of one learner in one kata, kept up as each run arrives."""

import statistics
from dataclasses import dataclass

from workbook.learner.history import Run
from workbook.learner.review import without_green_at
from workbook.learner.steps import StepCutter, count, cycle_lengths
from workbook.learner.versions import Version


@dataclass(frozen=True)
class Figures:
    """What is not known is None. These names are public, as keys of `kata class --json`."""

    done: bool | None = None
    runs: int | None = None
    test_first_cycles: int | None = None
    median_cycle_seconds: float | None = None
    longest_without_green_seconds: float | None = None
    own_tests: int | None = None
    bugs_caught: int | None = None
    bugs: int | None = None


class Tally:
    """Is given the runs oldest first, repeats and all. It keeps only the few that it needs."""

    def __init__(self) -> None:
        self.latest: Version | None = None
        self._runs = 0
        self._without_green = 0.0
        self._longest_without_green = 0.0
        self._cutter = StepCutter()
        self._has_seen_every_change = True
        self._test_first_cycles = 0
        self._cycle_lengths: list[float] = []
        self._own_tests: int | None = None
        self._graded: Version | None = None  # the tests that the score is of
        self._score: tuple[int, int] | None = None

    def add(self, run: Run) -> None:
        if self.latest is None or not run.repeats(self.latest.run):
            version = Version(run, self.latest)
            self._count_the_time(run)
            self._count_the_steps(version)
            self._count_the_tests(version)
            self._runs += 1
            self.latest = version
        if run.bugs:
            self._graded = self.latest
            self._score = run.bugs

    @property
    def figures(self) -> Figures:
        if self.latest is None:
            return Figures()
        bugs_caught, bugs = self.score_of(self.latest) or (None, None)
        return Figures(
            done=self.latest.run.is_done,
            runs=self._runs,
            test_first_cycles=self._test_first_cycles if self._has_seen_every_change else None,
            median_cycle_seconds=self._median_cycle_seconds(),
            longest_without_green_seconds=round(self._longest_without_green, 3),
            own_tests=self._own_tests,
            bugs_caught=bugs_caught,
            bugs=bugs,
        )

    def score_of(self, version: Version) -> tuple[int, int] | None:
        """The latest grade holds only while the tests are as they were then."""
        if version is self._graded:
            return self._score
        if self._graded is None or not self._graded.run.files or not version.run.files:
            return None
        return self._score if version.has_the_tests_of(self._graded) else None

    def _count_the_time(self, run: Run) -> None:
        before = self.latest.run if self.latest else None
        self._without_green = without_green_at(run, before, self._without_green)
        self._longest_without_green = max(self._longest_without_green, self._without_green)

    def _count_the_steps(self, version: Version) -> None:
        if not version.run.files:
            self._has_seen_every_change = False
        steps = self._cutter.add(version)
        self._test_first_cycles += count(steps, "test first")
        self._cycle_lengths += cycle_lengths(steps)

    def _count_the_tests(self, version: Version) -> None:
        """While the tests do not parse, their last count stands."""
        if not version.run.files:
            self._own_tests = None
        elif version.tests_parse:
            self._own_tests = len(version.tests)

    def _median_cycle_seconds(self) -> float | None:
        if not self._cycle_lengths or not self._has_seen_every_change:
            return None
        return round(statistics.median(self._cycle_lengths), 3)
