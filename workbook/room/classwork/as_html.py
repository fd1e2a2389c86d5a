"""Has the workers make the board's one file. Its reviews parse and compare learners' code."""

from collections.abc import Sequence
from dataclasses import replace

from workbook.room.board.katas import Katas
from workbook.room.board.one_file import around_the_rows, rows_html
from workbook.room.classwork import limits
from workbook.room.classwork.kata_files import course
from workbook.room.classwork.limits import Refused
from workbook.room.classwork.table import Learner
from workbook.room.workers import Workers
from workbook.text import classes as words


def html_bytes(learners: Sequence[Learner], workers: Workers, notes: list[str]) -> bytes:
    """The file has the notes, and any that are added here."""
    rows = {}
    for learner, result in workers.map(_rows_of, learners, limits.SECONDS_FOR_A_HAND_IN):
        if isinstance(result, Refused):
            notes.append(words.NO_REVIEWS.format(learner.name, result))
            result = _rows_of(replace(learner, runs_of=lambda kata: []))
        rows[learner.name] = result
    in_order = [rows[learner.name] for learner in learners]
    return around_the_rows(in_order, learners, Katas(course()), notes).encode(errors="replace")


def _rows_of(learner: Learner) -> str:
    return rows_html(learner, Katas(course()))
