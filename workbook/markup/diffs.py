"""Two versions of a file as a diff: for page/src/diffs.ts to show, or as plain HTML."""

import difflib
import html
import json
from collections.abc import Iterator, Sequence

from workbook.markup.inline import NOT_PROSE, capitalized, code, spoken, text
from workbook.run.source import printable

LINES_OF_CONTEXT = 3
MOST_PLAIN_LINES = 200
MOST_CHARACTERS = 160  # of a line


def diff_html(
    name: str,
    before: Sequence[str],
    after: Sequence[str],
    labels: tuple[str, str],
    first_line: int = 1,
) -> str:
    old, new = (text(capitalized(label)) for label in labels)
    versions = {
        "name": printable(name),
        "before": "\n".join(printable(line) for line in before),
        "after": "\n".join(printable(line) for line in after),
        "firstLine": first_line,
    }
    return (
        f'<figure class="diff"><figcaption>{code(name)}'
        f'<span class="removed">{old}</span><span class="added">{new}</span></figcaption>'
        f'<kata-diff {NOT_PROSE} data-versions="{html.escape(json.dumps(versions))}"></kata-diff>'
        "</figure>"
    )


def plain_diff_html(name: str, before: Sequence[str], after: Sequence[str]) -> str:
    """It needs no script, and is never huge. Lines have the numbers that they have afterwards."""
    return _figure(name, list(_plain_lines(before, after)))


def listing_html(name: str, lines: Sequence[str]) -> str:
    """A whole file, in the manner of a plain diff."""
    numbered = [
        f'<div><span class="number">{number}</span>{text(cut_short(line))}</div>'
        for number, line in enumerate(lines, start=1)
    ]
    return _figure(name, numbered)


def _figure(name: str, lines: Sequence[str]) -> str:
    markup = "".join(lines[:MOST_PLAIN_LINES])
    if len(lines) > MOST_PLAIN_LINES:
        markup += f'<div class="skipped">{len(lines) - MOST_PLAIN_LINES} more are left out</div>'
    return (
        f'<figure class="diff"><figcaption>{code(name)}</figcaption>'
        f'<div class="lines" {NOT_PROSE}>{markup}</div></figure>'
    )


def cut_short(line: str) -> str:
    return line if len(line) <= MOST_CHARACTERS else f"{line[:MOST_CHARACTERS]}…"


def _plain_lines(before: Sequence[str], after: Sequence[str]) -> Iterator[str]:
    groups = difflib.SequenceMatcher(None, before, after).get_grouped_opcodes(LINES_OF_CONTEXT)
    for count, group in enumerate(groups):
        if count > 0:
            yield '<div class="skipped">⋯</div>'
        for operation, old_start, old_end, start, end in group:
            if operation != "equal":
                for line in before[old_start:old_end]:
                    yield f"<del>{spoken('removed: ')}{text(cut_short(line))}</del>"
            for index in range(start, end):
                number = f'<span class="number">{index + 1}</span>'
                line = text(cut_short(after[index]))
                if operation == "equal":
                    yield f"<div>{number}{line}</div>"
                else:
                    yield f"<ins>{number}{spoken('added: ')}{line}</ins>"
