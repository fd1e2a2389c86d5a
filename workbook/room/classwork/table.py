"""A class as a table, with a row for each learner and kata: as JSON, and as CSV."""

import csv
import io
import re
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, fields
from typing import Any

from workbook.learner.history import Run
from workbook.learner.tally import Figures

COLUMNS = ["learner", "kata", *(field.name for field in fields(Figures))]
CONTROL_CHARACTER = re.compile(r"[\x00-\x1f\x7f-\x9f]")
# Where a spreadsheet could see a formula begin. In much of Europe, it splits cells at semicolons.
# The last four signs are the full-width forms of the first four.
BEFORE_A_FORMULA = re.compile(r'(?:^|(?<=;))(?=[\s"]*[=+\-@\uff1d\uff0b\uff0d\uff20])')


@dataclass(frozen=True)
class Learner:
    name: str
    figures: dict[str, Figures]  # by the kata's name
    runs_of: Callable[[str], list[Run]]  # reads a kata's runs when asked, without repeats


def in_order(kata_names: Iterable[str]) -> list[str]:
    """By their numbers, so that k100 comes after k99."""
    return sorted(kata_names, key=lambda name: (len(name.partition("_")[0]), name))


def json_rows(learners: Iterable[Learner]) -> list[dict[str, Any]]:
    """A learner who has begun no kata has one row, in which all but the name is None."""
    rows: list[dict[str, Any]] = []
    for learner in learners:
        if not learner.figures:
            rows.append({"learner": learner.name, "kata": None, **asdict(Figures())})
        for kata in in_order(learner.figures):
            rows.append({"learner": learner.name, "kata": kata, **asdict(learner.figures[kata])})
    return rows


def csv_bytes(learners: Iterable[Learner]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    for row in json_rows(learners):
        writer.writerow(_cell(row[column]) for column in COLUMNS)
    # Without a byte-order mark, Excel reads accents in the computer's own code page.
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _cell(value: str | float | None) -> str | float | None:
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, str):
        return BEFORE_A_FORMULA.sub("'", CONTROL_CHARACTER.sub(" ", value))
    return value
