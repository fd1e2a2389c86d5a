"""A kata's runs, in words: what they add up to, and for each what changed and what failed."""

import difflib
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from workbook.course.catalogue import is_untouched
from workbook.course.kata import Kata
from workbook.learner.history import Run
from workbook.learner.review import longest_without_green
from workbook.learner.steps import Step, count, count_events
from workbook.run.source import Source
from workbook.text.blocks import DIFF_STYLES, VERDICT_STYLES, Block, Lines
from workbook.text.calls import Call, Line, Offer
from workbook.text.failures import Message, as_words, counted
from workbook.text.headlines import LABELS, LABELS_BY_REASON, SMALL_GREEN, Headline
from workbook.text.lights import LEGEND, light
from workbook.text.pieces import Either, Heading, Piece, flattened
from workbook.text.steps import about_tests_after, duration, steps_block

NO_RUNS = "Kata {} has no runs yet. Each {} adds one."
NO_CHANGE = "No change to the code."
FROM_THE_SOLUTION = Either(
    terminal=["These E lines are from our solution, and not from your code."],
    page=["This message is from our solution, and not from your code."],
)
STEPPING = "Enter next  b back  q quit"
MOST_LIGHTS = 30
LATEST_RUNS = 30
STYLES = {**VERDICT_STYLES, **DIFF_STYLES, "^Run .*": "reverse", "^End of step .*": "bold"}

Texts = dict[str, str]  # the text of each file, by its name


class FileChange(NamedTuple):
    name: str
    before: list[str]
    after: list[str]


class Lights(NamedTuple):
    runs: Sequence[Run]

    def lines(self) -> list[str]:
        lights = " ".join(light(run) for run in self.runs[-MOST_LIGHTS:])
        if len(self.runs) > MOST_LIGHTS:
            lights = f"... {lights}"
        return [lights, f"({LEGEND})"]


@dataclass(frozen=True)
class KataReview:
    kata: Kata
    runs: Sequence[Run]
    steps: Sequence[Step]
    starters: Sequence[Source]
    remarks: Sequence[str]  # on the history itself

    def latest_blocks(self) -> list[Block]:
        """The summary, and then the latest runs one by one."""
        lines: list[Line] = []
        first_shown = max(0, len(self.runs) - LATEST_RUNS)
        for index in range(first_shown, len(self.runs)):
            lines += ["", *self.run_lines(index)]
        return [*self.summary(), Lines(lines, STYLES)]

    def summary(self) -> list[Block]:
        kata = self.kata
        if not self.runs:
            no_runs = Either(
                terminal=[NO_RUNS.format(kata.number, "save under ptw or kata")],
                page=[NO_RUNS.format(kata.number, "save")],
            )
            return [Lines([no_runs, *self.remarks])]
        title = f"Kata {kata.number}: {kata.title}, in {counted(len(self.runs), 'run')}"
        test_first = count(self.steps, "test first")
        on_ours = count_events(self.steps, "code_passed_ours")
        closing: list[Line] = [
            "",
            f"Cycles: {test_first} test first, {on_ours} on our tests",
            f"Longest time without green: {duration(longest_without_green(self.runs))}",
            *about_tests_after(self.steps),
            *self.remarks,
            Offer("Your steps in all the katas:", Call("review", options={"all": True})),
        ]
        opening = Lines([Heading(title), Lights(self.runs), ""])
        return [opening, steps_block(self.steps), Lines(closing)]

    def run_lines(self, index: int) -> list[Line]:
        run = self.runs[index]
        changes = _diff_lines(self.changes(index))
        if not changes:
            changes = [NO_CHANGE]
        return [
            f"Run {index + 1} of {len(self.runs)}, {time_of(run)}",
            *changes,
            *flattened([headline_of_a_run(run), *message_of_a_run(run)]),
            *self.ends_of_steps.get(index, []),
        ]

    def changes(self, index: int) -> list[FileChange]:
        """One run, compared with the run before it. The first is compared with the starters."""
        run = self.runs[index]
        if index == 0:
            before = {starter.path.name: _as_given(starter, run) for starter in self.starters}
        else:
            before = _texts(self.runs[index - 1])
        after = _texts(run)
        changes = []
        for name in after | before:
            old_lines = before.get(name, "").splitlines()
            new_lines = after.get(name, "").splitlines()
            if old_lines != new_lines:
                changes.append(FileChange(name, old_lines, new_lines))
        return changes

    @cached_property
    def ends_of_steps(self) -> dict[int, list[str]]:
        """By the index of the run."""
        ends: dict[int, list[str]] = {}
        for number, step in enumerate(self.steps, start=1):
            ends.setdefault(step.last_run - 1, []).append(f"End of step {number}: {step.name}")
        return ends


def time_of(run: Run) -> str:
    return time.strftime("%a %H:%M:%S", time.localtime(run.at))


def headline_of_a_run(run: Run) -> Headline:
    """A run does not store its reason, so the label is worked out from what it does store."""
    if run.outer_red:
        return Headline(SMALL_GREEN, ".", f"Still red: {as_words(run.test)}")
    if run.own_green and run.test:
        return Headline(LABELS_BY_REASON["old_behaviour_holds"])
    if run.own_green:
        return Headline(LABELS_BY_REASON["own_tests_pass"])
    label = LABELS[run.verdict]
    if run.has_a_wrong_test:
        label = LABELS_BY_REASON["rejects_the_solution"]
    if run.verdict == "amber" and not run.message:
        label = LABELS_BY_REASON["no_red"]
    return Headline(label, ":", as_words(run.test)) if run.test else Headline(label)


def message_of_a_run(run: Run) -> list[Piece]:
    if run.own_green:
        return []
    message = Message(run.message, "E   ")
    if run.findings and run.findings.shows_the_solution:
        return [FROM_THE_SOLUTION, message]
    return [message]


def _as_given(starter: Source, first_run: Run) -> str:
    """The starter's text. An earlier release may have worded it otherwise."""
    text = first_run.text(starter.path.name)
    if is_untouched(Source(starter.path, text), starter):
        return text
    return starter.text or ""


def _texts(run: Run) -> Texts:
    return {name: run.text(name) for name in run.files}


def _diff_lines(changes: Sequence[FileChange]) -> list[str]:
    """Each piece of the diff is headed by its file's name, in place of line numbers."""
    lines = []
    for name, before, after in changes:
        diff = list(difflib.unified_diff(before, after, n=2, lineterm=""))
        for line in diff[2:]:  # the first two lines are the diff's own heading
            lines.append(f"@ {name}" if line.startswith("@@") else line)
    return lines
