"""An answer's blocks as HTML. Only the course's own Markdown, and our offers, become markup."""

import re
from collections.abc import Iterable
from pathlib import Path

from workbook.gameloop.playing import Totals
from workbook.gameloop.trace_text import TraceTable
from workbook.markup import buttons
from workbook.markup.diffs import diff_html
from workbook.markup.failures import details_html, gist_html, guess_html, message_html
from workbook.markup.frames import trace_html
from workbook.markup.inline import (
    NOT_PROSE,
    Files,
    code,
    prose,
    spoken,
    text,
    with_its_difference_marked,
)
from workbook.markup.lights import lights_with_a_legend
from workbook.text.blocks import Block, Lines, Markdown, Table
from workbook.text.calls import KEPT_IN, Backup, Call, Offer
from workbook.text.comparisons import YOURS, Comparison
from workbook.text.failures import Failed, Message
from workbook.text.grades import Bugs, Finding
from workbook.text.guesses import Perhaps
from workbook.text.mutations import Unnoticed
from workbook.text.pieces import Button, Either, Heading, Items, Mention, Piece
from workbook.text.reviews import Lights


def blocks_html(blocks: Iterable[Block], root: Path) -> str:
    return "".join(_block(block, root) for block in blocks)


def question_html(sentence: str, if_yes: Call) -> str:
    yes = call_button(if_yes, ' class="primary"')
    no = '<button type="button" data-close autofocus>No</button>'
    return f'<p>{prose(sentence)}</p><p class="choices">{yes} {no}</p>'


def pieces_html(pieces: Iterable[Piece], files: Files) -> str:
    return "".join(_piece(piece, files) for piece in pieces)


def sentence_html(
    sentence: str | Offer | Backup | Mention, files: Files, *, is_primary: bool = False
) -> str:
    match sentence:
        case Offer(words, call):
            button = call_button(call, ' class="primary"' if is_primary else "")
            return f"{prose(words.strip())} {button}"
        case Backup(path):
            return sentence_html(Mention(f"{KEPT_IN} ", path.name, path=path), files)
        case Mention(before, name, after, path, line):
            named = code(name)
            if path and files.opens(path):
                label = name.replace("../", "")  # the page has no folders to go up from
                named = files.button(path, label, line, "file primary" if is_primary else "file")
            return f"{prose(before)}{named}{prose(after)}"
        case _:
            return prose(sentence)


def call_button(call: Call, attributes: str = "") -> str:
    return f"{buttons.opening_tag(call, attributes)}{text(buttons.label(call))}</button>"


def _block(block: Block, root: Path) -> str:
    if isinstance(block, Lines):
        return pieces_html(block.pieces, Files(root))
    if isinstance(block, Markdown):
        from workbook.markup.markdown import in_the_page  # slow to import, and no verdict needs it

        markup = in_the_page(block.text, block.path.relative_to(root).as_posix())
        # An answer stands under a title of the second level.
        markup = re.sub(r"(?<=[</]h)[1-4](?=[ >])", lambda level: f"{int(level[0]) + 2}", markup)
        return f'<div class="written">{markup}</div>'
    if isinstance(block, TraceTable):
        return trace_html(block)
    return _table(block)


def _piece(piece: Piece, files: Files) -> str:
    match piece:
        case "":  # it parts paragraphs in a terminal
            return ""
        case str() if piece.startswith(" "):  # a name or a command, set in below its sentence
            return f'<p class="set-in">{code(piece.strip())}</p>'
        case str() | Offer() | Backup() | Mention():
            return f"<p>{sentence_html(piece, files)}</p>"
        case Heading():
            return f"<h3>{prose(piece.text)}</h3>"
        case Perhaps():
            return f'<p class="guess">{sentence_html(piece.sentence, files)}</p>'
        case Either():
            return pieces_html(piece.page, files)
        case Button():
            return f"<p>{buttons.button(piece.call, piece.label)}</p>"
        case Items():
            return _items(piece, files)
        case Message():
            return message_html(piece, files)
        case Failed():
            return gist_html(piece, files) + guess_html(piece) + details_html(piece, files)
        case Finding():
            return _finding(piece)
        case Bugs():
            return _bugs(piece)
        case Unnoticed():
            return _unnoticed(piece, files)
        case Comparison(theirs, solution, solution_is_called):
            labels = (YOURS, solution_is_called)
            return diff_html(theirs.path.name, theirs.trimmed_lines, solution.trimmed_lines, labels)
        case Lights():
            return lights_with_a_legend(piece.runs)
        case Totals():
            return _totals(piece)
        case _:
            return pieces_html(piece.lines(), files)


def _items(items: Items, files: Files) -> str:
    entries: list[str] = []
    for piece in items.pieces:
        if entries and isinstance(piece, Message):  # it belongs to the sentence before it
            entries[-1] += _piece(piece, files)
        else:
            entries.append(_piece(piece, files))
    return _list(entries, "items")


def _list(entries: Iterable[str], kind: str) -> str:
    markup = "".join(f"<li>{entry}</li>" for entry in entries)
    return f'<ul class="{kind}">{markup}</ul>'


def _finding(finding: Finding) -> str:
    colour = "green" if finding.is_good else "red"
    words = f"{prose(finding.question)} <b>{prose(finding.answer)}</b>"
    return f'<p class="finding {colour}">{words}</p>'


def _bugs(bugs: Bugs) -> str:
    entries = []
    for bug in bugs.hiding:
        about = f"<span>{code(bug.name)}{spoken(':')}<br>{prose(bug.about)}</span>"
        entries.append(f'<span class="badge yellow">Hiding</span> {about}')
    for bug in bugs.caught:
        entries.append(f'<span class="badge green">Caught</span> <span>{code(bug.name)}</span>')
    return _list(entries, "bugs") if entries else ""


def _unnoticed(unnoticed: Unnoticed, files: Files) -> str:
    mutant = unnoticed.mutant
    name = f"{unnoticed.name}, line {mutant.line}"
    place = Mention("", name, unnoticed.remark, mutant.path, mutant.line)
    before = " ".join(line.strip() for line in mutant.before.split("\n"))
    old = f"<code {NOT_PROSE}>{with_its_difference_marked(before, mutant.after)}</code>"
    new = f"<code {NOT_PROSE}>{with_its_difference_marked(mutant.after, before)}</code>"
    return (
        f'<figure class="mutant"><figcaption>{sentence_html(place, files)}</figcaption>'
        f"<del>{spoken('From ')}{old}</del><ins>{spoken('to ')}{new}</ins></figure>"
    )


def _totals(totals: Totals) -> str:
    entries = [f"<b>{text(count)}</b> {text(what)}" for what, count in totals.counts.items()]
    return _list(entries, "totals")


def _table(table: Table) -> str:
    kinds = [' class="numeric"' if column.is_numeric else "" for column in table.columns]
    headings = []
    for column, kind in zip(table.columns, kinds, strict=True):
        headings.append(f'<th scope="col"{kind}>{text(column.heading)}</th>')
    rows = []
    for row in table.rows:
        cells = [
            f"<td{kind}>{text(cell)}</td>" for cell, kind in zip(row.cells, kinds, strict=False)
        ]
        opening = '<tr class="total">' if row.is_a_total else "<tr>"
        rows.append(f"{opening}{''.join(cells)}</tr>")
    # A wide table scrolls, and the keyboard has to reach it for that.
    return (
        '<div class="table" tabindex="0" role="group" aria-label="Table"><table>'
        f"<thead><tr>{''.join(headings)}</tr></thead><tbody>{''.join(rows)}</tbody></table></div>"
    )
