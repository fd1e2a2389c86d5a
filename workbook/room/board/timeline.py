"""Places a pair's lights on the axis of time that all rows share.

The axis is a line of slots, each as wide as a light. Runs that come more quickly than that push
the earlier ones to the left, until a gap takes them up.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from workbook.room.rows import Light, View

SLOT_SECONDS = 30
SLOTS = 50  # 25 minutes, which is what a screen 1920 pixels wide has room for
# Rather than go further than this from its time, a light is stacked under the next of its kind.
MOST_SLOTS_ASTRAY = 4
IDLE_SLOTS = 40  # after that long with no run in the room, the axis stops, or it would be empty


@dataclass
class Mark:
    """A light, or the sign before the first light of a kata."""

    slot: int
    light: Light
    runs: int  # how many it stands for, of which `light` is the last. A sign stands for none


def slot_of(time: float) -> int:
    return int(time // SLOT_SECONDS)


def end_of_the_axis(view: View) -> int:
    now = slot_of(view.now)
    latest = max((slot_of(row.lights[-1].at) for row in view.rows if row.lights), default=now)
    return latest if now - latest > IDLE_SLOTS else now


def placed(lights: Sequence[Light]) -> list[Mark]:
    """Oldest first, each in a slot of its own."""
    if not lights:
        return []
    last = lights[-1]
    marks = [Mark(slot_of(last.at), last, runs=1)]
    for light in reversed(lights[:-1]):
        if light.kata != marks[-1].light.kata:
            marks.append(_sign_before(marks[-1]))
        following = marks[-1]
        slot = min(slot_of(light.at), following.slot - 1)
        if marks[0].slot - slot >= SLOTS:
            return marks[::-1]
        is_alike = following.runs > 0 and following.light.letter == light.letter
        if is_alike and slot_of(light.at) - slot > MOST_SLOTS_ASTRAY:
            following.runs += 1
        else:
            marks.append(Mark(slot, light, runs=1))
    if lights[0].number == 1:
        marks.append(_sign_before(marks[-1]))
    return marks[::-1]


def _sign_before(mark: Mark) -> Mark:
    return Mark(mark.slot - 1, mark.light, runs=0)
