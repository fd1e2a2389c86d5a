"""What is said around the table of a trace."""

from collections.abc import Iterable

from workbook.course.kata import Kata
from workbook.course.variants import Variant
from workbook.judge.tracing import Trace
from workbook.run.results import Row
from workbook.text.failures import as_words, failure_lines


def no_loop(kata: Kata) -> str:
    if kata.gives_its_code:
        return f"Kata {kata.number} does not run {kata.file} on our doubles, so it has no trace."
    return f"Kata {kata.number} is about {kata.file}, and has no loop to trace."


def bug_line(bug: Variant) -> str:
    return f"Bug {bug.name}: {bug.about}"


def opening(kata: Kata, found: Trace, bug: Variant | None) -> list[str]:
    lines = [bug_line(bug)] if bug else []
    if found.theirs.file.path.is_relative_to(kata.root / "katas") and found.theirs.test:
        lines.append(f"Replaying the failing test: {as_words(found.theirs.test)}")
    return lines


def without_frames(kata: Kata, found: Trace, bug: Variant | None) -> list[str]:
    return [*opening(kata, found, bug), *failure_lines(found.theirs, with_listing=bool(bug))]


def totals(timeline: Iterable[Row]) -> str:
    calls = [call for row in timeline for call in row.calls]
    updates, draws = (sum(n for call, n in calls if call.startswith(k)) for k in ("update", "draw"))
    return f"updates: {updates}, draws: {draws}"


def conclusion(found: Trace) -> list[str]:
    failure = found.theirs.failure
    if found.first_difference is not None:
        line = f"> marks the first difference, in frame {found.first_difference}."
        line += " You are ahead: the finished loop does what yours does." * found.ahead
    elif failure:
        line = "The frames look alike. The difference is in what the test checks:"
    else:
        line = "No difference in these frames."
    return ["", line, *(f"E   {line}" for line in (failure.message if failure else ()))]
