"""The double loop: an acceptance test stays red while the smaller cycles inside it go green.

Our tests and those in test_mine.py are the acceptance tests. The learner's other tests run before
them, so an acceptance test is the first failure only when all the smaller tests pass.
"""

from collections.abc import Sequence
from dataclasses import replace

from workbook.course.kata import Kata
from workbook.judge.coaching import findings_since_the_code_was_given
from workbook.judge.report import Report
from workbook.learner.findings import Findings
from workbook.learner.history import Run
from workbook.run.results import Outcome


def shows_an_acceptance_test(report: Report) -> bool:
    """Whether the failure on the screen is one that may stay there for some cycles."""
    if report.reason != "failure" or report.focus is None:
        return False
    return _is_a_sound_acceptance_test(report.kata, report.focus)


def with_a_crash_as_red(kata: Kata, outcome: Outcome) -> Outcome:
    """To bring out a crash of the code is what the tests of a whole feature are there for."""
    if outcome.failure and kata.has_a_double_loop and _is_sound(outcome):
        return replace(outcome, failure=replace(outcome.failure, verdict="red"))
    return outcome


def is_a_small_green(report: Report, run: Run, earlier: Sequence[Run]) -> bool:
    """Whether the smaller tests pass, and all that fails is a goal still to be reached."""
    found = run.findings
    if not report.kata.has_a_double_loop or found is None or not found.own_passed:
        return False
    if report.focus and not shows_an_acceptance_test(report):
        return False
    if found.ending == "all_pass":
        return report.reason == "short_of_goal"  # only some named bugs are left to catch
    if found.ending == "ours":
        before = findings_since_the_code_was_given(earlier)
        return all(found.ours_passed >= findings.ours_passed for findings in before)
    if not found.own_failed or _has_been_broken(found.own_failed, earlier):
        return False
    return _follows_a_smaller_cycle(found, earlier)


def _is_a_sound_acceptance_test(kata: Kata, failed: Outcome) -> bool:
    if not kata.has_a_double_loop or not _is_sound(failed):
        return False
    return failed.file.path in (kata.mine, kata.new_tests)


def _is_sound(failed: Outcome) -> bool:
    if not failed.test or failed.fatal or failed.file.altered:
        return False
    return not _has_a_slip(failed)


def _has_a_slip(failed: Outcome) -> bool:
    """Whether an error arose in the test itself. One in unfinished code is only to be expected."""
    failure = failed.failure
    if failure is None or failure.verdict != "amber":
        return False
    if failure.message[0].startswith("FileNotFoundError"):  # the code has yet to write it
        return False
    return failure.path == failed.file.path


def _has_been_broken(failing: str, earlier: Sequence[Run]) -> bool:
    """Whether that test has passed before. A test that broke is no goal, but a step back."""
    before = findings_since_the_code_was_given(earlier)
    return any(failing in findings.own_passed for findings in before)


def _follows_a_smaller_cycle(found: Findings, earlier: Sequence[Run]) -> bool:
    """A new acceptance test is a plain red, until some other test has gone green inside it."""
    before = findings_since_the_code_was_given(earlier)
    if before and before[-1].own_failed in found.own_passed:
        return True
    for run in earlier:
        if run.findings is None or run.findings.own_failed != found.own_failed:
            continue
        if run.outer_red or len(found.own_passed) > len(run.findings.own_passed):
            return True
    return False
