"""A report as plain lines: the verdict, what to do, and the one failure to work on."""

from workbook.catalogue import Catalogue
from workbook.grading import Grade
from workbook.kata import Kata
from workbook.results import Outcome
from workbook.route import Report
from workbook.screen.failures import LABELS, counted, failure_lines, what_to_do
from workbook.screen.grades import bugs_caught, doubts, remarks
from workbook.shell import command, shown
from workbook.verdict import first_failed, sentence

STEPS = {
    "write": "write a test",
    "red": "see it red",
    "green": "make it green",
    "supplied": "supplied tests",
    "bugs": "bugs",
}


def report_lines(report: Report) -> list[str]:
    lines = [headline(report), *advice(report)]
    if report.shown:
        lines += ["", *failure_lines(report.shown, with_listing=report.shown not in report.course)]
    return lines


def headline(report: Report) -> str:
    label = LABELS[report.verdict]
    ran = [outcome for outcome in report.outcomes if outcome.test and not outcome.skipped]
    if report.verdict == "green":
        return f"{label}. All {counted(len(ran) + len(report.course), 'test')} pass."
    if not report.shown:
        return "NO RED YET." if report.step else f"{label}: not finished yet"
    if not report.shown.test:
        return f"{label}."
    passing = sum(outcome.passed for outcome in ran)
    complete = report.shown in ran and not report.shown.fatal
    tally = f" ({passing} of {len(ran)} pass)" if complete else ""
    return f"{label}: {sentence(report.shown.test)}{tally}"


def cycle_lines(report: Report) -> list[str]:
    steps = (f"[{text.upper()}]" if step == report.step else text for step, text in STEPS.items())
    return [" > ".join(steps)] if report.step else []


def next_commands(catalogue: Catalogue, report: Report) -> list[str]:
    """After green, for someone who has no keys to press."""
    if report.verdict != "green":
        return []
    number, lines = report.kata.number, []
    if not (report.grade and report.grade.complete):
        lines.append(f"See which bugs are hiding: {command('kata', 'grade', number)}")
    lines.append(f"Compare with the solution: {command('kata', 'diff', number)}")
    if following := catalogue.after(report.kata):
        return [*lines, f"Move on: {command('kata', 'start', following.number)}"]
    return [*lines, "That was the last kata."]


def advice(report: Report) -> list[str]:
    kata, grade, failed = report.kata, report.grade, report.shown
    if report.verdict == "green":
        hunt = f"Time to spare? Hunt this kata's bugs with tests in {shown(kata.mine)}"
        score = f"Your tests catch {bugs_caught(grade)} bugs." if grade else hunt
        return ["", f"Refactor: {kata.brief_section('Refactor')}", "", score]
    if not grade:
        return what_to_do(kata, failed) if failed else []
    if failed and failed is grade.rejection:
        return [
            "This test of yours fails on the solution too, as shown below.",
            f"Edit {shown(kata.mine)} and save.",
        ]
    if failed and (failed.fatal or failed.file.earlier or not failed.test):
        return what_to_do(kata, failed)
    if kata.is_graded:
        return _how_far(report, grade)
    if not failed:
        return _ask_for_a_test(kata, grade, first=report.step == "write")
    if report.step == "supplied":
        return ["Your own tests pass. This supplied one asks for more.", *what_to_do(kata, failed)]
    return _own_test_fails(kata, grade, failed, red=report.verdict == "red")


def _ask_for_a_test(kata: Kata, grade: Grade, *, first: bool) -> list[str]:
    if first:
        lines = [f"Write a function whose name starts with test_ in {shown(kata.mine)}"]
    else:
        lines = [
            "Your tests pass, but none fails on an assertion without this kata's change.",
            f"Write one that does, in {shown(kata.mine)}",
            *remarks(grade),
        ]
    return [*lines, "", kata.brief_section("Write the test yourself")]


def _own_test_fails(kata: Kata, grade: Grade, failed: Outcome, *, red: bool) -> list[str]:
    marks = [mark for mark in grade.marks if mark.on_solution.test == failed.test]
    cautions = [line for mark in marks for line in doubts(mark)]
    if cautions or not marks:
        return [*cautions, *what_to_do(kata, failed)]
    first = "Red for the right reason: a correct loop passes it. Now make it green."
    if not red:
        first = "The test is sound, but it never reached its assertion. Get it that far first."
    return [first, f"Edit {shown(kata.learner_file)} and save."]


def _how_far(report: Report, grade: Grade) -> list[str]:
    kata, missing = report.kata, first_failed(report.course)
    passing = sum(outcome.passed for outcome in report.course)
    loop = [f"Your loop passes {passing} of the course's {len(report.course)} tests."]
    tests = [f"Your tests catch {bugs_caught(grade)} bugs."]
    if report.shown:
        return [*loop, *tests, *what_to_do(kata, report.shown)]
    if missing and missing.failure:
        loop.append(f"  Next (from kata {missing.file.kata_number}): {sentence(missing.test)}")
        if missing.failure.verdict == "amber":
            loop += [f"  {line}" for line in missing.failure.message]
    tests += [f"  Next: {bug.about}" for bug in grade.hiding[:1]]
    then = f", then make it pass in {kata.file}" if missing else ""
    return [*loop, *tests, f"Write the next test in {shown(kata.mine)}{then}"]
