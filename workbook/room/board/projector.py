"""The view for the big screen. It shows counts, and nothing that a learner wrote."""

from functools import cache

import segno

from workbook.markup.inline import NOT_PROSE, text
from workbook.room.board.katas import Katas
from workbook.room.board.pages import NAME, document
from workbook.room.rows import View
from workbook.text.failures import counted

HEAD = """<link rel="stylesheet" href="projector/projector.css">
<script type="module" src="projector/projector.js"></script>"""
MOST_KATAS = 8  # more could not be read from the back of the room


def projector_page(view: View, katas: Katas) -> str:
    address = view.learners_address
    qr_code = _qr_code(address)
    start, _, code = text(address).rstrip("/").rpartition("/")
    body = f"""<main><h1>Join the room</h1>
<p class="address" {NOT_PROSE}><span>{start}/</span><span>{code}/</span></p>
<section class="joining"><div role="img" aria-label="The address as a QR code">{qr_code}</div>
<p>In a terminal: <code {NOT_PROSE}>uv run kata join</code> and the address</p></section>
<section><p id="lost" role="alert"></p><div id="progress">{progress_html(view, katas)}</div>
</section></main>"""
    return document(NAME, HEAD, body)


def progress_html(view: View, katas: Katas) -> str:
    markup = ""
    if view.invited_to in katas.by_name:
        kata = katas.by_name[view.invited_to]
        markup += f'<p class="invitation">Go on to kata {kata.number}: {text(kata.title)}</p>'
    pairs = sum(1 for row in view.rows if not row.has_left)
    heading = f"{counted(pairs, 'pair')} in the room" if pairs else "Nobody has joined yet"
    markup += f"<h2>{heading}</h2>"
    if view.is_closed:
        markup += "<p>The room is closed to newcomers.</p>"
    return markup + _bars(view, katas)


@cache
def _qr_code(address: str) -> str:
    """Black on white in a dark theme too, since some cameras read no other."""
    return segno.make_qr(address, error="m").svg_inline(light="#fff", omitsize=True)


def _bars(view: View, katas: Katas) -> str:
    """Of many katas, those that the most are working on, and then the latest."""
    present = [row for row in view.rows if not row.has_left]
    unfinished = [
        row.latest.kata for row in present if row.latest and row.latest.kata not in row.done
    ]
    working = {name: unfinished.count(name) for name in katas.by_name}
    done = {name: sum(name in row.done for row in present) for name in katas.by_name}
    begun = [name for name in katas.by_name if working[name] or done[name]]
    shown = sorted(begun, key=lambda name: working[name])[-MOST_KATAS:]
    markup = ""
    for name in begun:
        if name in shown:
            markup += (
                f"<li><span>{text(katas.title(name))}</span> <b>{done[name]} done</b> "
                f"<span>{working[name]} working</span>"
                f'<progress aria-hidden="true" value="{done[name]}" max="{len(present)}">'
                "</progress></li>"
            )
    return f"<ol>{markup}</ol>" if markup else ""
