"""The watcher's keys that have a use only in a room."""

from workbook.course.kata import Kata
from workbook.sending.membership import joined_room
from workbook.text.blocks import TableRow
from workbook.text.calls import Call
from workbook.text.in_a_room import Standing

HAND = "u"
ACCEPT = "j"
DISMISS = "i"


def footer(standing: Standing | None) -> list[str]:
    if standing is None or standing.is_removed:
        return []
    offered = [f"{HAND} hand down" if standing.hand else f"{HAND} hand up"]
    if standing.invited_to:
        offered.append(f"{DISMISS} ignore")
    return offered


def rows(standing: Standing | None) -> list[TableRow]:
    """For the list of every key."""
    if standing is None or standing.is_removed:
        return []
    return [
        TableRow([HAND, "hand", "Put your hand up for the facilitator, or down."]),
        TableRow([ACCEPT, "", "Jump to the kata that you are invited to."]),
        TableRow([DISMISS, "join --dismiss", "Ignore that invitation."]),
    ]


def calls_by_key(standing: Standing | None) -> dict[str, Call]:
    if standing is None or standing.invited_to is None:
        return {}
    return {ACCEPT: Call("start", standing.invited_to.name)}


def as_a_key(call: Call) -> str:
    """An invitation is the only call that a room offers."""
    return f"press {ACCEPT}"


def tell_the_room(key: str, kata: Kata, standing: Standing | None) -> bool:
    """Move the hand, or dismiss the invitation. Returns whether the key was for that."""
    membership = joined_room(kata.root)
    if membership is None or standing is None or standing.is_removed:
        return False
    from workbook.sending.standing import dismiss_the_invitation, set_the_hand

    if key == HAND:
        set_the_hand(membership, is_up=not standing.hand)
        return True
    if key == DISMISS and standing.invited_to:
        dismiss_the_invitation(membership)
        return True
    return False
