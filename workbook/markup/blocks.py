"""An answer's blocks as HTML. Only the course's own Markdown, and our offers, become markup."""

import html
from collections.abc import Iterable, Sequence
from pathlib import Path

from workbook.learner.history import Run
from workbook.markup import buttons
from workbook.run.source import printable
from workbook.text import lights
from workbook.text import site as words
from workbook.text.blocks import Block, Lines, Markdown, Styles, Table, styled_pieces
from workbook.text.calls import Backup, Call, Line, Offer


def blocks_html(blocks: Iterable[Block], root: Path) -> str:
    return "".join(_block(block, root) for block in blocks)


def question_html(sentence: str, if_yes: Call) -> str:
    yes = buttons.button(if_yes)
    no = '<button type="button" data-close>No</button>'
    return _preformatted([_text(sentence), "", yes, "", no])


def lights_html(runs: Sequence[Run]) -> str:
    def paint(letter: str) -> str:
        return f'<span class="bold reverse {lights.COLOURS[letter]}">{letter}</span>'

    return _preformatted([lights.strip(runs, paint)]) if runs else ""


def _block(block: Block, root: Path) -> str:
    if isinstance(block, Lines):
        return _preformatted(_line(line, block.styles) for line in block.lines)
    if isinstance(block, Markdown):
        from workbook.markup.markdown import in_the_page  # slow to import, and no verdict needs it

        return in_the_page(block.text, block.path.relative_to(root).as_posix())
    return _table(block)


def _preformatted(rows: Iterable[str]) -> str:
    # The space gives an empty row its height.
    content = "".join(f"<div>{row} </div>" for row in rows)
    return f'<pre class="said">{content}</pre>'


def _line(line: Line, styles: Styles) -> str:
    if isinstance(line, Offer):
        return f"{_text(line.words)} {buttons.button(line.call)}"
    if isinstance(line, Backup):
        return _text(words.BACKUP.format(line.path.name))
    pieces = []
    for text, style in styled_pieces(line, styles):
        if style:
            pieces.append(f'<span class="{style}">{_text(text)}</span>')
        else:
            pieces.append(_text(text))
    return "".join(pieces)


def _table(table: Table) -> str:
    headings = "".join(f"<th>{_text(column.heading)}</th>" for column in table.columns)
    rows = [f"<tr>{headings}</tr>"]
    for row in table.rows:
        cells = []
        for column, text in zip(table.columns, row.cells, strict=False):
            kind = ' class="numeric"' if column.is_numeric else ""
            cells.append(f"<td{kind}>{_text(text)}</td>")
        rows.append(f'<tr class="{row.style}">{"".join(cells)}</tr>')
    return f'<table class="said">{"".join(rows)}</table>'


def _text(text: str) -> str:
    return html.escape(printable(text))
