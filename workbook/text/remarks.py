"""Remarks on single tests in a grade: why one does not count, or what correct code it rejects."""

from collections.abc import Iterable

from workbook.judge.grade import Grade, Mark, Standing
from workbook.learner.findings import function_of

REMARKS: dict[Standing, str] = {
    "ahead": "Well found: {tests} fails on this solution, but passes on the finished loop. "
    "A later kata fixes that bug, so keep the test. It is not graded here.",
    "own_design": "Not graded: {tests}. A test of a design of your own can run only on your code.",
    "skipped": "Marked skip or xfail: {tests}. To catch bugs, remove the mark.",
    "ignores_the_loop": "Passes even with no code to test: {tests}. "
    "Make it use what you import from .{module}.",
    "never_fails": "No assertion fails on any of this kata's bugs in: {tests}. "
    "Make it assert something that the brief asks for.",
    "rejects_the_solution": "Fails on the solution: {tests}. Fix it so that correct code passes.",
}


def remarks(grade: Grade) -> list[str]:
    """A parametrized test is named once, however many cases it has."""
    return [*_why_tests_do_not_count(grade, REMARKS), *_doubts(grade)]


def remarks_before_a_red(grade: Grade) -> list[str]:
    """A test that only passes, as our examples do, is no mistake, and so gets no remark."""
    standings = [standing for standing in REMARKS if standing != "never_fails"]
    return _why_tests_do_not_count(grade, standings)


def remarks_at_green(grade: Grade) -> list[str]:
    """A skipped test is not among those that pass, and so would go unmentioned."""
    return _why_tests_do_not_count(grade, ["skipped"])


def doubt_about(mark: Mark) -> str:
    """For a test that rejects correct code: what it asks for that such code need not do."""
    test = function_of(mark.test)
    if mark.brittleness:
        return f"A test of yours fails on correct code. {mark.brittleness}"
    if mark.fails_later:
        return f"{test} expects something that a later kata corrects, so it will fail there."
    about = mark.rejected_alternatives[0].about
    return f"{test} is too strict: it fails on correct code that {about}."


def _why_tests_do_not_count(grade: Grade, standings: Iterable[Standing]) -> list[str]:
    """A test that the grade lists among those to repair, for the same reason, is left out."""
    counting = _functions_with("counts", grade)
    flawed = {flaw.test for flaw in grade.flaws if flaw.demand in ("run", "check_something")}
    lines = []
    for standing in standings:
        tests = [test for test in _functions_with(standing, grade) if test not in flawed]
        if standing == "never_fails":  # it is enough that one of a test's cases can fail
            tests = [test for test in tests if test not in counting]
        if tests:
            module = grade.kata.learner_file.stem
            lines.append(REMARKS[standing].format(tests=", ".join(tests), module=module))
    return lines


def _functions_with(standing: Standing, grade: Grade) -> list[str]:
    functions = [function_of(mark.test) for mark in grade.marks if mark.standing == standing]
    return list(dict.fromkeys(functions))


def _doubts(grade: Grade) -> list[str]:
    """A test with a flaw is left out, since the grade lists it among those to repair."""
    flawed = {flaw.test for flaw in grade.flaws}
    lines = []
    for mark in grade.marks:
        if mark.rejects_correct_code and function_of(mark.test) not in flawed:
            lines.append(f"{doubt_about(mark)} This does not lower your grade.")
    return list(dict.fromkeys(lines))
