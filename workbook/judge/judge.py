"""Answers each question: asks the runner for the suites that it needs, and then decides.

Asking changes no file. app/checking.py stores what should be kept.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from workbook.course.catalogue import Catalogue
from workbook.course.kata import Kata
from workbook.course.suites import added_test_files, learner_suite, suite_of, supplied_files
from workbook.judge.advising import advise
from workbook.judge.cache import code_fingerprint, grade_fingerprint
from workbook.judge.deciding import decide, reveal
from workbook.judge.defaults import old_default_in
from workbook.judge.grade import Grade
from workbook.judge.grading import grade_from
from workbook.judge.own_modules import code_to_edit
from workbook.judge.refactoring import refactoring_in
from workbook.judge.report import Report
from workbook.judge.resuming import resume
from workbook.judge.slips import find_slips
from workbook.judge.trials import trial_suites
from workbook.learner.carrying import is_carried
from workbook.run.results import Outcome, Results, Runner, Suite, first_failed, verdict_of
from workbook.run.source import Source


class Judge:
    def __init__(self, catalogue: Catalogue, runner: Runner) -> None:
        self._catalogue = catalogue
        self._runner = runner
        # Only the latest grade is kept, by its fingerprint. It serves until a test changes.
        self._known_grades: dict[str, Grade] = {}
        # Likewise the latest outcomes on the test-first route. They serve until the code changes.
        self._known_outcomes: dict[tuple[Source, str], Sequence[Outcome]] = {}

    def check(
        self, kata: Kata, *, test_first: bool = False, to_first_failure: bool = False
    ) -> Report:
        """Run the kata's tests. `to_first_failure` is quicker, where nothing is graded."""
        # On the test-first route, the learner's tests need a grade even if a hidden one hangs.
        suite = learner_suite(self._catalogue, kata).with_options(hang_ends_the_run=not test_first)
        grade = None
        if kata.is_graded and kata.is_a_program:
            grade, results = self._run_and_then_grade(kata, suite)
        elif test_first:
            grade, results = self._grade_and_resume(kata, suite)
        elif kata.is_graded:
            grade, results = self._grade_and_run(kata, [suite])
        else:
            results = self._runner.run([suite.with_options(to_first_failure=to_first_failure)])
        report = self.report(kata, results[kata.name], grade)
        return replace(report, met_a_limit=_met_a_limit(results))

    def take_note_of(self, kata: Kata, outcomes: Sequence[Outcome]) -> None:
        """Plain pytest has run these on the files as they are now, so a check may build on them."""
        code = Source.read(kata.learner_file)
        self._known_outcomes = {(code, code_fingerprint(self._catalogue, kata)): outcomes}

    def report(self, kata: Kata, outcomes: Sequence[Outcome], grade: Grade | None = None) -> Report:
        """The report on tests that have been run, here or by plain pytest."""
        report = replace(decide(kata, outcomes, grade), slips=find_slips(kata))
        if report.full_verdict == "green" and is_carried(self._catalogue, kata):
            caught_starter = self._red_on_starter(kata, grade)
            report = replace(report, passed_on_arrival=True, caught_starter=caught_starter)
        return self.with_advice(report)

    def reveal(self, report: Report) -> Report:
        """The report with its first hidden failure shown."""
        return self.with_advice(reveal(report))

    def with_advice(self, report: Report) -> Report:
        """The advice on a green rests on `report.recent`, so ask again once the run is stored."""
        kata = report.kata
        if report.focus:
            report = replace(report, old_default=old_default_in(report.focus, kata))
        refactoring = None
        if report.verdict == "green" and report.recent:
            refactoring = refactoring_in(kata, report.recent, self._catalogue.starters(kata))
        advice = advise(
            report,
            begun=bool(self._catalogue.edited(kata)),
            following=self._catalogue.after(kata),
            code=code_to_edit(kata, report.focus),
            refactoring=refactoring,
        )
        return replace(report, advice=advice)

    def grade(self, kata: Kata) -> Grade:
        grade, _ = self._grade_and_run(kata, [])
        return grade

    def later_katas_passed(self, kata: Kata) -> list[Kata]:
        """The katas that fix this solution's bugs, and that the learner's code passes already."""
        later_katas = self._katas_that_fix(kata)
        code = Source.read(kata.learner_file)
        suites = []
        for later in later_katas:
            newest_tests = supplied_files(self._catalogue, later)[-1:]
            suites.append(suite_of(kata, later.name, code, newest_tests))
        results = self._runner.run(suites)
        return [later for later in later_katas if verdict_of(results[later.name]) == "green"]

    def _katas_that_fix(self, kata: Kata) -> list[Kata]:
        """The katas after this one, up to the first whose solution keeps no bug."""
        fixing = []
        previous = kata
        while previous.solution_has_a_bug:
            later = self._catalogue.after(previous)
            if later is None or not later.grows(kata):
                break
            fixing.append(later)
            previous = later
        return fixing

    def _red_on_starter(self, kata: Kata, grade: Grade | None) -> Outcome | None:
        if kata.mine not in self._catalogue.edited(kata) and not added_test_files(kata):
            return None
        if grade is None:
            grade = self.grade(kata)
        return grade.red_on_starter

    def _run_and_then_grade(self, kata: Kata, suite: Suite) -> tuple[Grade | None, Results]:
        """Run a program's tests, and grade them only if they pass.

        Grading a program is slow, and it may need a file that a test records on its first run.
        """
        results = self._runner.run([suite])
        if first_failed(results[kata.name]):
            return None, results
        grade, trial_results = self._grade_and_run(kata, [])
        return grade, results | trial_results

    def _grade_and_resume(self, kata: Kata, suite: Suite) -> tuple[Grade, Results]:
        """Grade, and run the suite without the earlier tests that this code has passed already."""
        version = suite.source, code_fingerprint(self._catalogue, kata)
        passed, left_to_run = resume(suite, self._known_outcomes.get(version, []))
        grade, results = self._grade_and_run(kata, [left_to_run])
        outcomes = passed + results[kata.name]
        self._known_outcomes = {version: outcomes}
        return grade, results | {kata.name: outcomes}

    def _grade_and_run(self, kata: Kata, suites: list[Suite]) -> tuple[Grade, Results]:
        """Grade the learner's tests, and run these suites in the same start of pytest."""
        fingerprint = grade_fingerprint(kata)
        if fingerprint in self._known_grades:
            return self._known_grades[fingerprint], self._runner.run(suites)
        results = self._runner.run([*suites, *trial_suites(self._catalogue, kata)])
        grade = grade_from(kata, results)
        stuck = grade.blocking_failure
        if stuck and stuck.fatal and stuck.file.path != kata.mine:  # so the other trials never ran
            of_mine = grade_from(
                kata, self._runner.run(trial_suites(self._catalogue, kata, [kata.mine]))
            )
            if of_mine.complete:
                grade = of_mine
        if not _met_a_limit(results):
            self._known_grades = {fingerprint: grade}
        return grade, results


def _met_a_limit(results: Results) -> bool:
    """Whether a test ran into a limit. It may not next time, so such a run is never cached."""
    return any(outcome.fatal for outcome in chain.from_iterable(results.values()))
