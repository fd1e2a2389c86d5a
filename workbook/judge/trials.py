"""The runs that a grade rests on. A trial runs the learner's tests on one version of the code."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from workbook.course import variants
from workbook.course.catalogue import Catalogue
from workbook.course.kata import Demand, Kata
from workbook.course.suites import graded_files, suite_of
from workbook.course.variants import Variant
from workbook.judge.defaults import with_the_defaults_of
from workbook.judge.file_use import touches_no_file
from workbook.run.results import (
    REAL_CLOCK,
    SUPPLIED_DOUBLE,
    Failure,
    Outcome,
    Results,
    Suite,
    SuiteFile,
)
from workbook.run.source import Source

# The names of the trials. Those of bugs, alternatives and orders come from the functions below.
SOLUTION = "solution"
STARTER = "starter"
NO_CODE = "no code"
BUG = "bug"  # followed by its name
FINISHED = "finished"  # the code that the course ends with
FINISHED_WITH_OLD_DEFAULTS = "finished, old defaults"  # the same, with the defaults of this kata

ORDERS = (1, 2, 3)  # backwards, which swaps every two tests, and two shuffles
# For these demands the tests are profiled, and an outcome with this property does not meet it.
FORBIDDEN_PROPERTIES: dict[Demand, str] = {
    "avoid_the_real_clock": REAL_CLOCK,
    "avoid_supplied_doubles": SUPPLIED_DOUBLE,
}
# Whatever a test imports from this module exists, and fails as soon as it is used.
EMPTY_MODULE = """
class Nothing:
    def __init__(self, *arguments, **keywords):
        raise NotImplementedError

def __getattr__(name):
    if name.startswith("__"):
        raise AttributeError(name)
    return Nothing
"""


def on_bug(bug: Variant) -> str:
    return f"{BUG} {bug.name}"


def on_alternative(alternative: Variant) -> str:
    return f"correct {alternative.name}"


def in_order(order: int) -> str:
    return f"order {order}"


def trial_suites(catalogue: Catalogue, kata: Kata, paths: Sequence[Path] = ()) -> list[Suite]:
    """A suite for each trial, starting with the one on the solution. `paths` limits the tests."""
    paths = paths or graded_files(kata)
    own_tests = [SuiteFile(path, kata.number, supplied=False, borrowed=True) for path in paths]
    on_solution = suite_of(kata, _suite_name(kata, SOLUTION), kata.solution, own_tests)
    on_solution = on_solution.with_options(touches_no_file=_touch_no_file(kata, paths))
    profiled = any(demand in FORBIDDEN_PROPERTIES for demand in kata.tests_must)

    suites = [on_solution.with_options(hang_ends_the_run=True, profiled=profiled)]
    for trial, source in _other_versions(catalogue, kata).items():
        is_only_counted = trial == NO_CODE or trial.startswith(BUG)
        suite = on_solution.with_options(brief_failures=is_only_counted)
        suites.append(replace(suite, name=_suite_name(kata, trial), source=source))
    if "pass_in_any_order" in kata.tests_must:
        for order in ORDERS:
            reordered = on_solution.with_options(order=order)
            suites.append(replace(reordered, name=_suite_name(kata, in_order(order))))
    return suites


@dataclass(frozen=True)
class Trials:
    """One test file's results in those suites, looked up by a trial's name and a test's name."""

    kata: Kata
    results: Results
    path: Path

    def outcomes(self, trial: str) -> list[Outcome]:
        """A trial that this kata does not have has no outcomes."""
        outcomes = self.results.get(_suite_name(self.kata, trial), [])
        return [outcome for outcome in outcomes if outcome.file.path == self.path]

    def failed(self, trial: str, test: str) -> Outcome | None:
        """The test's outcome, if it failed. A file that does not load fails all its tests."""
        for outcome in self.outcomes(trial):
            if outcome.failure and outcome.test in (test, ""):
                return outcome
        return None

    def failure(self, trial: str, test: str) -> Failure | None:
        failed = self.failed(trial, test)
        return failed.failure if failed else None

    def passes(self, trial: str, test: str) -> bool:
        if self.failed(trial, test):
            return False
        return any(outcome.test == test and outcome.passed for outcome in self.outcomes(trial))


def _other_versions(catalogue: Catalogue, kata: Kata) -> dict[str, Source]:
    """Every version of the code but the solution, by its trial's name."""
    versions = {NO_CODE: Source(kata.solution.path, EMPTY_MODULE)}
    # Only the katas that can be traced grow into the finished code.
    if kata.trace and kata.lasting:
        versions[FINISHED] = catalogue.finished(kata)
        with_old_defaults = with_the_defaults_of(kata, versions[FINISHED])
        if with_old_defaults:
            versions[FINISHED_WITH_OLD_DEFAULTS] = with_old_defaults
    if not kata.gives_its_code:
        versions[STARTER] = catalogue.starter(kata)
    for bug in variants.bugs(kata):
        versions[on_bug(bug)] = bug.source
    for alternative in variants.alternatives(kata):
        versions[on_alternative(alternative)] = alternative.source
    return versions


def _touch_no_file(kata: Kata, paths: Sequence[Path]) -> bool:
    """Whether that is sure of the learner's tests. A conftest.py may do anything around them."""
    if (kata.folder / "conftest.py").exists() or (kata.folder.parent / "conftest.py").exists():
        return False
    return all(touches_no_file(Source.read(path), kata.learner_file) for path in paths)


def _suite_name(kata: Kata, trial: str) -> str:
    return f"{kata.name}/{trial}"
