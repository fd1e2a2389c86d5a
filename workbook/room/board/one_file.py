"""A class as one HTML file, to read afterwards. It holds all that it needs, and asks for nothing.

Hand-ins come from different days, so its lights stand side by side, and not along the time.
"""

import base64
import gzip
from collections.abc import Sequence

from workbook.course.catalogue import Catalogue
from workbook.learner.history import Run
from workbook.learner.tally import Figures
from workbook.markup.inline import NOT_PROSE, text
from workbook.room.board import assets, shared_markup
from workbook.room.board.katas import Katas
from workbook.room.board.pages import document
from workbook.room.board.review import review_of_the_latest
from workbook.room.board.shared_markup import NOT_KNOWN, found_by, kata_html, name_html, opens
from workbook.room.classwork.table import Learner, in_order
from workbook.text.failures import counted
from workbook.text.lights import light
from workbook.text.steps import duration

MOST_LIGHTS = 24
MOST_RUNS = 100  # in one review
HEADINGS = [
    "Learner",
    "Kata",
    "Done",
    "Runs",
    "Test-first cycles",
    "Median cycle",
    "Longest without green",
    "Own tests",
    "Bugs caught",
    "Latest runs",
]
AS_REPORTED = (
    "This shows what each learner's computer reported. None of their code was run to make it, so "
    "check a hand-in yourself before you mark it. A dash means that a figure is not known."
)


def one_file_html(learners: Sequence[Learner], catalogue: Catalogue) -> str:
    katas = Katas(catalogue)
    rows = [rows_html(learner, katas) for learner in learners]
    return around_the_rows(rows, learners, katas, notes=[])


def around_the_rows(
    rows: Sequence[str], learners: Sequence[Learner], katas: Katas, notes: Sequence[str]
) -> str:
    headings = "".join(f'<th scope="col">{heading}</th>' for heading in HEADINGS)
    body = f"""<header class="row"><h1>The class</h1>
<b>{counted(len(learners), "learner")}</b></header>
<main id="class"><p>{AS_REPORTED}</p>{_notes(notes)}{shared_markup.KEY}
<div class="above row"><div id="katas" class="row" role="group" aria-label="Katas">
{_katas(learners, katas)}</div>{shared_markup.FILTER}</div>
<div class="scrolls" tabindex="0" role="group" aria-label="The table">
<table><thead><tr>{headings}</tr></thead><tbody>{"".join(rows)}</tbody></table></div></main>
{shared_markup.review_dialog()}"""
    return document("The class", _head(), body)


def _notes(notes: Sequence[str]) -> str:
    """Whoever marks from this file must see that a hand-in is missing from it."""
    if not notes:
        return ""
    items = "".join(f"<li>{text(note)}</li>" for note in notes)
    title = f"{counted(len(notes), 'note')} on the hand-ins"
    return f"<details open><summary>{title}</summary><ul>{items}</ul></details>"


def _head() -> str:
    style = assets.stylesheet("table.css", "one-file.css")
    script = assets.script("table.js")
    policy = (
        f"default-src 'none'; img-src data:; style-src {assets.source_for_a_policy(style)}; "
        f"script-src {assets.source_for_a_policy(script)}"
    )
    return (
        '<meta name="generator" content="kata class">\n'  # it may replace such a file unasked
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        f'<style>{style}</style>\n<script type="module">{script}</script>'
    )


def _katas(learners: Sequence[Learner], katas: Katas) -> str:
    markup = ""
    for kata in in_order({kata for learner in learners for kata in learner.figures}):
        begun = [learner.figures[kata] for learner in learners if kata in learner.figures]
        done = sum(1 for figures in begun if figures.done)
        not_known = sum(1 for figures in begun if figures.done is None)
        count = f"{done} of {len(begun)} done"
        if not_known:
            count += f", {not_known} not known"
        label = text(katas.label(kata))
        markup += (
            f'<button type="button" data-filter="{label}"><span>{label}</span> '
            f"<b>{count}</b></button>"
        )
    return markup


def rows_html(learner: Learner, katas: Katas) -> str:
    """Tab stops at each learner's first row, and the arrow keys reach the others."""
    name = f'<th scope="row">{name_html(learner.name)}</th>'
    if not learner.figures:
        cell = f'<td colspan="{len(HEADINGS) - 1}">No runs</td>'
        return f'<tr class="first" {found_by(learner.name, "", katas)}>{name}{cell}</tr>'
    markup = ""
    for kata in in_order(learner.figures):
        is_first = not markup
        runs = learner.runs_of(kata)
        attributes = found_by(learner.name, kata, katas)
        attributes += f' data-review="{_packed(kata, runs, katas)}"'
        if is_first:
            attributes += ' class="first"'
        stop = "" if is_first else ' tabindex="-1"'
        button = f"<button {opens(kata)}{stop}>{kata_html(kata, katas)}</button>"
        cells = [button, *_figures(learner.figures[kata]), _strip(runs)]
        markup += f"<tr {attributes}>{name}{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>"
    return markup


def _figures(figures: Figures) -> list[str]:
    done = {True: '<b class="done">Done</b>', False: "Not yet", None: NOT_KNOWN}
    bugs = NOT_KNOWN if figures.bugs is None else f"{figures.bugs_caught} of {figures.bugs}"
    return [
        done[figures.done],
        _count(figures.runs),
        _count(figures.test_first_cycles),
        _time(figures.median_cycle_seconds),
        _time(figures.longest_without_green_seconds),
        _count(figures.own_tests),
        bugs,
    ]


def _count(number: int | None) -> str:
    return NOT_KNOWN if number is None else str(number)


def _time(seconds: float | None) -> str:
    return NOT_KNOWN if seconds is None else duration(seconds)


def _strip(runs: Sequence[Run]) -> str:
    markup = ""
    for number, run in list(enumerate(runs, start=1))[-MOST_LIGHTS:]:
        markup += shared_markup.light_button(light(run), f"Run {number}", f'data-run="{number}"')
    return f'<div class="strip" {NOT_PROSE}>{markup}</div>'


def _packed(kata: str, runs: Sequence[Run], katas: Katas) -> str:
    """A review shrinks to about a tenth, and a browser need not parse it until it is opened."""
    review = review_of_the_latest(kata, runs, MOST_RUNS, katas)
    return base64.b64encode(gzip.compress(review.encode(), mtime=0)).decode()
