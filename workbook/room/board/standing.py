"""How a pair is doing at one moment, and who needs the facilitator most."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from workbook.learner.review import BREAK_SECONDS
from workbook.room.rows import Latest, Row
from workbook.text.lights import STUCK_SECONDS

QUIET_SECONDS = 5 * 60  # a brief is read in two minutes, and a test is written in a few more

State = Literal["stuck", "quiet", "not-begun", "working", "green", "done", "away", "left"]
ABSENT: tuple[State, ...] = ("away", "left")
# Among those with no long red. The other states change with every cycle, so they share a place.
PLACES: dict[State, int] = {"quiet": -2, "not-begun": -1, "away": 1, "left": 2}


class Standing(NamedTuple):
    """It changes only when what a row shows does."""

    state: State
    words: str
    minutes_without_green: int = 0
    hand: str = ""  # for how long it has been up, in words


def standing_of(row: Row, now: float) -> Standing:
    if row.has_left:
        return Standing("left", "Left")
    state, words = _state_of(row, now)
    minutes = int(seconds_without_green(row, now) // 60)
    return Standing(state, words, minutes, _hand_of(row, now))


def seconds_without_green(row: Row, now: float) -> float:
    """As in a review, a break is not counted."""
    latest = row.latest
    if latest is None or latest.is_green or row.has_left:
        return 0
    silence = _silence(latest, now)
    if silence > BREAK_SECONDS:
        return 0
    return latest.seconds_without_green + silence


def most_in_need_first(rows: Iterable[Row], now: float) -> list[Row]:
    def place(row: Row) -> tuple[float, float, int, str]:
        standing = standing_of(row, now)
        hand_since = float("inf")
        if standing.hand and row.hand_since is not None:
            hand_since = row.hand_since
        # A red of under a minute is a step of the cycle. If it counted, rows would never rest.
        red = seconds_without_green(row, now) if standing.minutes_without_green else 0
        return hand_since, -red, PLACES.get(standing.state, 0), row.name.casefold()

    return sorted(rows, key=place)


def roughly(seconds: float) -> str:
    minutes = int(seconds // 60)
    if minutes < 2 * 60:
        return f"{minutes} min"
    if minutes < 48 * 60:
        return f"{minutes // 60} h"
    return f"{minutes // (24 * 60)} days"


def _state_of(row: Row, now: float) -> tuple[State, str]:
    latest = row.latest
    if latest is None:
        return "not-begun", "Not begun"
    silence = _silence(latest, now)
    if latest.is_green and latest.kata in row.done:
        if silence >= QUIET_SECONDS:
            return "done", f"Done, {roughly(silence)} ago"
        return "done", "Done"
    if silence > BREAK_SECONDS:
        return "away", f"Away for {roughly(silence)}"
    if silence >= QUIET_SECONDS:
        return "quiet", f"Quiet for {roughly(silence)}"
    if latest.is_green:
        return "green", "Green"
    has_tried_again = latest.seconds_without_green > 0
    if has_tried_again and seconds_without_green(row, now) >= STUCK_SECONDS:
        return "stuck", "Stuck"
    return "working", "Working"


def _hand_of(row: Row, now: float) -> str:
    if row.hand_since is None:
        return ""
    seconds = now - row.hand_since
    return "Hand up" if seconds < 60 else f"Hand up {roughly(seconds)}"


def _silence(latest: Latest, now: float) -> float:
    return max(0, now - latest.at)
