"""Where the learner stands in a kata, on each of the ways through it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from workbook.grading import Grade
from workbook.kata import Kata
from workbook.results import Outcome, Verdict
from workbook.verdict import first_failed, verdict_of

Step = Literal["write", "red", "green", "supplied", "bugs"]


@dataclass(frozen=True)
class Report:
    kata: Kata
    verdict: Verdict
    outcomes: Sequence[Outcome]  # those that the learner may see
    shown: Outcome | None  # the one failure to work on
    step: Step | None = None  # on the test-first route
    grade: Grade | None = None
    course: Sequence[Outcome] = ()  # in a from-scratch kata, the tests that are not shown


def ordinary(kata: Kata, outcomes: Sequence[Outcome]) -> Report:
    return Report(kata, verdict_of(outcomes), outcomes, first_failed(outcomes))


def with_tests_first(kata: Kata, outcomes: Sequence[Outcome], grade: Grade) -> Report:
    """The supplied tests stay hidden until a test of the learner's has gone from red to green."""
    visible = [outcome for outcome in outcomes if outcome.file.path != kata.new_tests]
    written = any(outcome.file.path == kata.mine and not outcome.skipped for outcome in visible)
    failed = first_failed(visible)

    def at(step: Step, shown: Outcome | None) -> Report:
        return Report(kata, verdict_of([shown] if shown else []), visible, shown, step, grade)

    if failed and (failed.file.earlier or not failed.test or failed.fatal):
        return at("green" if grade.on_starter == "red" else "write", failed)
    if not written:
        return at("write", None)
    if grade.rejection:
        return at("red", grade.rejection)
    if failed and failed.failure:
        # An error inside the loop is a slip on the way to green. One in the test comes before red.
        reached = failed.failure.verdict == "red" or failed.failure.path == kata.learner_file
        return at("green" if reached else "red", failed)
    if grade.on_starter != "red":
        return at("red", None)
    failed = first_failed(outcomes)
    return Report(
        kata, verdict_of(outcomes), outcomes, failed, "supplied" if failed else "bugs", grade
    )


def from_scratch(kata: Kata, outcomes: Sequence[Outcome], grade: Grade) -> Report:
    """Green takes both: a loop that passes the course's tests, and tests that catch the bugs."""
    course = [
        outcome for outcome in outcomes if kata.rebuilds and outcome.file.supplied and outcome.test
    ]
    own = [outcome for outcome in outcomes if outcome not in course]
    shown = first_failed(own) or next((o for o in course if o.fatal), None) or grade.rejection
    verdict: Verdict = "green" if grade.complete and not first_failed(course) else "red"
    if shown:
        verdict = verdict_of([shown])
    return Report(kata, verdict, own, shown, grade=grade, course=course)
