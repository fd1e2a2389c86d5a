"""Adds, renames and deletes a learner's files, since the page has no file manager to do it."""

import re
from pathlib import Path

from workbook.app.answers import Answer
from workbook.course.kata import Kata
from workbook.learner.store import Store
from workbook.run.errors import WorkbookError
from workbook.text import own_files as words
from workbook.text.blocks import Lines
from workbook.text.calls import Backup

NAME = re.compile(r"[\w-]{1,60}\.\w{1,10}")


def change_file(kata: Kata, *, old: str | None, new: str | None) -> Answer:
    """With no `old` name, the file is added. With no `new` name, it is deleted."""
    if old is None:
        _free_path(kata, new or "").touch()
        return Answer([])

    path = kata.folder / old
    if old in (*Kata.TEXTS, *kata.editable_names) or path in kata.supplied_paths:
        raise WorkbookError(words.CAME_WITH_THE_KATA.format(old))
    if new is None:
        backup = Store(kata.root).back_up(path)
        path.unlink()
        return Answer([Lines([words.DELETED.format(old), Backup(backup)])])

    renamed = _free_path(kata, new, instead_of=path)
    backup = Store(kata.root).back_up(path)
    path.rename(renamed)
    return Answer([Lines([words.RENAMED.format(old, renamed.name), Backup(backup)])])


def _free_path(kata: Kata, typed: str, instead_of: Path | None = None) -> Path:
    name = typed.strip()
    if not NAME.fullmatch(name):
        raise WorkbookError(words.WRONG_NAME)
    for path in kata.folder.iterdir():
        # The work may go on to Windows or macOS, where capitals make no other name.
        if path != instead_of and path.name.casefold() == name.casefold():
            raise WorkbookError(words.TAKEN.format(path.name))
    return kata.folder / name
