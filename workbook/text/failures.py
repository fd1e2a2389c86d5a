"""A failure in words, so that pytest, `kata` and the page say the same thing."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from workbook.run.results import CodeLine, Failure, Outcome
from workbook.text import causes
from workbook.text.calls import as_text
from workbook.text.panes import Need, Part
from workbook.text.shell import relative


class Quote(NamedTuple):
    """The line of code in which an error arose."""

    path: Path
    line: int
    code: str


class Message(NamedTuple):
    """What a failure says. If it quotes a line of code, that comes last."""

    said: Sequence[str]
    margin: str  # what a terminal puts in front of each line
    quote: Quote | None = None

    @classmethod
    def of(cls, failure: Failure, margin: str = "") -> "Message":
        if failure.line and failure.message:
            *said, last = failure.message
            opening = causes.QUOTED.format(failure.path.name, failure.line)
            if last.startswith(opening):
                quote = Quote(failure.path, failure.line, last.removeprefix(opening))
                return cls(said, margin, quote)
        return cls(failure.message, margin)

    def lines(self) -> list[str]:
        lines = list(self.said)
        if self.quote:
            path, line, code = self.quote
            lines.append(causes.QUOTED.format(path.name, line) + code)
        return [f"{self.margin}{line}" for line in lines]


class Failed(NamedTuple):
    """A whole failure, as a piece of an answer."""

    outcome: Outcome
    with_listing: bool = True

    def lines(self) -> list[str]:
        return failure_lines(self.outcome, with_listing=self.with_listing)


def failure_lines(outcome: Outcome, *, with_listing: bool = True) -> list[str]:
    """The test, what went wrong and where, and then the details."""
    lines: list[str] = []
    for part in failure_parts(outcome, with_listing=with_listing):
        lines += [as_text(line) for line in part.lines]
    return lines + detail_lines(outcome)


def failure_parts(outcome: Outcome, *, with_listing: bool = True) -> list[Part]:
    """The failure without its details, in parts that a small pane can choose from."""
    failure = outcome.failure
    if failure is None:
        return []
    listing = failure.listing if with_listing else ()
    marked = _marked_line(listing)
    rows = [_row(line) for line in listing]
    # When the error arose in the source, the E lines quote that line, which is the one to read.
    arose_in_the_test = failure.path == outcome.file.path
    shows_the_place = with_listing or not arose_in_the_test
    return [
        Part(rows[:marked], Need.CONTEXT, when_moved=rows),
        Part(rows[marked:], Need.VITAL if arose_in_the_test else Need.HELPFUL, when_moved=()),
        Part([Message.of(failure, "E       ")]),
        Part([failure.guess.sentence] if failure.guess else []),
        Part([_place(failure)] if shows_the_place else [], Need.CONTEXT),
    ]


def detail_lines(outcome: Outcome) -> list[str]:
    """What the course's subject adds to a failure, and what the test printed."""
    if outcome.failure is None:
        return []
    lines = []
    details = outcome.details.lines() if outcome.details else []
    if details:
        lines += ["", *details]
    if outcome.failure.printed:
        lines += ["", "printed:"]
        lines += [f"  {line}" for line in outcome.failure.printed]
    return lines


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}" if number == 1 else f"{number} {thing}s"


def as_words(test: str) -> str:
    """A test's name as a phrase: "test_one_frame[16]" gives "one frame [16]"."""
    name, bracket, parameters = test.partition("[")
    function = name.rpartition("::")[2]
    words = function.removeprefix("test_").replace("_", " ")
    return f"{words} {bracket}{parameters}".strip()


def which_test(outcome: Outcome) -> str:
    return f"Failed: {as_words(outcome.test)}"


def more_failures_line(failures: int) -> str:
    return f"Behind this one: {counted(failures, 'more failure')} (-v shows all)."


def _row(line: CodeLine) -> str:
    if line.number is None:
        return line.text
    return f">   {line.text}" if line.failed else f"    {line.text}"


def _marked_line(listing: Sequence[CodeLine]) -> int:
    for index, line in enumerate(listing):
        if line.failed:
            return index
    return 0


def _place(failure: Failure) -> str:
    if failure.line:
        return f"{relative(failure.path)}:{failure.line}"
    return relative(failure.path)
