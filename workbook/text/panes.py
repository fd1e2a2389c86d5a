"""Fits what matters most into a small pane, and moves the rest to where one scrolls to see it."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from workbook.text.calls import Line, Spelling, as_text
from workbook.text.pieces import Piece, flattened


@dataclass(frozen=True)
class Pane:
    width: int
    height: int

    def holds(self, lines: Sequence[str]) -> bool:
        return len(self.rows(lines)) <= self.height

    def rows(self, lines: Sequence[str]) -> list[str]:
        """The lines as the pane shows them: wrapped between words, so that a path stays whole."""
        wrapper = textwrap.TextWrapper(max(1, self.width), break_on_hyphens=False)
        rows = []
        for line in lines:
            wrapped = wrapper.wrap(line)
            rows += wrapped if wrapped else [""]
        return rows


class Need(IntEnum):
    """How much the learner needs a part. The highest number is the first to leave the pane."""

    VITAL = 0
    USEFUL = 1
    HELPFUL = 2
    CONTEXT = 3


@dataclass(frozen=True)
class Part:
    """Some lines that stay in the pane together, or leave it together."""

    pieces: Sequence[Piece]
    need: Need = Need.VITAL
    when_moved: Sequence[str] | None = None  # what to show outside the pane, if not the same lines

    @property
    def lines(self) -> list[Line]:
        return flattened(self.pieces)


def fitted(
    parts: Sequence[Part], pane: Pane | None, spell: Spelling
) -> tuple[list[str], list[str]]:
    """The lines that stay in the pane, and those that are moved out. Both keep their order."""
    for least_needed in (Need.CONTEXT, Need.HELPFUL, Need.USEFUL):
        kept, moved = _split(parts, least_needed, spell)
        if pane is None or pane.holds(kept):
            return kept, moved
    return _split(parts, Need.VITAL, spell)


def _split(
    parts: Sequence[Part], least_needed: Need, spell: Spelling
) -> tuple[list[str], list[str]]:
    kept: list[str] = []
    moved: list[str] = []
    for part in parts:
        lines = [as_text(line, spell) for line in part.lines]
        if part.need <= least_needed:
            kept += lines
        elif part.when_moved is None:
            moved += lines
        else:
            moved += part.when_moved
    return kept, moved
