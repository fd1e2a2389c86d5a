"""From the outcomes of a kata's tests, and perhaps a grade, to the verdict and its reason."""

from collections.abc import Sequence
from dataclasses import replace

from workbook.course.kata import Kata
from workbook.judge.cycle import place_in_the_cycle
from workbook.judge.double_loop import with_a_crash_as_red
from workbook.judge.grade import Grade
from workbook.judge.report import Reason, Report
from workbook.run.results import Outcome, first_failed, verdict_of


def decide(kata: Kata, outcomes: Sequence[Outcome], grade: Grade | None = None) -> Report:
    """A grade is given in a graded kata. In any other, a grade means the test-first route."""
    outcomes = [with_a_crash_as_red(kata, outcome) for outcome in outcomes]
    report = _from_the_tests(kata, outcomes, grade)
    if grade is None:
        return report
    if kata.is_graded:
        return _with_the_grade(report, grade)
    return place_in_the_cycle(report, grade)


def reveal(report: Report) -> Report:
    """The report with its first hidden failure shown, where the learner may ask for that."""
    failed = first_failed(report.hidden)
    reason: Reason
    if report.kata.hidden_tests and failed and not report.focus:
        reason = "failure"
    elif report.reason == "own_tests_pass":
        reason = "supplied_asks_more"
    else:
        return report
    outcomes = [*report.outcomes, *report.hidden]
    return replace(report, reason=reason, outcomes=outcomes, focus=failed, hidden=())


def _from_the_tests(kata: Kata, outcomes: Sequence[Outcome], grade: Grade | None) -> Report:
    """The report if every test is shown, and nothing but the tests counts."""
    verdict = verdict_of(outcomes)
    failed = first_failed(outcomes)
    if kata.is_graded and not grade and not failed:
        verdict = "amber"  # such a kata is never green without its grade

    reason: Reason
    if failed and _only_the_new_behaviour_is_missing(kata, failed, outcomes):
        reason = "old_behaviour_holds"
    elif failed:
        reason = "failure"
    elif verdict == "green":
        reason = "all_pass"
    else:
        reason = "partial"
    return Report(
        kata, verdict, reason, verdict, outcomes, failed, grade=grade, every_outcome=outcomes
    )


def _only_the_new_behaviour_is_missing(
    kata: Kata, failed: Outcome, outcomes: Sequence[Outcome]
) -> bool:
    """Whether the kata has pinning tests, they all pass, and one of its new tests is red."""
    if failed.file.path != kata.new_tests or failed.file.altered or verdict_of([failed]) != "red":
        return False
    pinning = [outcome for outcome in outcomes if outcome.file.path in kata.pinning_tests]
    return bool(pinning) and all(outcome.passed for outcome in pinning)


def _with_the_grade(report: Report, grade: Grade) -> Report:
    """In a graded kata, green takes code that passes every test and a complete grade."""
    visible = []
    hidden = []
    for outcome in report.outcomes:
        if report.kata.hides_tests and outcome.file.supplied and outcome.test:
            hidden.append(outcome)
        else:
            visible.append(outcome)
    report = replace(report, outcomes=visible, hidden=hidden, focus=None)

    # A hidden test that hangs has to be shown, since it stops the others from running.
    fatal = [outcome for outcome in hidden if outcome.fatal]
    failed = first_failed([*visible, *fatal])
    if failed:
        return _focused_on(report, failed, "failure")
    if grade.rejection:
        return _focused_on(report, grade.rejection, "rejects_the_solution")
    if first_failed(hidden) or not grade.complete:
        return replace(report, verdict="red", full_verdict="red", reason="short_of_goal")
    return report


def _focused_on(report: Report, failed: Outcome, reason: Reason) -> Report:
    verdict = verdict_of([failed])
    return replace(report, verdict=verdict, full_verdict=verdict, reason=reason, focus=failed)
