"""`kata review --all`: the learner's steps over all the katas, on one screen."""

import statistics
from collections.abc import Mapping, Sequence

from workbook.course.kata import Kata
from workbook.learner.events import Name
from workbook.learner.habits import Habit
from workbook.learner.steps import Step, count, cycle_lengths
from workbook.text.blocks import Block, Column, Lines, Markdown, Table, TableRow
from workbook.text.failures import counted
from workbook.text.pieces import Heading
from workbook.text.steps import NO_STEPS, about_tests_after, duration

HEADINGS: dict[Name, str] = {
    "test first": "Test first",
    "our test": "Our test",
    "test after": "Test after",
    "test corrected": "Corrected",
    "refactoring": "Refactoring",
}
HABITS: dict[Habit, str] = {
    "save_often": "save after each small change, first the test and then the code. "
    "You see each result, and the review can follow you.",
    "write_a_test": "before you change the code, write one small test of your own, "
    "and watch it fail.",
    "see_it_fail": "you already write tests, so write the next one just before its code. "
    "Seeing it fail shows that it can catch the bug.",
    "smaller_steps": "when a red lasts some minutes, go back to green, and choose a smaller test.",
    "predict": "work out the expected value on paper, and say how the test will fail "
    "before you run it.",
    "refactor": "at each green, look for one name or one repetition to tidy, and save again.",
    "take_it_home": "start the next change to your own code with one small failing test.",
}
NOT_KNOWN = "Not known: {}. The review of each kata says why."
LATEST_CYCLES = 10


def overview(steps_by_kata: Mapping[Kata, Sequence[Step]], habit: Habit) -> list[Block]:
    all_steps = [step for steps in steps_by_kata.values() for step in steps]
    if not all_steps:
        return [Lines([NO_STEPS])]
    rows = [TableRow(_cells(str(kata.number), steps)) for kata, steps in steps_by_kata.items()]
    rows.append(TableRow(_cells("All", all_steps), "bold", is_a_total=True))
    headings = ["Kata", *HEADINGS.values(), "Longest cycle"]
    table = Table([Column(heading, is_numeric=True) for heading in headings], rows)

    paragraphs = [*_about_the_cycles(cycle_lengths(all_steps)), *about_tests_after(all_steps)]
    not_known = count(all_steps, "not known")
    if not_known:
        paragraphs.append(NOT_KNOWN.format(counted(not_known, "step")))
    paragraphs.append(f"**One habit to try next:** {HABITS[habit]}")
    readme = next(iter(steps_by_kata)).root / "README.md"
    return [
        Lines([Heading("Your steps in each kata")]),
        table,
        Lines([""]),
        Markdown("\n\n".join(paragraphs), readme),  # so that it wraps to any width
    ]


def _cells(label: str, steps: Sequence[Step]) -> list[str]:
    counts = [str(count(steps, name) or "-") for name in HEADINGS]
    lengths = cycle_lengths(steps)
    return [label, *counts, duration(max(lengths)) if lengths else "-"]


def _about_the_cycles(lengths: Sequence[float]) -> list[str]:
    if not lengths:
        return []
    typical = duration(statistics.median(lengths))
    latest = ", ".join(duration(seconds) for seconds in lengths[-LATEST_CYCLES:])
    return [
        "A cycle ends when your code makes a red test pass. "
        f"A typical one took {typical}. The latest took {latest}."
    ]
