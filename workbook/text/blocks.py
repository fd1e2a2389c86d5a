"""The three kinds of block that an answer is made of. Each front end lays them out."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from workbook.text.calls import Line
from workbook.text.pieces import Piece, flattened

# From a regular expression to the style of what it matches in a line. They are rich's styles, for
# a terminal. Colour only repeats what the words say.
Styles = Mapping[str, str]
VERDICT_STYLES = {
    "^(GREEN|SMALL GREEN|YOUR TESTS PASS|OLD BEHAVIOUR HOLDS).*": "bold green",
    "^RED.*": "bold red",
    "^(DID NOT RUN|NO RED YET|CHECK YOUR TEST|PARTLY RUN).*": "bold yellow",
    "^(Perhaps|  HIDING).*": "yellow",
    "^E   .*": "red",
    "^>   .*": "bold",
    "^  caught.*": "green",
}
DIFF_STYLES = {r"^\+.*": "green", "^-.*": "red", "^@.*": "cyan"}


@dataclass(frozen=True)
class Lines:
    """Plain text. Whatever a learner wrote goes here, and is never read as markup."""

    pieces: Sequence[Piece]
    styles: Styles = field(default_factory=VERDICT_STYLES.copy)

    @property
    def lines(self) -> list[Line]:
        return flattened(self.pieces)


@dataclass(frozen=True)
class Markdown:
    """One of the course's own texts."""

    text: str
    path: Path  # of the file that it comes from, where its links start


@dataclass(frozen=True)
class Column:
    heading: str
    is_numeric: bool = False


@dataclass(frozen=True)
class TableRow:
    cells: Sequence[str]
    style: str = ""  # rich's
    is_a_total: bool = False


@dataclass(frozen=True)
class Table:
    columns: Sequence[Column]
    rows: Sequence[TableRow]


Block = Lines | Markdown | Table


def styled_pieces(line: str, styles: Styles) -> list[tuple[str, str]]:
    """The line in pieces, each with its style. The first expression that matches decides."""
    for pattern, style in styles.items():
        found = re.search(pattern, line)
        if found:
            return [(line[: found.start()], ""), (found[0], style), (line[found.end() :], "")]
    return [(line, "")]
