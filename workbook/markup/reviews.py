"""A kata's review as HTML: its summary, and then every run, each of which opens its change."""

from pathlib import Path

from workbook.markup.blocks import blocks_html, pieces_html
from workbook.markup.diffs import LINES_OF_CONTEXT, diff_html
from workbook.markup.inline import Files, text
from workbook.markup.verdicts import headline_html
from workbook.text import reviews
from workbook.text.reviews import FileChange, KataReview

RUNS_IN_A_FOLD = 50


def review_html(review: KataReview, root: Path) -> str:
    summary = blocks_html(review.summary(), root)
    if not review.runs:
        return summary
    files = Files(root)
    newest_first = range(len(review.runs) - 1, -1, -1)
    folds = []
    for start in range(0, len(newest_first), RUNS_IN_A_FOLD):
        indexes = newest_first[start : start + RUNS_IN_A_FOLD]
        runs = "".join(_run(review, index, files) for index in indexes)
        if start > 0:
            title = f"Runs {indexes[-1] + 1} to {indexes[0] + 1}"
            runs = f'<details class="older"><summary>{title}</summary>{runs}</details>'
        folds.append(runs)
    return f"{summary}<h3>Each run and its change, newest first</h3>{''.join(folds)}"


def run_heading_html(review: KataReview, index: int) -> str:
    run = review.runs[index]
    ends = review.ends_of_steps.get(index, [])
    summary = (
        f"<b>Run {index + 1}</b> <time>{reviews.time_of(run)}</time> "
        f'<span class="outcome">{headline_html(reviews.headline_of_a_run(run))}</span>'
    )
    return summary + "".join(f' <span class="step">{text(end)}</span>' for end in ends)


def _run(review: KataReview, index: int, files: Files) -> str:
    summary = run_heading_html(review, index)
    diffs = "".join(_diff(change) for change in review.changes(index))
    if not diffs:
        diffs = f"<p>{reviews.NO_CHANGE}</p>"
    message = pieces_html(reviews.message_of_a_run(review.runs[index]), files)
    state = " open" if index == len(review.runs) - 1 else ""
    return f'<details class="run"{state}><summary>{summary}</summary>{diffs}{message}</details>'


def _diff(change: FileChange) -> str:
    """Lines that are far above or below the change are left out, since a history may be long."""
    name, before, after = change
    same_at_the_top = _lines_alike(before, after)
    same_at_the_end = _lines_alike(before[same_at_the_top:][::-1], after[same_at_the_top:][::-1])
    top = max(0, same_at_the_top - LINES_OF_CONTEXT)
    end = max(0, same_at_the_end - LINES_OF_CONTEXT)
    old_lines = before[top : len(before) - end]
    new_lines = after[top : len(after) - end]
    return diff_html(name, old_lines, new_lines, ("before", "after"), first_line=top + 1)


def _lines_alike(one: list[str], other: list[str]) -> int:
    """How many there are before the first difference."""
    for count, (line, others_line) in enumerate(zip(one, other, strict=False)):
        if line != others_line:
            return count
    return min(len(one), len(other))
