"""Works out a grade from what the learner's tests did to right code and to wrong code."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from workbook.course import variants
from workbook.course.kata import Kata
from workbook.course.suites import graded_files
from workbook.judge.checks import checks_nothing
from workbook.judge.flaws import find_flaws
from workbook.judge.grade import Grade, Mark, Standing
from workbook.judge.own_modules import uses_own_module
from workbook.judge.trials import (
    FINISHED,
    FINISHED_WITH_OLD_DEFAULTS,
    NO_CODE,
    SOLUTION,
    STARTER,
    Trials,
    on_alternative,
    on_bug,
)
from workbook.run.results import Failure, Outcome, Results, Verdict
from workbook.run.source import Source

BEST_ON_THE_STARTER: tuple[Verdict, ...] = ("red", "amber", "green")


def grade_from(kata: Kata, results: Results) -> Grade:
    """Takes the results of `trial_suites`.

    Earlier releases graded only test_mine.py, so no other file spoils a grade that it has earned.
    """
    of_mine, *of_the_others = [Grader(kata, results, path).grade() for path in graded_files(kata)]
    if of_mine.complete:
        of_the_others = [grade for grade in of_the_others if not (grade.rejection or grade.flaws)]
    grade = of_mine
    for other in of_the_others:
        grade = _together(grade, other)
    return grade


def _together(first: Grade, second: Grade) -> Grade:
    for grade in (first, second):
        if grade.blocking_failure:
            return grade
    bugs = variants.bugs(first.kata)
    return replace(
        first,
        marks=first.marks + second.marks,
        on_starter=min(first.on_starter, second.on_starter, key=BEST_ON_THE_STARTER.index),
        caught=tuple(bug for bug in bugs if bug in first.caught + second.caught),
        hiding=tuple(bug for bug in first.hiding if bug in second.hiding),
        flaws=first.flaws + second.flaws,
        red_on_starter=first.red_on_starter or second.red_on_starter,
    )


class Grader:
    """Grades the tests of one file."""

    def __init__(self, kata: Kata, results: Results, path: Path) -> None:
        self._kata = kata
        self._trials = Trials(kata, results, path)
        self._bugs = variants.bugs(kata)
        self._alternatives = variants.alternatives(kata)
        # Where a kata adds an argument, its starter fails every test with a TypeError, which
        # proves nothing. One of the bugs then stands in for it.
        stand_ins = [on_bug(bug) for bug in self._bugs if bug.stands_in_for_starter]
        self._starter = stand_ins[0] if stand_ins else STARTER
        self._wrong_code = [self._starter, STARTER, *(on_bug(bug) for bug in self._bugs)]

    def grade(self) -> Grade:
        on_solution = [outcome for outcome in self._trials.outcomes(SOLUTION) if outcome.ran]
        for outcome in on_solution:
            if outcome.fatal or not outcome.test:
                return self._nothing_graded(outcome)

        # A test whose teardown fails has a second outcome, and that one is marked.
        last_outcomes = {outcome.test: outcome for outcome in on_solution}.values()
        marks = tuple(self._mark(outcome) for outcome in last_outcomes)
        passing = [outcome for outcome in last_outcomes if outcome.passed]
        counting = [mark.test for mark in marks if mark.standing == "counts"]
        caught = tuple(bug for bug in self._bugs if self._any_fails(on_bug(bug), counting))
        red_on_starter = self._red_on_starter(counting)
        return Grade(
            self._kata,
            marks,
            on_starter=self._verdict_on_starter(red_on_starter, passing),
            caught=caught,
            hiding=tuple(bug for bug in self._bugs if bug not in caught),
            flaws=find_flaws(self._trials, marks, self._alternatives),
            red_on_starter=red_on_starter,
            bug_stood_in=self._starter != STARTER,
        )

    def _nothing_graded(self, blocking_failure: Outcome) -> Grade:
        every_bug = tuple(self._bugs)
        return Grade(
            self._kata, (), "amber", caught=(), hiding=every_bug, blocking_failure=blocking_failure
        )

    def _mark(self, on_solution: Outcome) -> Mark:
        standing = self._standing(on_solution)
        on_finished = self._trials.failure(self._finished_for(on_solution.test), on_solution.test)
        if not on_solution.passed:
            return Mark(on_solution, standing, on_finished=on_finished)

        rejected = []
        on_correct_code = [on_finished] if on_finished else []
        for alternative in self._alternatives:
            failure = self._trials.failure(on_alternative(alternative), on_solution.test)
            if failure:
                rejected.append(alternative)
                on_correct_code.append(failure)
        brittleness = _brittleness(on_correct_code)
        return Mark(on_solution, standing, tuple(rejected), on_finished, brittleness)

    def _finished_for(self, test: str) -> str:
        """The trial on the finished code. A test may rely on the defaults that this kata has."""
        has_old_defaults = bool(self._trials.outcomes(FINISHED_WITH_OLD_DEFAULTS))
        if has_old_defaults and not self._trials.passes(FINISHED, test):
            return FINISHED_WITH_OLD_DEFAULTS
        return FINISHED

    def _standing(self, on_solution: Outcome) -> Standing:
        test = on_solution.test
        if on_solution.skipped:
            return "skipped"
        if on_solution.failure:
            if self._trials.passes(self._finished_for(test), test):
                return "ahead"
            if on_solution.failure.missing_name:
                return "own_design"
            return "rejects_the_solution"
        if self._trials.passes(NO_CODE, test):
            is_of_own_design = uses_own_module(self._kata, self._trials.path, test)
            return "own_design" if is_of_own_design else "ignores_the_loop"
        if self._an_assertion_can_fail(test) or self._trips_on_a_bug(test):
            return "counts"
        return "never_fails"

    def _an_assertion_can_fail(self, test: str) -> bool:
        """Whether it fails on an assertion on some wrong code. Even an empty test can crash."""
        for trial in self._wrong_code:
            failure = self._trials.failure(trial, test)
            if failure and failure.on_assertion:
                return True
        return False

    def _trips_on_a_bug(self, test: str) -> bool:
        """Whether a bug stops it on the way to its check, as when a list that it reads is empty."""
        path = self._trials.path
        for bug in self._bugs:
            failure = self._trials.failure(on_bug(bug), test)
            if failure and failure.path == path and not failure.fatal:
                return not checks_nothing(Source.read(path), test, self._kata.learner_file.stem)
        return False

    def _any_fails(self, trial: str, tests: Sequence[str]) -> bool:
        return any(self._trials.failed(trial, test) for test in tests)

    def _red_on_starter(self, tests: Sequence[str]) -> Outcome | None:
        """The first of these tests that is red on code that lacks the kata's change."""
        # A bug that stands in for the starter lacks only a part of that change, so try them all.
        trials = [STARTER] if self._starter == STARTER else self._wrong_code
        for trial in trials:
            for outcome in self._trials.outcomes(trial):
                if outcome.test in tests and outcome.failure and outcome.failure.verdict == "red":
                    return outcome
        return None

    def _verdict_on_starter(self, red: Outcome | None, passing: Sequence[Outcome]) -> Verdict:
        if red:
            return "red"
        if self._any_fails(self._starter, [outcome.test for outcome in passing]):
            return "amber"
        return "green"


def _brittleness(on_correct_code: Sequence[Failure]) -> str | None:
    """The best guess that blames the test for these failures, if there is one."""
    guesses = [failure.guess for failure in on_correct_code if failure.guess]
    blaming_the_test = [guess for guess in guesses if guess.in_the_test]
    for guess in blaming_the_test:
        if guess.brittle:
            return guess.sentence
    return blaming_the_test[0].sentence if blaming_the_test else None
