"""`kata export`: writes the learner's work to the ZIP that the page and `kata init` take."""

import os
import sys
from pathlib import Path

from workbook.app import in_a_room
from workbook.cli.answering import agreed
from workbook.course.catalogue import Catalogue
from workbook.learner import exporting
from workbook.learner.store import write_atomically
from workbook.run.source import printable
from workbook.text import moved_work as words
from workbook.text.failures import counted

USUAL_NAME = "katas-work.zip"  # as the page calls it


def export_work(catalogue: Catalogue, file: Path, learners_name: str, *, yes: bool) -> list[str]:
    """Write the whole ZIP or nothing, and return what to tell the learner."""
    target = _zip_named_by(file)
    export = exporting.pick_work(catalogue)
    data = exporting.zip_work(
        catalogue, export, learners_name.strip() or _name_in_a_room(catalogue)
    )
    must_ask = os.path.lexists(target) and not yes
    if must_ask and not agreed(printable(words.ASK_TO_REPLACE.format(target))):
        sys.exit(1)
    write_atomically(target, data)

    count = len(export.edited) + len(export.added)
    lines = [words.EXPORTED.format(target, counted(count, "file"))]
    if count == 0:
        lines.append(words.NOTHING_CHANGED_YET)
    lines += words.listed(words.ADDED, [path.as_posix() for path in export.added])
    lines += words.altered(export.altered)
    lines += words.listed(words.NOT_EXPORTED, [path.as_posix() for path in export.left_out])
    return [*lines, words.WHERE_IT_GOES]


def _name_in_a_room(catalogue: Catalogue) -> str:
    standing = in_a_room.standing(catalogue, here=None)
    return standing.name if standing else ""


def _zip_named_by(file: Path) -> Path:
    """It always ends in .zip, so `kata export game_loop.py` cannot replace that file."""
    if file.is_dir():
        return file / USUAL_NAME
    if file.suffix.lower() == ".zip":
        return file
    return file.with_name(f"{file.name}.zip")
