"""Decides where a learner on the test-first route is in the cycle of red, green and refactor.

The kata's new tests stay hidden. The learner goes round with their own until those pass too.
"""

from collections.abc import Sequence
from dataclasses import replace

from workbook.judge.grade import Grade, Mark
from workbook.judge.own_modules import is_code
from workbook.judge.report import Reason, Report, Step, whose
from workbook.run.results import Failure, Outcome, first_failed, verdict_of


def place_in_the_cycle(whole: Report, grade: Grade) -> Report:
    """`whole` is the report as it would be if no test were hidden."""
    kata = whole.kata
    visible = [outcome for outcome in whole.outcomes if outcome.file.path != kata.new_tests]
    report = replace(whole, outcomes=visible)
    failed = first_failed(visible)

    # A broken earlier test, a file that does not load and a test that hangs come before all else.
    if failed and (failed.file.earlier or not failed.test or failed.fatal):
        step: Step = "green" if grade.on_starter == "red" else "write"
        return _at(report, step, "failure", failed)
    if not any(whose(outcome) == "own" and not outcome.skipped for outcome in visible):
        return _at(report, "write", "no_test")
    if grade.rejection:
        rejection = _clearest_rejection(grade, grade.rejection, visible)
        return _at(report, "red", "rejects_the_solution", rejection)
    if failed and failed.failure:
        return _when_an_own_test_fails(report, failed, failed.failure, grade.mark_of(failed))
    if grade.on_starter != "red":
        return _at(report, "red", "no_red")
    return _when_the_own_tests_pass(whole, visible)


def _at(report: Report, step: Step, reason: Reason, focus: Outcome | None = None) -> Report:
    verdict = verdict_of([focus]) if focus else "amber"
    return replace(report, step=step, verdict=verdict, reason=reason, focus=focus)


def _when_an_own_test_fails(
    report: Report, failed: Outcome, failure: Failure, mark: Mark | None
) -> Report:
    # An error in the code belongs to the green step. One in the test belongs to the red step.
    is_past_red = failure.verdict == "red" or is_code(report.kata, failure.path)
    step: Step = "green" if is_past_red else "red"
    if mark is None:
        return _at(report, step, "failure", failed)
    # The test expects a bug that the solution keeps, and that the learner has fixed already.
    if is_past_red and mark.fails_later and _fails_as_on_the_finished_code(failed, mark):
        return _at(report, "red", "rejects_the_solution", failed)
    if mark.rejected_alternatives or mark.fails_later or mark.standing == "own_design":
        return _at(report, step, "failure", failed)
    return _at(report, step, "sound_test_fails", failed)


def _when_the_own_tests_pass(whole: Report, visible: Sequence[Outcome]) -> Report:
    if whole.verdict == "green":
        return replace(whole, step="bugs")
    if whole.focus is None or not whole.focus.test:
        # Our tests did not all run, or did not load, so there is no failing test to hide.
        return replace(whole, step="supplied")
    hidden = [outcome for outcome in whole.outcomes if outcome.file.path == whole.kata.new_tests]
    return replace(
        whole, step="supplied", reason="own_tests_pass", outcomes=visible, hidden=hidden, focus=None
    )


def _clearest_rejection(grade: Grade, on_solution: Outcome, visible: Sequence[Outcome]) -> Outcome:
    """Of a wrong test's failures, on the solution and on the learner's code, the one to show.

    A solution may keep a bug, and then its output would mislead. So the learner's own code is
    preferred wherever it does what the finished code does.
    """
    mark = grade.mark_of(on_solution)
    if mark is None:
        return on_solution
    for outcome in visible:
        if grade.mark_of(outcome) is mark and _fails_as_on_the_finished_code(outcome, mark):
            return outcome
    return on_solution


def _fails_as_on_the_finished_code(outcome: Outcome, mark: Mark) -> bool:
    if outcome.failure is None or mark.on_finished is None:
        return False
    return mark.on_finished.on_assertion and mark.on_finished.message == outcome.failure.message
