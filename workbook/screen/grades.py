"""A grade, in words."""

from workbook.catalogue import LOOP
from workbook.grading import Grade, Mark
from workbook.screen.failures import counted, failure_lines
from workbook.shell import command, shown

REMARKS = {
    "ahead": "fails on this solution but passes on the finished loop. Well found: "
    "that is a later kata's bug. It is left out of the count.",
    "skipped": "is skipped or marked xfail, so it catches nothing.",
    "ignores_the_loop": "passes with no loop at all: it never uses {file}, so it catches nothing.",
    "never_fails": "has no assertion that fails on any of this kata's wrong loops, "
    "so it catches nothing here.",
    "rejects_the_solution": "fails on the solution, so it catches nothing.",
}
ON_STARTER = {
    "red": "yes, on an assertion.",
    "amber": "not on an assertion. They only fail to get that far, which proves little.",
    "green": "no. Write one that the brief's change turns from red to green.",
}


def grade_lines(grade: Grade) -> list[str]:
    kata = grade.kata
    lines = [f"Kata {kata.number}: your tests in {shown(kata.mine)}", ""]
    if grade.trouble and grade.trouble.failure:
        hangs = grade.trouble.failure.fatal
        what = f"{grade.trouble.test or 'The file'} hangs" if hangs else "The file does not load"
        return [*lines, f"{what}, so nothing could be graded.", *failure_lines(grade.trouble)]
    if not grade.marks:
        lines.append("There is no test in it yet, so nothing is caught. A test is named test_...")
    else:
        lines += _on_solution(grade)
        if any(mark.on_solution.passed for mark in grade.marks):
            lines.append(
                f"Do they fail on the starter? {ON_STARTER[grade.on_starter].capitalize()}"
            )
    lines.append(f"Bugs caught: {bugs_caught(grade)}")
    lines += [f"  caught  {bug.name}" for bug in grade.caught]
    lines += [f"  HIDING  {bug.name}: {bug.about}" for bug in grade.hiding]
    if remarks := [line for mark in grade.marks for line in _remarks(mark, kata.file)]:
        lines += ["", *remarks]
    if grade.complete:
        return [*lines, "", "All three hold. These tests would guard a real loop."]
    if grade.hiding:
        bug = ("--bug", grade.hiding[0].name)
        lines += ["", f"See one in action: {command('kata', 'trace', kata.number, *bug)}"]
        if kata.number > 2 or kata.file != LOOP:
            lines.append(f"               or: {command('kata', 'play', kata.number, *bug)}")
    return lines


def bugs_caught(grade: Grade) -> str:
    return f"{len(grade.caught)} of {len(grade.caught) + len(grade.hiding)}"


def _on_solution(grade: Grade) -> list[str]:
    question = "Do they pass on the solution?"
    if rejection := grade.rejection:
        return [f"{question} No: {rejection.test} rejects it.", *failure_lines(rejection), ""]
    passing = sum(mark.on_solution.passed for mark in grade.marks)
    return [f"{question} Yes, {counted(passing, 'test')}." if passing else f"{question} None does."]


def _remarks(mark: Mark, file: str) -> list[str]:
    test = mark.on_solution.test
    lines = (
        [f"{test} {REMARKS[mark.standing].format(file=file)}"] if mark.standing in REMARKS else []
    )
    if mark.pins:
        lines.append(
            f"{test} also rejects a correct version that {mark.pins[0].about}. "
            "No penalty, but it pins how the code is written and would hinder refactoring."
        )
    return lines
