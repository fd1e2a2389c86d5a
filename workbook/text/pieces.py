"""Pieces of an answer that have a role. A terminal prints their lines, and the page lays them out.

They are named tuples because every run of pytest defines them, and a dataclass takes longer.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, Protocol

from workbook.text.calls import Backup, Call, Line, Offer
from workbook.text.shell import relative


class HasLines(Protocol):
    def lines(self) -> Sequence[Line]:
        """What a terminal shows."""


Piece = Line | HasLines


class Heading(NamedTuple):
    text: str

    def lines(self) -> list[str]:
        return [self.text]


class Mention(NamedTuple):
    """A sentence around a name. If that stands for a file, the page can open it."""

    before: str
    name: str
    after: str = ""
    path: Path | None = None
    line: int | None = None

    def lines(self) -> list[str]:
        return [f"{self.before}{self.name}{self.after}"]


class Items(NamedTuple):
    """What belongs to the sentence above."""

    pieces: Sequence[Piece]

    def lines(self) -> list[Line]:
        return [indented(line) for line in flattened(self.pieces)]


class Either(NamedTuple):
    """For words that are about the layout or the controls, and so differ in the page."""

    terminal: Sequence[Piece]
    page: Sequence[Piece]

    def lines(self) -> list[Line]:
        return flattened(self.terminal)


class Button(NamedTuple):
    """A call that only the page offers."""

    label: str
    call: Call

    def lines(self) -> list[str]:
        return []


def about_a_file(sentence: str, path: Path) -> Mention:
    """The sentence has {path} where it names the file."""
    before, _, after = sentence.partition("{path}")
    return Mention(before, relative(path), after, path)


def flattened(pieces: Iterable[Piece]) -> list[Line]:
    lines: list[Line] = []
    for piece in pieces:
        if isinstance(piece, str | Offer | Backup):
            lines.append(piece)
        else:
            lines += piece.lines()
    return lines


def indented(line: Line) -> Line:
    if isinstance(line, Offer):
        return replace(line, words=f"  {line.words}")
    return f"  {line}"
