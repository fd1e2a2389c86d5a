"""A room's folder as the learners of a class. The room may be running meanwhile."""

import contextlib
import sqlite3
import zlib
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from workbook.learner.history import Run, without_repeats
from workbook.learner.tally import Figures, Tally
from workbook.room.classwork.table import Learner
from workbook.room.store import FILE, UNREADABLE, Count, RoomStore
from workbook.run.errors import WorkbookError


def is_a_room(folder: Path) -> bool:
    return (folder / FILE).is_file()


def learners_in(folder: Path) -> list[Learner]:
    learners = []
    with _opened(folder) as store:
        for member in store.members():
            figures = {}
            for kata, count in store.counts(member.id).items():
                figures[kata] = _figures(store, member.id, kata, count)
            learners.append(Learner(member.name, figures, partial(runs_in, folder, member.id)))
    return learners


def runs_in(folder: Path, learner: int, kata: str) -> list[Run]:
    """`learner` is the id of a row. A light's number counts these runs."""
    with _opened(folder) as store:
        return list(without_repeats(run for _, run in store.runs(learner, kata)))


def _figures(store: RoomStore, learner: int, kata: str, count: Count) -> Figures:
    if count.is_up_to_date:
        return count.figures or Figures()
    tally = Tally()
    for _, run in store.runs(learner, kata):
        tally.add(run)
    return tally.figures


@contextlib.contextmanager
def _opened(folder: Path) -> Iterator[RoomStore]:
    try:
        with contextlib.closing(RoomStore.to_read(folder)) as store:
            yield store
    except (sqlite3.Error, zlib.error) as error:
        raise WorkbookError(UNREADABLE.format(folder / FILE, error)) from error
