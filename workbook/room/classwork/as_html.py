"""Has a worker make the board's one file. Its reviews parse and compare learners' code."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from workbook.room.board.one_file import one_file_html
from workbook.room.classwork import limits
from workbook.room.classwork.kata_files import course
from workbook.room.classwork.limits import Refused
from workbook.room.classwork.table import Learner
from workbook.room.classwork.workers import Workers
from workbook.text import classes as words


def html_bytes(learners: Sequence[Learner], workers: Workers, say: Callable[[str], None]) -> bytes:
    seconds = limits.SECONDS_FOR_A_HAND_IN + limits.SECONDS_FOR_A_LEARNERS_REVIEWS * len(learners)
    [(_, result)] = workers.map(_page_of, [learners], seconds)
    if isinstance(result, Refused):
        say(words.NO_REVIEWS.format(result))
        return _page_of([replace(learner, runs_of=lambda kata: []) for learner in learners])
    return result


def _page_of(learners: Sequence[Learner]) -> bytes:
    return one_file_html(learners, course()).encode(errors="replace")
