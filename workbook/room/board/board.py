"""The live board: its page, and what has changed since an open board last asked."""

from pathlib import PurePosixPath
from typing import Any, NamedTuple

from workbook.markup.inline import NOT_PROSE, text
from workbook.room.board import shared_markup, summary
from workbook.room.board.katas import Katas
from workbook.room.board.pages import document
from workbook.room.board.row_markup import HEADINGS, axis_html, row_html
from workbook.room.board.standing import most_in_need_first, standing_of
from workbook.room.board.timeline import end_of_the_axis
from workbook.room.rows import Row, View
from workbook.sending.protocol import MOST_NAME_CHARACTERS

HEAD = """<link rel="stylesheet" href="board.css">
<script type="module" src="live.js"></script>
<script type="module" src="actions.js"></script>"""
# The review has one too, since a screen reader says nothing of what is behind a dialog.
NEWS = '<p class="spoken news" aria-live="polite"></p>'
PAIRS_ACTIONS = """<button type="button" data-act="ask-name">Rename</button>
<button type="button" data-act="ask-remove">Remove</button>"""
QUESTIONS = f"""<dialog id="renaming" aria-labelledby="rename-title"><form>
<h2 id="rename-title">Rename <bdi></bdi></h2>
<p><label>New name <input name="name" required maxlength="{MOST_NAME_CHARACTERS}"
 autocomplete="off"></label></p>
<p role="alert"></p>
<p class="row"><button class="primary">Rename</button>
<button type="button" data-close>Cancel</button></p>
</form></dialog>
<dialog id="removing" aria-labelledby="remove-title"><form>
<h2 id="remove-title">Remove <bdi></bdi>?</h2>
<p>Their row leaves the board and the table, and the room takes no more of their runs.
You cannot undo this. Their work stays on their computer.</p>
<p role="alert"></p>
<p class="row"><button class="primary">Remove</button>
<button type="button" data-close autofocus>Cancel</button></p>
</form></dialog>"""


class Seen(NamedTuple):
    """The view that a board was last sent. By default, it has seen nothing."""

    version: int = 0
    at: float = 0


def changes(view: View, seen: Seen, katas: Katas) -> dict[str, Any]:
    """For static/live.js. A row that is not in the order has been removed."""
    rows = most_in_need_first(view.rows, view.now)
    changed = [row for row in rows if _has_changed(row, view, seen)]
    return {
        "seen": {"version": view.version, "at": view.now},
        "endOfTheAxis": end_of_the_axis(view),
        "order": [row.id for row in rows],
        "rows": {row.id: row_html(row, view.now, katas) for row in changed},
        "parts": _parts(view, katas),
    }


def board_page(view: View, katas: Katas) -> str:
    parts = _parts(view, katas)
    in_order = most_in_need_first(view.rows, view.now)
    rows = "".join(row_html(row, view.now, katas) for row in in_order)
    body = f"""<div class="alarms"><p id="lost" role="alert"></p><p id="refused" role="alert"></p>
<p id="trouble" role="alert">{parts["trouble"]}</p></div>
<noscript>The board needs JavaScript.</noscript>
<header class="row"><h1>The room</h1><ul id="counts" class="row">{parts["counts"]}</ul>
<form id="inviting" class="row">{_choice_of_kata(katas)}<button>Invite all</button></form>
<span id="invitation" class="row">{parts["invitation"]}</span>
<span id="door" class="row">{parts["door"]}</span>
{_link_to_the_projector(view, "Projector view")}
<span>Download: <a href="table.csv" target="_blank">CSV</a>,
<a href="table.html" target="_blank">HTML</a></span></header>
<main id="board">
<section id="empty">{parts["empty"]}</section>
<section id="failures" tabindex="0" aria-label="Shared failures">{parts["failures"]}</section>
<div class="above row"><div id="katas" class="row" role="group" aria-label="Pairs at each kata">
{parts["katas"]}</div><span id="held"></span>{shared_markup.FILTER}</div>
<table aria-label="Pairs, with raised hands and the longest reds first">
<thead>{HEADINGS.format(parts["axis"])}</thead>
<tbody data-version="{view.version}" data-at="{view.now}" data-end="{end_of_the_axis(view)}"
>{rows}</tbody></table>
<footer>{shared_markup.KEY}
<p>Quick runs push earlier lights left, and one with a double edge stands for several.</p>
<p>Learners join at <code {NOT_PROSE}>{text(view.learners_address)}</code></p></footer>
{NEWS}
</main>
{shared_markup.review_dialog(PAIRS_ACTIONS + NEWS)}
{QUESTIONS}"""
    return document("The room", HEAD, body)


def _has_changed(row: Row, view: View, seen: Seen) -> bool:
    if not row.version <= seen.version <= view.version:
        return True
    return standing_of(row, seen.at) != standing_of(row, view.now)


def _parts(view: View, katas: Katas) -> dict[str, str]:
    """The markup inside each element that is no row, by its id."""
    return {
        "trouble": text(view.trouble),
        "counts": summary.counts_html(view),
        "invitation": _invitation(view, katas),
        "door": _door(view),
        "empty": "" if view.rows else _how_to_begin(view),
        "failures": summary.failures_html(view, katas),
        "katas": summary.katas_html(view, katas),
        "axis": axis_html(view),
    }


def _choice_of_kata(katas: Katas) -> str:
    options = '<option value="">Choose a kata</option>'
    for name in katas.by_name:
        options += f'<option value="{text(name)}">{text(katas.title(name))}</option>'
    return f'<select name="kata" required aria-label="The kata to go on to">{options}</select>'


def _invitation(view: View, katas: Katas) -> str:
    if not view.invited_to:
        return ""
    return (
        f"<b>Invited to {text(katas.label(view.invited_to).lower())}</b> "
        '<button type="button" data-act="withdraw">Withdraw</button>'
    )


def _door(view: View) -> str:
    if view.is_closed:
        return '<b>Closed</b> <button type="button" data-act="open">Open to newcomers</button>'
    return '<button type="button" data-act="close">Close to newcomers</button>'


def _how_to_begin(view: View) -> str:
    address = text(view.learners_address)
    return f"""<h2>Nobody has joined yet</h2><ol>
<li>Put {_link_to_the_projector(view, "the projector view")} on the big screen. It has the
learners' address and its QR code.</li>
<li>Learners open <code {NOT_PROSE}>{address}</code> and give a name.</li>
<li>Those in a terminal run <code {NOT_PROSE}>uv run kata join {address}</code></li></ol>
<p>Each pair then has a row here, with a light for each run. Keep this page off the big screen:
anyone who has its address can read everybody's code.</p>"""


def _link_to_the_projector(view: View, words: str) -> str:
    """The board is at board/SECRET/, and the learners' code is beside `board`."""
    code = text(PurePosixPath(view.learners_address).name)
    return f'<a href="../../{code}/projector" target="_blank" rel="noreferrer">{words}</a>'
