"""What the board asks for that parses learners' code. The server runs each in another process."""

from collections.abc import Sequence
from pathlib import Path

from workbook.course.clean_copy import installed_course
from workbook.room.board.katas import Katas
from workbook.room.board.one_file import one_file_html
from workbook.room.board.review import review_at
from workbook.room.classwork.table import csv_bytes
from workbook.room.reading import learners_in, runs_in


def review(folder: Path, learner: int, kata: str, number: int, their_katas: Sequence[str]) -> str:
    runs = runs_in(folder, learner, kata)
    return review_at(kata, runs, number, their_katas, Katas(installed_course()))


def table_as_csv(folder: Path) -> bytes:
    return csv_bytes(learners_in(folder))


def table_as_html(folder: Path) -> bytes:
    return one_file_html(learners_in(folder), installed_course()).encode()
