"""Cuts code and output down to what fits beside a failure."""

import textwrap

from workbook.plugin.syntax import last_line, statement_at
from workbook.run.limits import Place
from workbook.run.results import CodeLine
from workbook.run.source import Source, printable

LISTING_LINES = 9
MESSAGE_LINES = 8
PRINTED_LINES = 6
LINE_CHARACTERS = 200
AND_MORE = "... and more"
MOST_CHARACTERS = 20_000  # of a text that is looked at, since an endless loop may have printed it


def listing(test: Source, place: Place) -> tuple[CodeLine, ...]:
    """The lines of the test down to the statement that failed."""
    statement = statement_at(test, place.line)
    last = last_line(statement) if statement else place.line
    is_outside_any_function = place.function_line == 1
    top = place.line if is_outside_any_function else place.function_line
    first_that_fits = min(place.line, last - LISTING_LINES + 1)
    first = max(top, first_that_fits)

    code = textwrap.dedent("\n".join(test.lines[first - 1 : last]))
    lines = []
    for number, line in enumerate(code.split("\n"), first):
        if line.strip():
            lines.append(CodeLine(number, _cut_line(line.rstrip()), failed=number == place.line))
    if len(lines) > LISTING_LINES:
        return (*lines[:LISTING_LINES], CodeLine(None, AND_MORE))
    return tuple(lines)


def cut(text: str, most_lines: int) -> tuple[str, ...]:
    """The first lines of the text, each short enough and safe to print."""
    lines = text[:MOST_CHARACTERS].splitlines()
    kept = [_cut_line(line) for line in lines[:most_lines]]
    if len(lines) > most_lines:
        kept.append(AND_MORE)
    return tuple(kept)


def _cut_line(line: str) -> str:
    if len(line) > LINE_CHARACTERS:
        return f"{printable(line[:LINE_CHARACTERS])}..."
    return printable(line)
