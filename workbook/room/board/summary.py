"""What stands above the board's rows: how many are where, and the failures that they share."""

from collections import Counter

from workbook.markup.inline import NOT_PROSE, prose, text
from workbook.room.board.failures import SharedFailure, shared_failures
from workbook.room.board.katas import Katas
from workbook.room.board.shared_markup import name_html
from workbook.room.board.standing import standing_of
from workbook.room.classwork.table import in_order
from workbook.room.rows import View
from workbook.text.failures import as_words, counted

MOST_FAILURES = 12
NO_FAILURES = "No failure is shared. When several pairs are on the same one, it shows here."


def counts_html(view: View) -> str:
    standings = [standing_of(row, view.now) for row in view.rows if not row.has_left]
    hands = sum(1 for standing in standings if standing.hand)
    states = Counter(standing.state for standing in standings)
    markup = f"<li>{counted(len(standings), 'pair')}</li>"
    if hands:
        markup += f'<li class="hands">{counted(hands, "hand")} up</li>'
    for state in ("stuck", "quiet"):
        if states[state]:
            markup += f'<li data-state="{state}"><span class="words">{states[state]} {state}</span>'
    return markup


def katas_html(view: View, katas: Katas) -> str:
    """Each is a button that shows only those rows."""
    present = [row for row in view.rows if not row.has_left]
    pairs_at = Counter(row.latest.kata for row in present if row.latest)
    markup = ""
    for kata in in_order(pairs_at):
        label = text(katas.label(kata))
        title = text(f"{counted(pairs_at[kata], 'pair')} at {katas.title(kata)}")
        markup += (
            f'<button type="button" data-filter="{label}" title="{title}">'
            f"<span>{label}</span> <b>{pairs_at[kata]}</b></button>"
        )
    not_begun = len(present) - pairs_at.total()
    if not_begun:
        markup += f"<span>Not begun <b>{not_begun}</b></span>"
    return markup


def failures_html(view: View, katas: Katas) -> str:
    failures = shared_failures(view.rows, view.now)
    if not failures:
        return f'<p class="nothing">{NO_FAILURES}</p>'
    markup = "".join(_failure(failure, katas) for failure in failures[:MOST_FAILURES])
    if len(failures) > MOST_FAILURES:
        markup += f'<p class="nothing">And {len(failures) - MOST_FAILURES} more.</p>'
    return markup


def _failure(failure: SharedFailure, katas: Katas) -> str:
    ids = " ".join(str(row.id) for row in failure.rows)
    heading = f"{katas.label(failure.kata)}: {as_words(failure.test) or 'the same kind of failure'}"
    message = f"<samp {NOT_PROSE}>{text(failure.message)}</samp>"
    if failure.messages_differ:
        message = f"Such as {message}"
    names = sorted((row.name for row in failure.rows), key=str.casefold)
    markup = (
        f'<h2 title="{text(heading)}"><button type="button" data-rows="{ids}" '
        f'title="Show only these">{len(names)} pairs</button> {text(heading)}</h2>'
        f'<p class="said" title="{text(failure.message)}">{message}</p>'
        f"<p>{', '.join(name_html(name) for name in names)}</p>"
    )
    note = katas.note(failure.kata)
    if note:
        markup += f'<p class="note"><b>Common in this kata:</b> {prose(note)}</p>'
    return f"<article>{markup}</article>"
