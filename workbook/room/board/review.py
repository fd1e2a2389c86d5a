"""A pair's review of one kata, as the facilitator reads it. Making it parses their code."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from workbook.learner.history import Run, is_code
from workbook.learner.steps import steps_in
from workbook.markup.blocks import blocks_html, pieces_html
from workbook.markup.diffs import cut_short, listing_html, plain_diff_html
from workbook.markup.inline import Files, text
from workbook.markup.reviews import run_heading_html
from workbook.room.board.katas import Katas
from workbook.room.board.shared_markup import opens
from workbook.room.classwork.table import in_order
from workbook.text import reviews
from workbook.text.blocks import Block, Lines
from workbook.text.calls import Offer
from workbook.text.failures import counted
from workbook.text.pieces import Heading
from workbook.text.reviews import KataReview

RUNS_AT_A_TIME = 20
MOST_MESSAGE_LINES = 20
MOST_FILES = 5  # of one run
NO_RUNS = "<p>There are no runs to show yet.</p>"
NO_FILES = "<p>The files of this run were too big to keep.</p>"


def review_at(
    kata: str, runs: Sequence[Run], number: int, their_katas: Iterable[str], katas: Katas
) -> str:
    """The runs around the one with that number, or else around the latest."""
    if not runs:
        return NO_RUNS
    if not 1 <= number <= len(runs):
        number = len(runs)
    newest = min(len(runs), max(number + RUNS_AT_A_TIME // 2, RUNS_AT_A_TIME))
    oldest = max(1, newest - RUNS_AT_A_TIME + 1)
    review = _review_of(kata, runs, katas)
    markup = _runs(review, oldest, newest, opened=number, can_ask_for_more=True)
    if newest < len(runs):
        markup = f"<p><button {opens(kata, newest + 1)}>Newer runs</button></p>{markup}"
    if oldest > 1:
        markup += f"<p><button {opens(kata, oldest - 1)}>Older runs</button></p>"
    choice = _choice_of_kata(kata, their_katas, katas)
    return choice + _in_columns(markup, review, number, katas)


def review_of_the_latest(kata: str, runs: Sequence[Run], most_runs: int, katas: Katas) -> str:
    """For a file, which cannot ask for more."""
    if not runs:
        return NO_RUNS
    oldest = max(1, len(runs) - most_runs + 1)
    review = _review_of(kata, runs, katas)
    markup = _runs(review, oldest, len(runs), opened=len(runs), can_ask_for_more=False)
    if oldest > 1:
        markup += f"<p>The figures count the {oldest - 1} older runs, which are left out here.</p>"
    return _in_columns(markup, review, len(runs), katas)


def _review_of(name: str, runs: Sequence[Run], katas: Katas) -> KataReview:
    catalogue = katas.catalogue
    if name in katas.by_name:
        kata = katas.by_name[name]
        return KataReview(kata, runs, steps_in(runs), catalogue.starters(kata), [])
    stand_in = replace(catalogue.katas[0], name=name)  # only its name is shown
    return KataReview(stand_in, runs, steps_in(runs), [], [])


def _choice_of_kata(shown: str, their_katas: Iterable[str], katas: Katas) -> str:
    buttons = ""
    for kata in in_order(their_katas):
        pressed = "true" if kata == shown else "false"
        label = text(katas.label(kata))
        buttons += f'<button {opens(kata)} aria-pressed="{pressed}">{label}</button>'
    return f'<div class="row" role="group" aria-label="Their katas">{buttons}</div>'


def _in_columns(runs: str, review: KataReview, opened: int, katas: Katas) -> str:
    title = f"{katas.title(review.kata.name)}, in {counted(len(review.runs), 'run')}"
    summary = blocks_html(map(_for_an_onlooker, review.summary()), katas.catalogue.root)
    return (
        f'<div class="columns"><div><h3>{text(title)}</h3>{runs}</div>'
        f"<div>{_whole_files(review, opened)}"
        f"<h3>Their summary, as they see it</h3>{summary}</div></div>"
    )


def _whole_files(review: KataReview, number: int) -> str:
    """The mistake is often in a file that the run did not change. Code comes before tests."""
    run = review.runs[number - 1]
    names = sorted(run.files, key=lambda name: not is_code(name))[:MOST_FILES]
    if not names:
        return ""
    listings = "".join(listing_html(name, run.text(name).splitlines()) for name in names)
    return f"<h3>Their files at run {number}</h3>{listings}"


def _for_an_onlooker(block: Block) -> Block:
    """Without its title, and the buttons that only the learner could press."""
    if not isinstance(block, Lines):
        return block
    return Lines([piece for piece in block.pieces if not isinstance(piece, Heading | Offer)])


def _runs(
    review: KataReview, oldest: int, newest: int, opened: int, *, can_ask_for_more: bool
) -> str:
    markup = ""
    for number in range(newest, oldest - 1, -1):
        state = " open" if number == opened else ""
        more = ""
        if can_ask_for_more and number != opened:
            more = f"<p><button {opens(review.kata.name, number)}>Show the whole files</button></p>"
        markup += (
            f'<details class="run" data-number="{number}"{state}>'
            f"<summary>{run_heading_html(review, number - 1)}</summary>"
            f"{_message(review, number - 1)}{_change(review, number - 1)}{more}</details>"
        )
    return markup


def _message(review: KataReview, index: int) -> str:
    run = review.runs[index]
    lines = [cut_short(line) for line in run.message[:MOST_MESSAGE_LINES]]
    pieces = reviews.message_of_a_run(replace(run, message=lines))
    return pieces_html(pieces, Files(review.kata.root))


def _change(review: KataReview, index: int) -> str:
    if not review.runs[index].files:
        return NO_FILES
    changes = review.changes(index)
    if not changes:
        return f"<p>{reviews.NO_CHANGE}</p>"
    markup = "".join(plain_diff_html(*change) for change in changes[:MOST_FILES])
    if len(changes) > MOST_FILES:
        markup += f"<p>Left out: {counted(len(changes) - MOST_FILES, 'more file')}.</p>"
    return markup
