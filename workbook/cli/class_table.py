"""`kata class`: one table of a class, on the terminal or as JSON, and in files if asked."""

import contextlib
import json
import os
import shutil
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

import click

from workbook.cli.answering import agreed
from workbook.cli.class_text import class_lines
from workbook.learner.store import write_atomically
from workbook.room.classwork.entries import OnDisk, place_of
from workbook.room.classwork.gathering import gather
from workbook.room.classwork.outputs import is_our_csv, is_our_html
from workbook.room.classwork.table import csv_bytes, json_rows
from workbook.room.workers import Workers
from workbook.run.errors import WorkbookError
from workbook.run.source import printable
from workbook.text import classes as words


def show_the_class(
    paths: Sequence[Path], *, as_json: bool, csv: Path | None, html: Path | None, yes: bool
) -> None:
    if csv and html and csv.resolve() == html.resolve():
        raise WorkbookError(words.ONE_FILE_FOR_BOTH)
    if csv:
        _check_that_it_may_be_written(csv, is_our_csv, yes=yes)
    if html:
        _check_that_it_may_be_written(html, is_our_html, yes=yes)

    notes: list[str] = []
    files = {}
    try:
        with _sign_of_life(), Workers() as workers:
            learners = gather(paths, workers, notes.append, keeps_runs=html is not None)
            if csv:
                files[csv] = csv_bytes(learners)
            if html:
                from workbook.room.classwork.as_html import html_bytes  # slow to import

                files[html] = html_bytes(learners, workers, notes)
        for path, data in files.items():
            write_atomically(path, data)
            notes.append(words.WROTE.format(path))
        if as_json:
            click.echo(json.dumps(json_rows(learners), indent=2))
        else:
            click.echo("\n".join(class_lines(learners, _width())))
    finally:  # below the table, or eighty lines would push them off the screen
        for note in notes:
            click.echo(printable(note), err=True)


def _check_that_it_may_be_written(
    path: Path, is_ours: Callable[[bytes], bool], *, yes: bool
) -> None:
    if not path.parent.is_dir():
        raise WorkbookError(words.NO_SUCH_FOLDER.format(path.parent, path.name))
    if not os.path.lexists(path):
        return
    if path.is_symlink() or not path.is_file():
        raise WorkbookError(words.NOT_A_FILE.format(path))
    start = OnDisk(path, place_of(path)).first_bytes()
    if yes or not start or is_ours(start):
        return
    with contextlib.redirect_stdout(sys.stderr):  # stdout may be for JSON
        if not agreed(printable(words.NOT_OUR_OUTPUT.format(path))):
            sys.exit(1)


def _sign_of_life() -> contextlib.AbstractContextManager[object]:
    if not sys.stderr.isatty():
        return contextlib.nullcontext()
    from rich.console import Console

    return Console(stderr=True).status(words.READING, spinner="line")


def _width() -> int:
    """In a file or a pipe, no name is cut."""
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
