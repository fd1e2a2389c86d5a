"""What the room knows at one moment, for the board to show. Times are by the room's clock."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Light:
    kata: str
    number: int  # of the run in that kata, from 1, as in its review
    at: float
    letter: str


@dataclass(frozen=True)
class Latest:
    """The last run of the kata that the pair is on."""

    kata: str
    at: float
    is_green: bool
    seconds_without_green: float  # up to this run
    test: str
    message: Sequence[str]  # its first lines, cut short
    has_given_code: bool = False  # they have not changed the code that they began with
    is_own_test: bool = False  # the test that failed is theirs, and not one of the course's


@dataclass(frozen=True)
class Row:
    id: int
    name: str  # no other row has it
    joined_at: float
    latest: Latest | None = None
    lights: Sequence[Light] = ()  # the latest of all katas, oldest first
    done: frozenset[str] = frozenset()  # the katas that they have finished
    test_first_cycles: int | None = 0  # in all katas. None if they could not be counted
    hand_since: float | None = None
    has_left: bool = False
    version: int = 0  # the room's version when this row last changed


@dataclass(frozen=True)
class View:
    rows: Sequence[Row]
    now: float
    version: int  # it grows with every change, also from one start of the room to the next
    learners_address: str
    is_closed: bool = False
    invited_to: str = ""  # a kata's name
    trouble: str = ""  # a sentence for the facilitator, such as that the disk is full
