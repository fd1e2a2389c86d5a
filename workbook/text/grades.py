"""A grade, in words."""

from collections.abc import Sequence
from typing import NamedTuple

from workbook.course.kata import Demand
from workbook.course.suites import added_test_files, graded_files
from workbook.course.variants import Variant
from workbook.judge.grade import Flaw, Grade
from workbook.run.results import Outcome, Verdict
from workbook.text.calls import Call, Line, Offer
from workbook.text.failures import Failed, Message, counted
from workbook.text.pieces import Heading, Items, Piece, about_a_file
from workbook.text.remarks import remarks

FLAWS: dict[Demand, str] = {
    "avoid_the_real_clock": "{test} uses the real clock, through {about}(). Use a fake one.",
    "avoid_supplied_doubles": "{test} uses our {about}. Use a double of your own.",
    "pass_in_any_order": "{test} fails when the tests run again in another order. "
    "Make it depend on no other test, and not on chance.",
    "accept_alternatives": "{test} is too strict: it fails on correct code that {about}.",
    "run": "{test} is skipped or marked xfail, so it guards nothing. Repair it, and let it run.",
    "check_something": "{test} checks nothing. Make it assert what its name says.",
}
ON_STARTER: dict[Verdict, str] = {
    "red": "Yes, on an assertion.",
    "amber": "Only by crashing. Write one whose assertion fails there.",
    "green": "No. Write one that is red until the code does what the brief asks.",
}
NO_TEST = "That file has no test yet: write a function whose name starts with test_."
OF_OWN_DESIGN = "{path} is not graded: it tests a design of your own, which our code lacks."
LEFT_OUT = "{path} is left out: it has no tests, or one that would spoil this grade."
COMPLETE = "Well done: your tests pass on correct code, and catch the bugs."
SEE_A_BUG = "See one in action:"


class Finding(NamedTuple):
    question: str
    answer: str
    is_good: bool

    def lines(self) -> list[str]:
        return [f"{self.question} {self.answer}"]


class Bugs(NamedTuple):
    hiding: Sequence[Variant]
    caught: Sequence[Variant]

    def lines(self) -> list[str]:
        hiding = [f"  HIDING  {bug.name}: {bug.about}" for bug in self.hiding]
        return hiding + [f"  caught  {bug.name}" for bug in self.caught]


def grade_pieces(grade: Grade) -> list[Piece]:
    kata = grade.kata
    lines: list[Piece] = [
        about_a_file(f"Kata {kata.number}: your tests in {{path}}", kata.mine),
        *_about_added_files(grade),
        "",
    ]
    failed = grade.blocking_failure
    if failed:
        return [*lines, _why_nothing_was_graded(failed), Failed(failed)]

    lines += _on_the_solution(grade)
    lines += _on_the_starter(grade)
    lines += _on_the_bugs(grade)
    for paragraph in (_tests_to_repair(grade), remarks(grade), _closing(grade), _see_a_bug(grade)):
        if paragraph:
            lines += ["", *paragraph]
    return lines


def bugs_caught(grade: Grade, *, extra: bool = False) -> str:
    """The score, among either the required bugs or the extras."""
    hiding, caught = _bugs(grade, extra=extra)
    return f"{len(caught)} of {len(caught) + len(hiding)}"


def extras_on_offer(grade: Grade) -> list[Line]:
    """Once the grade is complete, any bug that still hides is an extra."""
    if not grade.complete or not grade.hiding:
        return []
    bugs = "1 extra bug is" if len(grade.hiding) == 1 else f"{len(grade.hiding)} extra bugs are"
    return [Offer(f"If you want more, {bugs} still hiding:", Call.of("grade", grade.kata.number))]


def flaw_line(flaw: Flaw) -> str:
    return FLAWS[flaw.demand].format(test=flaw.test, about=flaw.about)


def flaw_message(flaw: Flaw) -> list[Message]:
    """The message of the failure that gave the flaw away, if there was one."""
    if flaw.failed is None or flaw.failed.failure is None:
        return []
    return [Message.of(flaw.failed.failure, "    ")]


def _about_added_files(grade: Grade) -> list[Piece]:
    marked = {mark.on_solution.file.path for mark in grade.marks}
    lines: list[Piece] = []
    for path in added_test_files(grade.kata):
        if path not in graded_files(grade.kata):
            lines.append(about_a_file(OF_OWN_DESIGN, path))
        elif path in marked or grade.blocking_failure:
            lines.append(about_a_file("and in {path}", path))
        else:
            lines.append(about_a_file(LEFT_OUT, path))
    return lines


def _why_nothing_was_graded(failed: Outcome) -> str:
    if not failed.fatal:
        return "The file does not load, so nothing was graded. Fix this first:"
    if not failed.test:
        return "The file hangs, so nothing was graded. Fix this first:"
    return f"{failed.test} hangs, so nothing was graded. Fix this first:"


def _on_the_solution(grade: Grade) -> list[Piece]:
    if not grade.marks:
        return [NO_TEST]
    solution = grade.kata.file if grade.kata.gives_its_code else "the solution"
    question = f"Do they pass on {solution}?"
    rejection = grade.rejection
    if rejection:
        return [
            Finding(question, f"No: {rejection.test} fails.", is_good=False),
            Failed(rejection),
            "",
        ]
    if not grade.passing_marks:
        return [Finding(question, "None does.", is_good=False)]
    return [Finding(question, f"Yes, {counted(len(grade.passing_marks), 'test')}.", is_good=True)]


def _on_the_starter(grade: Grade) -> list[Finding]:
    if not grade.starter_is_wrong or not grade.passing_marks:
        return []
    starter = (
        "the starter, once it takes the new arguments" if grade.bug_stood_in else "the starter"
    )
    answer = ON_STARTER[grade.on_starter]
    return [Finding(f"Do they fail on {starter}?", answer, is_good=grade.on_starter == "red")]


def _on_the_bugs(grade: Grade) -> list[Piece]:
    pieces: list[Piece] = [Heading(f"Bugs caught: {bugs_caught(grade)}"), _bugs(grade, extra=False)]
    extras = _bugs(grade, extra=True)
    if extras.hiding or extras.caught:
        score = bugs_caught(grade, extra=True)
        pieces += [Heading(f"Extra bugs, which are optional: {score} caught"), extras]
    return pieces


def _bugs(grade: Grade, *, extra: bool) -> Bugs:
    hiding = [bug for bug in grade.hiding if bug.extra == extra]
    caught = [bug for bug in grade.caught if bug.extra == extra]
    return Bugs(hiding, caught)


def _tests_to_repair(grade: Grade) -> list[Piece]:
    if not grade.flaws:
        return []
    flaws: list[Piece] = []
    for flaw in grade.flaws:
        flaws += [flaw_line(flaw), *flaw_message(flaw)]
    return [Heading(f"Tests to repair: {len(grade.flaws)}"), Items(flaws)]


def _closing(grade: Grade) -> list[str]:
    return [COMPLETE] if grade.complete else []


def _see_a_bug(grade: Grade) -> list[Offer]:
    """The commands that show the next hiding bug at work."""
    if not grade.hiding:
        return []
    kata = grade.kata
    bug = grade.left_to_catch[0] if grade.left_to_catch else grade.hiding[0]
    offers = []
    if kata.trace or not kata.gives_its_code:
        offers.append(Offer(SEE_A_BUG, Call.of("trace", kata.number, bug=bug.name)))
    if kata.play:
        words = "or:".rjust(len(SEE_A_BUG)) if offers else SEE_A_BUG
        offers.append(Offer(words, Call.of("play", kata.number, bug=bug.name)))
    return offers
