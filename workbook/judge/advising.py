"""Decides what the learner should do next. text/advice.py puts that into words."""

from pathlib import Path

from workbook.course.kata import Kata
from workbook.course.suites import graded_files
from workbook.judge.double_loop import shows_an_acceptance_test
from workbook.judge.refactoring import Refactoring
from workbook.judge.report import Advice, Report
from workbook.run.results import Failure, Outcome, first_failed


def advise(
    report: Report,
    *,
    begun: bool,
    following: Kata | None,
    code: Path,
    refactoring: Refactoring | None = None,
) -> list[Advice]:
    """`following` is the next kata, and `code` is the file to edit if no other is to blame."""
    kata = report.kata
    if report.verdict == "green":
        compare = Advice("compare", kata.number)
        moving_on = _moving_on(report, following, refactoring)
        return [*_before_comparing(report, refactoring), compare, *moving_on]
    if _code_is_ahead_of_the_tests(report):
        return [Advice("step_back", kata.number)]
    if report.reason == "own_tests_pass":
        return _after_the_own_tests_pass(report)
    if report.reason == "supplied_asks_more" and report.test_first and not report.regressed:
        return [Advice("write_alike", kata.number, kata.mine)]
    if report.reason == "partial":
        return [Advice("run_all", kata.number, kata.folder)]

    if report.small_green and report.focus:
        return [Advice("next_part", kata.number, kata.folder / kata.unit_tests)]

    advice = []
    if not begun:
        advice.append(Advice("read", kata.number, kata.folder / "README.md"))
    if report.focus and shows_an_acceptance_test(report):
        if begun:
            advice += _after_a_failure(report, report.focus, code)
        advice.append(Advice("test_a_part", kata.number, kata.folder / kata.unit_tests))
    elif report.focus:
        advice += _after_a_failure(report, report.focus, code)
    else:
        advice += _towards_a_test(report)
    if report.has_stepped_back and report.reason == "sound_test_fails":
        advice.append(Advice("bring_back", kata.number))
    return advice


def _code_is_ahead_of_the_tests(report: Report) -> bool:
    """Whether a fix has come first on the test-first route, so that its test could not be red."""
    if report.tip == "code_first" and not report.focus:
        return True
    has_no_red = report.reason in ("no_test", "no_red")
    return has_no_red and report.full_verdict == "green" and not report.passed_on_arrival


def _before_comparing(report: Report, refactoring: Refactoring | None) -> list[Advice]:
    """At most one thing, so that the solution and the next kata stay in view."""
    kata = report.kata
    if report.passed_on_arrival and not report.caught_starter:
        return [Advice("catch", kata.number, kata.mine)]
    if report.tip == "code_first":
        return [Advice("step_back", kata.number)]
    if report.rests_on_pins_alone:
        return [Advice("test_a_rule", kata.number, kata.mine)]
    if refactoring is None:
        return [Advice("refactor", kata.number)]
    if kata.pinning_tests:
        return [Advice("review", kata.number)]
    if report.grade and report.grade.complete:
        return [Advice("mutate", kata.number)]
    if report.has_own_tests:
        return [Advice("hunt", kata.number, kata.mine)]
    return []


def _moving_on(
    report: Report, following: Kata | None, refactoring: Refactoring | None
) -> list[Advice]:
    if following is None:
        return [Advice("rest", report.kata.number)]
    first_file = following.first_file
    if report.test_first and following.offers_test_first:
        first_file = following.mine
    advice = [Advice("move_on", following.number, first_file)]
    code_is_their_own = refactoring == "code" or report.passed_on_arrival
    if code_is_their_own and following.grows(report.kata):
        advice.append(Advice("carry", following.number))
    return advice


def _after_the_own_tests_pass(report: Report) -> list[Advice]:
    kata = report.kata
    show = Advice("show", kata.number)
    if report.regressed:
        return [Advice("undo", kata.number, kata.mine), show]
    return [Advice("next_test", kata.number, kata.mine), show]


def _towards_a_test(report: Report) -> list[Advice]:
    """No failure is shown and the kata is not done, so a test has to be written or repaired."""
    kata = report.kata
    if report.reason != "short_of_goal" or kata.rebuilds:
        if report.passed_on_arrival:
            return [Advice("catch", kata.number, kata.mine)]
        return [Advice("write", kata.number, kata.mine)]
    has_flaws = report.grade is not None and bool(report.grade.flaws)
    return [
        Advice("edit" if has_flaws else "write", kata.number, kata.mine),
        Advice("show" if first_failed(report.hidden) else "details", kata.number),
    ]


def _after_a_failure(report: Report, failed: Outcome, code: Path) -> list[Advice]:
    assert failed.failure
    kata = report.kata
    if failed.file.altered:
        return [Advice("restore", failed.file.kata_number)]
    if report.reason == "rejects_the_solution":
        return [Advice("edit", kata.number, kata.mine)]
    if failed.test:
        return _after_a_failed_test(report, failed, failed.failure, code)
    return [_after_a_failure_to_load(kata, failed, failed.failure)]


def _after_a_failure_to_load(kata: Kata, failed: Outcome, failure: Failure) -> Advice:
    test_file = failed.file
    blamed = failure.path
    if test_file.supplied and blamed == test_file.path:
        return Advice("restore", test_file.kata_number)
    # With no line to blame, the file is missing or lacks what the tests import.
    is_the_code = blamed in (kata.learner_file, kata.first_file) and blamed != kata.mine
    wants_a_new_part = kata.has_a_double_loop and blamed.exists()
    if is_the_code and failure.line is None and not wants_a_new_part:
        return Advice("reset", kata.number, blamed)
    return Advice("edit", kata.number, blamed)


def _after_a_failed_test(
    report: Report, failed: Outcome, failure: Failure, code: Path
) -> list[Advice]:
    kata = report.kata
    test_file = failed.file
    edit_the_code = Advice("edit", kata.number, code)
    if test_file.path in kata.pinning_tests:
        return [Advice("undo", kata.number)]
    if test_file.supplied:
        return [edit_the_code]

    # The test is the learner's own, so either it or the code may be wrong.
    if (failure.fatal or failure.blames_its_line) and failure.path == test_file.path:
        return [Advice("edit", kata.number, test_file.path)]
    if report.old_default or (failure.guess and failure.guess.in_the_test):
        return [Advice("edit", test_file.kata_number, test_file.path)]
    arose_in_the_code = code in (failure.path, test_file.path)
    if failure.guess or arose_in_the_code or report.reason == "sound_test_fails":
        return [edit_the_code]

    if_right = Advice("edit_if_right", kata.number, code)
    can_be_graded = test_file.path in graded_files(kata) and not kata.pinning_tests
    if can_be_graded and not report.test_first:  # that route has graded it already
        return [if_right, Advice("ask", kata.number)]
    return [if_right, Advice("edit_if_not", test_file.kata_number, test_file.path)]
