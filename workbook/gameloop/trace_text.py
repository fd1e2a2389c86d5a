"""A trace as a table of frames, with what is said around it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby, zip_longest
from typing import NamedTuple

from workbook.course.kata import Kata
from workbook.course.variants import Variant
from workbook.gameloop.timeline import (
    NO_FRAME,
    Calls,
    FrameGroup,
    Picture,
    Row,
    around_the_difference,
    calls_text,
    elapsed_text,
    rows_of,
    span,
)
from workbook.gameloop.tracing import Trace
from workbook.text.blocks import Block, Column, Lines, Table, TableRow
from workbook.text.failures import Failed, Message, as_words
from workbook.text.pieces import Either, Mention, Piece

MOST_ROWS = 12
ROWS_BEFORE_THE_DIFFERENCE = 7
LEFT_OUT = TableRow(["", "..."])
IN_ALL = "in all"


class Counts(NamedTuple):
    updates: int
    draws: int

    def text(self) -> str:
        return f"updates: {self.updates}, draws: {self.draws}"


@dataclass(frozen=True)
class TraceTable(Table):
    """The page draws the picture that the rows were made from."""

    picture: Picture
    expected: Counts
    happened: Counts


@dataclass(frozen=True)
class _Frame:
    number: int
    theirs: Row | None
    solution: Row | None


def no_loop(kata: Kata) -> str:
    if kata.gives_its_code:
        return f"Kata {kata.number} does not run {kata.file} on our doubles, so it has no trace."
    return f"Kata {kata.number} is about {kata.file}, and has no loop to trace."


def bug_line(bug: Variant) -> str:
    return _about_the_bug(bug).lines()[0]


def _about_the_bug(bug: Variant) -> Mention:
    return Mention("Bug ", bug.name, f": {bug.about}")


def trace_blocks(kata: Kata, trace: Trace, bug: Variant | None) -> list[Block]:
    opening = _opening(kata, trace, bug)
    if not trace.has_frames:
        return [Lines([*opening, Failed(trace.theirs, with_listing=bool(bug))])]
    blocks: list[Block] = []
    if opening:
        blocks.append(Lines([*opening, ""]))
    return [*blocks, _table(trace, bug), Lines(["", *_conclusion(trace)])]


def _opening(kata: Kata, trace: Trace, bug: Variant | None) -> list[Piece]:
    lines: list[Piece] = []
    if bug:
        lines.append(_about_the_bug(bug))
    if trace.topic:
        lines.append(f"None of your tests fails yet. The case to look at: {trace.topic}")
    elif trace.theirs.test and trace.theirs.file.path.is_relative_to(kata.root / "katas"):
        lines.append(f"Replaying the failing test: {as_words(trace.theirs.test)}")
    return lines


def _table(trace: Trace, bug: Variant | None) -> TraceTable:
    groups = [_group(frames, trace.first_difference) for frames in _groups_of_frames(trace)]
    every_frame = Picture(groups, "the solution", "with the bug" if bug else "your loop")
    picture = around_the_difference(
        every_frame, most=MOST_ROWS, most_before=ROWS_BEFORE_THE_DIFFERENCE
    )
    columns = [
        Column(""),
        Column("frame", is_numeric=True),
        Column("elapsed", is_numeric=True),
        Column(picture.happened_label),
        Column(picture.expected_label),
    ]
    rows = [_row(group) for group in picture.groups]
    if picture.has_earlier_frames:
        rows.insert(0, LEFT_OUT)
    if picture.has_later_frames:
        rows.append(LEFT_OUT)
    theirs = _totals(rows_of(trace.theirs))
    ours = _totals(trace.solution)
    rows.append(TableRow(["", IN_ALL, "", theirs.text(), ours.text()], "bold"))
    return TraceTable(columns, rows, picture, expected=ours, happened=theirs)


def _groups_of_frames(trace: Trace) -> list[list[_Frame]]:
    """Neighbours that look alike share a row. Frame 0 and the first difference never do."""

    def appearance(frame: _Frame) -> object:
        if frame.number in (0, trace.first_difference):
            return frame.number
        return _calls(frame.theirs), _calls(frame.solution)

    pairs = zip_longest(rows_of(trace.theirs), trace.solution)
    frames = [_Frame(number, theirs, ours) for number, (theirs, ours) in enumerate(pairs)]
    return [list(alike) for _, alike in groupby(frames, key=appearance)]


def _group(frames: Sequence[_Frame], first_difference: int | None) -> FrameGroup:
    first = frames[0]
    numbers = span([frame.number for frame in frames])
    timed = [frame.theirs or frame.solution for frame in frames]
    elapsed = elapsed_text(row for row in timed if row)
    differs = first.number == first_difference
    return FrameGroup(numbers, elapsed, _calls(first.solution), _calls(first.theirs), differs)


def _row(group: FrameGroup) -> TableRow:
    cells = [group.numbers, group.elapsed, _cell(group.happened), _cell(group.expected)]
    if group.is_the_first_difference:
        return TableRow([">", *cells], "bold yellow")
    return TableRow(["", *cells])


def _calls(row: Row | None) -> Calls | None:
    return row.calls if row else None


def _cell(calls: Calls | None) -> str:
    return f"({NO_FRAME})" if calls is None else calls_text(calls)


def _totals(timeline: Iterable[Row]) -> Counts:
    updates = 0
    draws = 0
    for row in timeline:
        updates += sum(times for _, times in row.calls_of("update"))
        draws += sum(times for _, times in row.calls_of("draw"))
    return Counts(updates, draws)


def _conclusion(trace: Trace) -> list[Piece]:
    failure = trace.theirs.failure
    sentence: Piece
    if trace.first_difference is not None:
        where = f"in frame {trace.first_difference}."
        if trace.ahead:
            where += " You are ahead: the finished loop does what yours does."
        sentence = Either(
            terminal=[f"> marks the first difference, {where}"],
            page=[f"The first difference is {where}"],
        )
    elif failure:
        sentence = "The frames look alike. The difference is in what the test checks:"
    else:
        sentence = "No difference in these frames."
    if failure:
        return [sentence, Message.of(failure, "E   ")]
    return [sentence]
