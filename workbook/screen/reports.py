"""A report as plain lines: the verdict, what to do, and the one failure to work on."""

from workbook.catalogue import Catalogue, Kata
from workbook.route import Report
from workbook.screen.failures import LABELS, counted, failure_lines, what_to_do
from workbook.screen.grades import bugs_caught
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
    lines = [headline(report), *_advice(report)]
    if report.shown:
        lines += ["", *failure_lines(report.shown)]
    return lines


def headline(report: Report) -> str:
    if report.step and report.verdict != "green" and not report.shown:
        return "NO RED YET."
    label = LABELS[report.verdict]
    ran = [outcome for outcome in report.outcomes if outcome.test and not outcome.skipped]
    if report.verdict == "green":
        return f"{label}. All {counted(len(ran) + len(report.course), 'test')} pass."
    if not (report.shown and report.shown.test):
        return f"{label}."
    tally = f" ({sum(o.passed for o in ran)} of {len(ran)} pass)" if report.shown in ran else ""
    return f"{label}: {sentence(report.shown.test)}{tally}"


def cycle_line(report: Report) -> str:
    return " > ".join(
        f"[{text.upper()}]" if step == report.step else text for step, text in STEPS.items()
    )


def next_commands(catalogue: Catalogue, kata: Kata) -> list[str]:
    """After green, for someone who has no keys to press."""
    lines = [f"Compare with the solution: {command('kata', 'diff', kata.number)}"]
    if following := catalogue.after(kata):
        lines.append(f"Move on: {command('kata', 'start', following.number)}")
    return lines


def _advice(report: Report) -> list[str]:
    kata, grade = report.kata, report.grade
    if report.verdict == "green":
        hunt = f"Time to spare? Hunt this kata's bugs with tests in {shown(kata.mine)}"
        if grade:
            hunt = f"Your tests catch {bugs_caught(grade)} bugs."
        if not (grade and grade.complete):
            hunt += f"\nSee which are hiding: {command('kata', 'grade', kata.number)}"
        return ["", f"Refactor: {kata.brief_section('Refactor')}", "", *hunt.split("\n")]
    if grade and report.shown and report.shown is grade.rejection:
        return [
            "This test of yours fails on a correct loop too, as shown below.",
            f"Edit {shown(kata.mine)} and save.",
        ]
    if report.shown and (not report.shown.test or report.shown.file.earlier):
        return what_to_do(kata, report.shown)
    if kata.rebuilds:
        return [*_how_far(report), *(what_to_do(kata, report.shown) if report.shown else [])]
    if report.shown:
        if report.step == "supplied":
            return [
                "Your own tests pass. This supplied one asks for more.",
                *what_to_do(kata, report.shown),
            ]
        if report.step and _is_sound(report):
            first = "Red for the right reason: a correct loop passes it. Now make it green."
            if report.step == "red":
                first = "Not red yet: first change just enough for the test to reach its assertion."
            return [first, f"Edit {shown(kata.learner_file)} and save."]
        return what_to_do(kata, report.shown)
    if report.step == "write":
        return [
            f"Write a test in {shown(kata.mine)}",
            "",
            kata.brief_section("Write the test yourself"),
        ]
    return [
        "Your tests pass, but none fails on an assertion without this kata's change.",
        f"Write one that does, in {shown(kata.mine)}",
        "",
        kata.brief_section("Write the test yourself"),
    ]


def _is_sound(report: Report) -> bool:
    return report.grade is not None and bool(report.grade.marks)


def _how_far(report: Report) -> list[str]:
    if not (report.grade and report.course) or (report.shown and report.shown in report.course):
        return []
    passing = sum(outcome.passed for outcome in report.course)
    lines = [f"Your loop passes {passing} of the course's {len(report.course)} tests."]
    if not report.shown and (missing := first_failed(report.course)):
        lines.append(f"  Next (from kata {missing.file.kata_number}): {sentence(missing.test)}")
        if missing.failure and missing.failure.verdict == "amber":
            lines += [f"  {line}" for line in missing.failure.message]
    lines.append(f"Your tests catch {bugs_caught(report.grade)} bugs.")
    if not report.shown:
        lines += [f"  Next: {bug.about}" for bug in report.grade.hiding[:1]]
        lines.append(f"Write a test in {shown(report.kata.mine)}")
        lines.append(f"and make it pass in {shown(report.kata.learner_file)}")
    return lines
