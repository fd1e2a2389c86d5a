"""What a loop did in each frame of a test, and the lines that show it below a failure."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby, zip_longest
from typing import NamedTuple

from workbook.run.results import Outcome

MOST_LINES = 5
NO_FRAME = "no frame"

Calls = tuple[tuple[str, int], ...]


@dataclass(frozen=True)
class Row:
    """One frame. Repeated calls are counted: (("poll", 1), ("update", 3), ("draw", 1))."""

    elapsed_ms: float | None  # None in frame 0, and where the test has no timer
    calls: Calls

    def calls_of(self, name: str) -> list[tuple[str, int]]:
        """The calls of that method, with whatever arguments."""
        return [(call, times) for call, times in self.calls if call.startswith(name)]


class Expectation(NamedTuple):
    """What a test asked of each frame. It may be about only one kind of call."""

    frames: tuple[Calls, ...]
    first_difference: int | None


class FrameGroup(NamedTuple):
    """A frame, or neighbours that look alike. The calls are None if there was no such frame."""

    numbers: str
    elapsed: str
    expected: Calls | None
    happened: Calls | None
    is_the_first_difference: bool


class Picture(NamedTuple):
    """The frames that are worth showing."""

    groups: Sequence[FrameGroup]
    expected_label: str  # empty if nothing says what was expected
    happened_label: str
    has_earlier_frames: bool = False
    has_later_frames: bool = False


@dataclass(frozen=True)
class Timeline:
    """The details of an outcome."""

    rows: tuple[Row, ...]
    wrong_frame: int | None = None  # the first in which the test expected something else
    expectation: Expectation | None = None

    def lines(self) -> list[str]:
        if all(row.elapsed_ms is None for row in self.rows):
            return []  # where no time passes, the frames explain nothing
        groups = self._groups_of_frames()
        first = self._first_to_show(groups)
        shown = groups[first : first + MOST_LINES]
        frames_left = sum(len(group) for group in groups[first + MOST_LINES :])

        lines = [f"{'frame':>7}  {'elapsed':>10}  calls"]
        if first > 0:
            lines.append(f"{'...':>7}")
        lines += [self._line(group) for group in shown]
        if frames_left:
            lines.append(f"{'...':>7}  and {frames_left} more")
        return lines

    def picture(self) -> Picture | None:
        if self.expectation is None and not self.lines():
            return None
        expected, difference = self.expectation or Expectation((), None)
        pairs = list(zip_longest(expected, [row.calls for row in self.rows]))

        def appearance(number: int) -> object:
            if len(pairs) <= MOST_LINES or number in (0, difference):
                return number
            return pairs[number]

        groups = []
        for _, alike in groupby(range(len(pairs)), key=appearance):
            numbers = list(alike)
            first = numbers[0]
            elapsed = elapsed_text(self.rows[first : numbers[-1] + 1])
            groups.append(FrameGroup(span(numbers), elapsed, *pairs[first], first == difference))
        picture = Picture(groups, "Expected" if self.expectation else "", "Happened")
        return around_the_difference(picture, most=MOST_LINES, most_before=MOST_LINES - 1)

    def _groups_of_frames(self) -> list[list[int]]:
        """In a long timeline, repeated frames share a line, except frame 0 or the wrong one."""

        def appearance(number: int) -> object:
            if len(self.rows) <= MOST_LINES or number in (0, self.wrong_frame):
                return number
            return self.rows[number].calls

        return [list(group) for _, group in groupby(range(len(self.rows)), key=appearance)]

    def _first_to_show(self, groups: list[list[int]]) -> int:
        """The earliest group to begin with that keeps the wrong frame in view."""
        for index, group in enumerate(groups):
            if self.wrong_frame in group:
                return max(0, index - MOST_LINES + 1)
        return 0

    def _line(self, frames: list[int]) -> str:
        rows = [self.rows[number] for number in frames]
        line = f"{span(frames):>7}  {elapsed_text(rows):>10}  {calls_text(rows[0].calls)}"
        if self.wrong_frame in frames:
            line += "  <- differs"
        return line


def around_the_difference(picture: Picture, *, most: int, most_before: int) -> Picture:
    first = 0
    for index, group in enumerate(picture.groups):
        if group.is_the_first_difference:
            first = max(0, index - most_before)
    return picture._replace(
        groups=picture.groups[first : first + most],
        has_earlier_frames=first > 0,
        has_later_frames=first + most < len(picture.groups),
    )


def rows_of(outcome: Outcome) -> tuple[Row, ...]:
    if isinstance(outcome.details, Timeline):
        return outcome.details.rows
    return ()


def calls_text(calls: Iterable[tuple[str, int]]) -> str:
    return ", ".join(call if times == 1 else f"{call} x{times}" for call, times in calls)


def elapsed_text(rows: Iterable[Row]) -> str:
    times_ms = [_rounded(row.elapsed_ms) for row in rows if row.elapsed_ms is not None]
    if not times_ms:
        return "-"
    return f"{span(times_ms)} ms"


def span(numbers: Sequence[float]) -> str:
    """The range of the numbers, as in 3..49."""
    lowest = f"{min(numbers):.10g}"
    highest = f"{max(numbers):.10g}"
    return lowest if lowest == highest else f"{lowest}..{highest}"


def _rounded(time_ms: float) -> float:
    """Keep a time that a test wrote out, such as 16.666666. Round one such as 1000/60."""
    if time_ms == round(time_ms, 6):
        return time_ms
    return round(time_ms, 2)
