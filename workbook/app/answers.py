"""What comes out of a command. Any front end can show an answer from its blocks alone.

A subclass adds the facts behind the blocks, for a front end that has more to do with them.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from workbook.text.blocks import Block
from workbook.text.calls import Call

# A note says in a few lines what was done, or why not.
Title = Literal["Note", "Hint", "Trace", "Play", "Grade", "Mutate", "Compare", "Review"]


@dataclass(frozen=True)
class Answer:
    blocks: Sequence[Block]
    succeeded: bool = True  # if not, `kata` exits with 1
    json: object = None  # for --json
    title: Title = "Note"  # for a front end that shows answers under a heading


@dataclass(frozen=True)
class Question:
    """Nothing has been done yet. The front end asks, and on a yes it makes that call."""

    sentence: str
    if_yes: Call
