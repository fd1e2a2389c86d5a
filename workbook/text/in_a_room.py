"""The line or two by which a learner can always see that they are in a room."""

from typing import NamedTuple

from workbook.course.kata import Kata
from workbook.run.source import printable
from workbook.text.calls import Call, Line, Offer

IN_A_ROOM = "In a room"
HAND_IS_UP = "Your hand is up."
NOT_ANSWERING = "The room does not answer."
OLDEST_ARE_DROPPED = "Older ones are dropped."
REMOVED = "Your facilitator removed you from the room. Nothing is sent."
INVITED = "Your facilitator invites you to kata {}. To go:"
MOST_NAME_CHARACTERS = 20


class Standing(NamedTuple):
    """Where a learner stands with the room that they have joined."""

    name: str
    hand: bool
    runs_waiting: int
    is_late: bool  # the room has taken nothing for a while
    is_full: bool  # the outbox
    trouble: str
    passed_over: int
    is_removed: bool
    invited_to: Kata | None


def room_lines(standing: Standing | None) -> list[Line]:
    if standing is None:
        return []
    if standing.is_removed:
        return [REMOVED]
    return [" ".join([_who(standing.name), *_remarks(standing)]), *invitation(standing)]


def has_news(standing: Standing | None) -> bool:
    """Whether there is more to say than that they are in a room."""
    if standing is None:
        return False
    return bool(standing.is_removed or _remarks(standing) or invitation(standing))


def _remarks(standing: Standing) -> list[str]:
    sentences = []
    if standing.hand:
        sentences.append(HAND_IS_UP)
    if standing.is_late and standing.runs_waiting:
        sentences.append(runs_wait(standing.runs_waiting))
    elif standing.is_late:
        sentences.append(NOT_ANSWERING)
    if standing.is_full:
        sentences.append(OLDEST_ARE_DROPPED)
    return sentences


def invitation(standing: Standing) -> list[Line]:
    if standing.invited_to is None:
        return []
    number = standing.invited_to.number
    return [Offer(INVITED.format(number), Call.of("start", number))]


def runs_wait(count: int) -> str:
    return "1 run waits for the room." if count == 1 else f"{count} runs wait for the room."


def _who(name: str) -> str:
    if len(name) > MOST_NAME_CHARACTERS:
        return f"{IN_A_ROOM} as {printable(name[:MOST_NAME_CHARACTERS])}..."
    return f"{IN_A_ROOM} as {printable(name)}." if name else f"{IN_A_ROOM}."
