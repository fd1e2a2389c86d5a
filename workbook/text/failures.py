"""Failures and next steps as plain lines, so that pytest and `kata` say the same thing."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from workbook.run.results import Outcome, Row
from workbook.text.panes import Need, Part
from workbook.text.shell import relative

TIMELINE_ROWS = 5


def failure_lines(outcome: Outcome, *, with_listing: bool = True) -> list[str]:
    """The test, what went wrong and where, the frames, and what was printed."""
    parts = failure_parts(outcome, with_listing=with_listing)
    return [*(line for part in parts for line in part.lines), *detail_lines(outcome)]


def failure_parts(outcome: Outcome, *, with_listing: bool = True) -> list[Part]:
    if not (failure := outcome.failure):
        return []
    listing = failure.listing if with_listing else ()
    marked = next((index for index, line in enumerate(listing) if line.startswith(">")), 0)
    place = relative(failure.path) + (f":{failure.line}" if failure.line else "")
    # When the error arose in the loop, the E lines name that line, which is the one to read.
    in_the_test = failure.path == outcome.file.path
    return [
        Part(listing[:marked], Need.CONTEXT, apart=listing),
        Part(listing[marked:], Need.VITAL if in_the_test else Need.HELPFUL, apart=()),
        Part([f"E       {line}" for line in failure.message]),
        Part([failure.guess.sentence] if failure.guess else []),
        Part([place] if with_listing or not in_the_test else [], Need.CONTEXT),
    ]


def detail_lines(outcome: Outcome) -> list[str]:
    lines: list[str] = []
    if (failure := outcome.failure) and any(row.elapsed_ms is not None for row in outcome.timeline):
        lines += ["", *timeline_lines(outcome.timeline, failure.wrong_frame)]
    if failure and failure.printed:
        lines += ["", "printed:", *(f"  {line}" for line in failure.printed)]
    return lines


def timeline_lines(timeline: Sequence[Row], wrong_frame: int | None = None) -> list[str]:
    """A few rows. In a long one, like frames share a row, but never frame 0 or the wrong one."""

    def look(frame: tuple[int, Row]) -> object:
        alone = len(timeline) <= TIMELINE_ROWS or frame[0] in (0, wrong_frame)
        return frame[0] if alone else frame[1].calls

    runs = [dict(run) for _, run in groupby(enumerate(timeline), key=look)]
    marked = next((index for index, run in enumerate(runs) if wrong_frame in run), 0)
    first = max(0, marked - TIMELINE_ROWS + 1)
    lines = [f"{'frame':>7}  {'elapsed':>10}  calls", *[f"{'...':>7}"] * bool(first)]
    for run in runs[first : first + TIMELINE_ROWS]:
        calls = calls_text(run[min(run)].calls) + "  <- differs" * (wrong_frame in run)
        lines.append(f"{span([*run]):>7}  {elapsed_text(run.values()):>10}  {calls}")
    left = sum(map(len, runs[first + TIMELINE_ROWS :]))
    return [*lines, f"{'...':>7}  and {left} more"] if left else lines


def calls_text(calls: Iterable[tuple[str, int]]) -> str:
    return ", ".join(call if times == 1 else f"{call} x{times}" for call, times in calls)


def elapsed_text(rows: Iterable[Row]) -> str:
    times = [row.elapsed_ms for row in rows if row.elapsed_ms is not None]
    # A test that says 16.666666 means every digit. A sixtieth of a second needs only two.
    rounded = [time if time == round(time, 6) else round(time, 2) for time in times]
    return f"{span(rounded)} ms" if rounded else "-"


def span(numbers: Sequence[float]) -> str:
    low, high = f"{min(numbers):.10g}", f"{max(numbers):.10g}"
    return low if low == high else f"{low}..{high}"


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}" if number == 1 else f"{number} {thing}s"


def as_words(test: str) -> str:
    name, bracket, parameters = test.partition("[")
    words = name.rpartition("::")[2].removeprefix("test_").replace("_", " ")
    return f"{words} {bracket}{parameters}".strip()


def which_test(outcome: Outcome) -> str:
    return f"Failed: {as_words(outcome.test)}"


def behind(failures: int) -> str:
    return f"Behind this one: {counted(failures, 'more failure')} (-v shows all)."
