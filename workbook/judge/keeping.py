"""Makes the run that the history keeps, from a report."""

import time

from workbook.course.kata import Kata
from workbook.judge.grade import Grade
from workbook.judge.report import Report, whose
from workbook.learner.findings import Ending, Findings
from workbook.learner.history import Files, Run
from workbook.run.results import Outcome


def as_a_run(report: Report, files: Files, given: list[str]) -> Run:
    """`given` names the files that are as the learner got them."""
    own_green = report.reason in ("own_tests_pass", "old_behaviour_holds") and not report.regressed
    test = ""
    message: list[str] = []
    if report.focus and report.focus.failure:
        test = report.focus.test
        message = list(report.focus.failure.message)
    return Run(
        kata=report.kata.name,
        at=time.time(),
        verdict=report.verdict,
        own_green=own_green,
        test=test,
        message=message,
        files=files,
        findings=_findings(report, given),
        done=report.full_verdict == "green",
        bugs=score_of(report.grade),
    )


def score_of(grade: Grade | None) -> tuple[int, int] | None:
    """How many bugs were caught, and of how many. The optional extras do not count."""
    if grade is None or grade.blocking_failure:
        return None
    caught = sum(not bug.extra for bug in grade.caught)
    return caught, caught + len(grade.left_to_catch)


def failing_own_tests(report: Report) -> list[str]:
    own = [outcome for outcome in report.every_outcome if whose(outcome) == "own"]
    return [_name_of(report.kata, outcome) for outcome in own if outcome.test and outcome.failure]


def _name_of(kata: Kata, outcome: Outcome) -> str:
    """The name that the history has for one of the learner's tests."""
    return f"{outcome.file.path.relative_to(kata.folder).as_posix()}::{outcome.test}"


def _findings(report: Report, given: list[str]) -> Findings:
    rejected = report.focus if report.reason == "rejects_the_solution" else None
    ending: Ending = "all_pass"
    own_passed = []
    own_failed = ""
    ours_passed = 0
    for outcome in report.every_outcome:
        is_rejected = rejected is not None and _is_the_same_test(outcome, rejected)
        if outcome.failure or is_rejected:
            ending = _ending_at(outcome, is_rejected=is_rejected)
            if whose(outcome) == "own" and outcome.test:
                own_failed = _name_of(report.kata, outcome)
            break
        if outcome.passed and outcome.file.supplied:
            ours_passed += 1
        elif outcome.passed and whose(outcome) == "own":
            own_passed.append(_name_of(report.kata, outcome))
    shows_the_solution = rejected is not None and rejected not in report.every_outcome
    return Findings(ending, own_passed, own_failed, ours_passed, given, shows_the_solution)


def _is_the_same_test(outcome: Outcome, rejected: Outcome) -> bool:
    """A file that does not load on the solution stands for all its tests."""
    return outcome.file.path == rejected.file.path and rejected.test in (outcome.test, "")


def _ending_at(failed: Outcome, *, is_rejected: bool) -> Ending:
    if failed.file.earlier:
        return "before_own"
    if failed.file.supplied:
        return "ours"
    if not failed.test:
        return "before_own"
    if is_rejected:
        return "own_wrong"
    if failed.failure and failed.failure.verdict == "red":
        return "own_red"
    return "own_error"
