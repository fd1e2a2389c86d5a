"""Lines, lists, diffs and traces for rich. Whatever a learner wrote goes in as Text, not markup."""

import difflib
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import groupby, zip_longest

from rich.console import RenderableType
from rich.table import Column, Table
from rich.text import Text

from workbook.course.catalogue import Catalogue
from workbook.course.kata import Kata
from workbook.course.variants import Variant
from workbook.judge.tracing import Trace
from workbook.learner.history import Run
from workbook.run.results import Row, Verdict
from workbook.run.source import Source, printable
from workbook.text import lights, notices
from workbook.text.failures import calls_text, elapsed_text, span
from workbook.text.panes import Pane
from workbook.text.shell import relative
from workbook.text.traces import totals

# Colour only repeats what the words say.
STYLES = {
    "GREEN": "bold green",
    "RED": "bold red",
    "YOUR TESTS PASS": "bold green",
    "OLD BEHAVIOUR HOLDS": "bold green",
    "DID NOT RUN": "bold yellow",
    "Perhaps": "yellow",
    "NO RED YET": "bold yellow",
    "PARTLY RUN": "bold yellow",
    "E   ": "red",
    ">   ": "bold",
    "  HIDING": "yellow",
    "  caught": "green",
}
DIFF_STYLES = {"+": "green", "-": "red", "@": "cyan"}
REVIEW_STYLES = STYLES | DIFF_STYLES | {"Run ": "reverse"}
TRACE_ROWS = 12
LOW_PANE_ROWS = 20


def text(lines: Iterable[str], styles: Mapping[str, str] = STYLES) -> Text:
    def style(line: str) -> str:
        return next((styles[start] for start in styles if line.startswith(start)), "")

    return Text("\n").join(Text(printable(line), style(line)) for line in lines)


def markdown(source: str) -> RenderableType:
    from rich.markdown import Markdown  # slow to import, and most commands need none

    return Markdown(source, hyperlinks=False, code_theme="ansi_dark")


def header(
    catalogue: Catalogue,
    kata: Kata,
    solved: Collection[str],
    recent: Sequence[Run],
    pane: Pane | None,
) -> Text:
    """The kata, the progress and the lights. A low pane does without the progress."""
    title = Text(notices.title(kata) + (" (optional)" if kata.optional else ""), "bold")
    runs = strip(recent)
    marks = "".join("#" if other.name in solved else "." for other in catalogue.katas)
    progress = f"  [{marks}] {len(solved)} of {len(marks)} done"
    if pane and pane.height < LOW_PANE_ROWS:
        fits = len(title) + len(runs) + 2 <= pane.width
        return Text.assemble(title if fits else (f"Kata {kata.number}", "bold"), "  ", runs)
    if pane and len(title) + len(progress) > pane.width:
        progress = f"  {len(solved)} of {len(marks)} done"
    return Text.assemble(title, progress, "\nRuns: " * bool(recent), runs)


def strip(recent: Sequence[Run]) -> Text:
    runs = Text(lights.strip(recent))
    for letter, colour in lights.COLOURS.items():
        runs.highlight_regex(rf"(?<!\S){re.escape(letter)}(?!\S)", f"bold reverse {colour}")
    return runs


def kata_list(verdicts: Mapping[Kata, Verdict], edited: Collection[Kata], current: Kata) -> Text:
    states = {"green": ("done", "green"), "red": ("red", "red"), "amber": ("did not run", "yellow")}
    width = max(len(kata.name) for kata in verdicts)
    lines = []
    for kata, verdict in verdicts.items():
        state = states[verdict] if verdict == "green" or kata in edited else ("to do", "")
        name = f"{'>' if kata == current else ' '} {kata.name:{width}}  "
        lines.append(Text.assemble(name, state, " (optional)" if kata.optional else ""))
    done = sum(verdict == "green" for verdict in verdicts.values())
    return Text("\n").join([*lines, Text(notices.LIST_FOOT.format(done, len(verdicts)))])


def diff(kata: Kata, solution: Source) -> Text:
    theirs = Source.read(kata.folder / solution.path.name)
    ours = "the solution, which keeps a bug" if kata.solution_has_a_bug else "the solution"
    names = f"yours: {relative(theirs.path)}", f"{ours}: {relative(solution.path)}"
    lines = list(
        difflib.unified_diff(theirs.trimmed_lines, solution.trimmed_lines, *names, lineterm="")
    )
    return text([*(lines or [notices.SAME]), ""], DIFF_STYLES)


def trace(found: Trace, bug: Variant | None) -> RenderableType:
    table = Table(
        Column("", no_wrap=True),
        Column("frame", justify="right", no_wrap=True),
        Column("elapsed", justify="right", no_wrap=True),
        Column("with the bug" if bug else "your loop", overflow="fold"),
        Column("the solution", overflow="fold"),
        box=None,
        pad_edge=False,
    )

    def look(frame: tuple[int, tuple[Row | None, Row | None]]) -> tuple[object, ...]:
        """Neighbours that look alike share a row. The opening frame never does."""
        number, pair = frame
        calls = (calls_text(row.calls) if row else "(no frame)" for row in pair)
        return ">" if number == found.first_difference else "", *calls, number == 0

    frames = enumerate(zip_longest(found.theirs.timeline, found.solution))
    runs = [(cells, list(run)) for cells, run in groupby(frames, key=look)]
    marked = next((index for index, (cells, _) in enumerate(runs) if cells[0]), 0)
    first = max(0, marked - TRACE_ROWS + 5)
    if first:
        table.add_row("", "...")
    for (mark, theirs, solutions, _), run in runs[first : first + TRACE_ROWS]:
        elapsed = elapsed_text(row for _, pair in run if (row := pair[0] or pair[1]))
        cells = (mark, span([number for number, _ in run]), elapsed, theirs, solutions)
        table.add_row(*(Text(str(cell)) for cell in cells), style="bold yellow" if mark else "")
    if len(runs) > first + TRACE_ROWS:
        table.add_row("", "...")
    in_all = (Text(totals(timeline)) for timeline in (found.theirs.timeline, found.solution))
    table.add_row("", "in all", "", *in_all, style="bold")
    return table
