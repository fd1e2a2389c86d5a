"""Failures and next steps as plain lines, so that pytest and `kata` say the same thing."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from workbook.kata import Kata
from workbook.results import Outcome, Row
from workbook.shell import command, shown

LABELS = {"green": "GREEN", "red": "RED", "amber": "DID NOT RUN"}
TIMELINE_ROWS = 5


def failure_lines(outcome: Outcome, *, with_listing: bool = True) -> list[str]:
    """The test, what went wrong and where, the frames, and what was printed."""
    if not (failure := outcome.failure):
        return []
    place = shown(failure.path) + (f":{failure.line}" if failure.line else "")
    listing = failure.listing if with_listing else ()
    lines = [*listing, *(f"E       {line}" for line in failure.message)]
    lines += [place] if with_listing or failure.path != outcome.file.path else []
    if any(row.elapsed_ms is not None for row in outcome.timeline):
        lines += ["", *timeline_lines(outcome.timeline)]
    if failure.printed:
        lines += ["", "printed:", *(f"  {line}" for line in failure.printed)]
    return lines


def what_to_do(kata: Kata, outcome: Outcome) -> list[str]:
    """One or two sentences for a failure. The last names the file to edit."""
    if not (failure := outcome.failure):
        return []
    file, loop = outcome.file, shown(kata.learner_file)
    if file.supplied and failure.path == file.path and not outcome.test:
        restore = command("kata", "reset", file.kata_number, "--tests")
        return [f"The supplied tests must run as they are. Restore them with: {restore}"]
    if not outcome.test and failure.line is None and failure.path == kata.learner_file:
        return [f"Write {loop}, or get the starter with: {command('kata', 'reset', kata.number)}"]
    if not outcome.test or (failure.path == file.path and failure.fatal and not file.supplied):
        return [f"Edit {shown(failure.path)} and save."]
    lines = []
    if file.earlier:
        whose = "An earlier test" if file.supplied else "An earlier test of your own"
        lines.append(f"{whose}, from kata {file.kata_number}, is broken.")
    if failure.verdict == "amber":
        lines.append("The test never reached its assertion. Get it that far first.")
    if file.supplied or failure.path == kata.learner_file:
        return [*lines, f"Edit {loop} and save."]
    return [*lines, f"If the test is right, edit {loop}", f"If not, edit {shown(file.path)}"]


def timeline_lines(timeline: Sequence[Row]) -> list[str]:
    """The first frames: a run of like frames on one line, and the opening frame on its own."""
    lines = [f"{'frame':>7}  {'elapsed':>10}  calls"]
    runs = groupby(enumerate(timeline), key=lambda pair: (pair[0] == 0, pair[1].calls))
    for (_, calls), numbered in runs:
        numbers, rows = zip(*numbered, strict=True)
        if len(lines) > TIMELINE_ROWS:
            return [*lines, f"{'...':>7}  and {len(timeline) - numbers[0]} more"]
        lines.append(f"{span(numbers):>7}  {elapsed_text(rows):>10}  {calls_text(calls)}")
    return lines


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
