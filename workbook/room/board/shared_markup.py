"""What the live board and its one file both have. static/table.js brings these to life."""

from workbook.markup.inline import NOT_PROSE, spoken, text
from workbook.markup.lights import classes_of, legend_html
from workbook.room.board.katas import Katas
from workbook.text.lights import MEANINGS

LATEST = 0  # in place of the number of a run
NOT_KNOWN = f'<span aria-hidden="true">&ndash;</span>{spoken("not known")}'
FILTER = """<div class="row" role="search">
<span id="matches" role="status"></span>
<button type="button" id="show-all" hidden>Show all</button>
<input type="search" id="filter" aria-label="Filter by name or kata" placeholder="Name or kata"
 autocomplete="off">
</div>"""
KEY = (
    f'<div class="answer key">{legend_html()}'
    "<p>A light opens its run. The arrow keys move among rows and lights.</p></div>"
)


def opens(kata: str, run: int = LATEST) -> str:
    """The attributes of a button that opens its pair's review."""
    return f'data-kata="{text(kata)}" data-run="{run}"'


def found_by(name: str, kata: str, katas: Katas) -> str:
    """The attributes of a row that the filter reads."""
    return f'data-name="{text(name)}" data-about="{text(katas.title(kata))}"'


def name_html(name: str) -> str:
    """A name that runs from right to left must not turn round the words beside it."""
    return f"<bdi {NOT_PROSE}>{text(name)}</bdi>"


def kata_html(kata: str, katas: Katas) -> str:
    if kata not in katas.by_name:
        return text(kata)
    return f"<b>{katas.number(kata)}</b> {text(katas.by_name[kata].title)}"


def light_button(letter: str, which_run: str, attributes: str) -> str:
    """The arrow keys reach it, and Tab does not."""
    words = f"{text(which_run)}: {MEANINGS[letter]}"
    return (
        f'<button {attributes} class="{classes_of(letter)}" tabindex="-1" '
        f'title="{words}" aria-label="{words}">{letter}</button>'
    )


def review_dialog(actions: str = "") -> str:
    return f"""<dialog id="pair" aria-labelledby="pairs-name">
<div class="row"><h2 id="pairs-name" {NOT_PROSE}></h2>{actions}
<button type="button" data-close autofocus>Close</button></div>
<div id="review" class="answer" tabindex="0" role="region" aria-label="Review"></div>
</dialog>"""
