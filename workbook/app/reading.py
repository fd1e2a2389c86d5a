"""The commands that show the course's own texts: brief, hint and diff."""

import contextlib
from dataclasses import dataclass
from typing import Annotated

from workbook.app import checking
from workbook.app.answers import Answer, Question
from workbook.app.app import App
from workbook.app.requests import Option, Request
from workbook.judge.own_modules import own_modules
from workbook.run.source import Source
from workbook.text import comparisons, notices
from workbook.text.blocks import Block, Lines, Markdown
from workbook.text.calls import Call
from workbook.text.pieces import Button, Either, Piece

NEXT_HINT = "Next hint"
YES = Option("Do not ask first.", short="-y", button="Show the solution")


@dataclass(frozen=True)
class Diff(Request):
    yes: Annotated[bool, YES] = False


@dataclass(frozen=True, kw_only=True)
class Compared(Answer):
    # The same blocks with the diff last, which leaves it in view in a terminal that scrolls.
    diff_last: list[Block]


def brief(app: App, request: Request) -> Answer:
    text = request.kata.brief
    if request.test_first:
        text = notices.TEST_FIRST_BRIEF + text
    return Answer([Markdown(text, request.kata.folder / "README.md")])


def hint(app: App, request: Request) -> Answer:
    kata = request.kata
    hints_seen = app.store.progress.hints_seen
    already_seen = max(hints_seen.get(kata.name, 0), 0)
    count = min(already_seen + 1, len(kata.hints))
    with contextlib.suppress(OSError):  # a read-only workbook still gives its first hint
        app.store.update(hints_seen={**hints_seen, kata.name: count})
    hints = Markdown(notices.hints(kata, count), kata.folder / "hints.md")
    closing: Piece = notices.after_the_hints(kata, count)
    if count < len(kata.hints):
        closing = Either(terminal=[closing], page=[Button(NEXT_HINT, Call.of("hint", kata.number))])
    return Answer([hints, Lines(["", closing])], title="Hint")


def diff(app: App, request: Diff) -> Compared | Question:
    kata = request.kata
    solved = checking.verdicts(app, [kata])[kata] == "green"
    if not solved and not request.yes:
        sentence = notices.ASK_TO_SPOIL.format(kata.number)
        return Question(sentence, Call.of("diff", kata.number, yes=True))

    opening: list[Block] = []
    if kata.solution_has_a_bug:
        opening.append(comparisons.keeps_a_bug(app.judge.later_katas_passed(kata)))
    diffs: list[Block] = []
    for solution in kata.answers:
        theirs = Source.read(kata.folder / solution.path.name)
        diffs.append(comparisons.diff(kata, theirs, solution))
    compared = [kata.folder / solution.path.name for solution in kata.answers]
    modules = [path for path in own_modules(kata) if path not in compared]
    if modules:
        diffs.append(comparisons.not_compared(kata, modules))
    notes: list[Block] = []
    if solved:
        notes.append(Markdown(kata.notes, kata.solution_folder / "README.md"))
    return Compared(opening + diffs + notes, title="Compare", diff_last=opening + notes + diffs)
