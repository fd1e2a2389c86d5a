"""Joins the history in a ZIP of work to a workbook's own."""

import heapq
import math
from collections.abc import Sequence
from dataclasses import dataclass

from workbook.course.catalogue import Catalogue
from workbook.learner.history import History, Run, parse_run
from workbook.learner.store import write_atomically
from workbook.learner.untouched import is_the_starter
from workbook.run.source import Source


@dataclass(frozen=True)
class Entry:
    """A line of a history. One that cannot be read has no kata, and the time of the line before."""

    line: bytes
    kata: str | None
    at: float
    is_work: bool  # it is a run of anything but the kata's starters


def has_work(catalogue: Catalogue, history: bytes) -> bool:
    return any(entry.is_work for entry in _entries(catalogue, history))


def join_history(catalogue: Catalogue, other_history: bytes) -> int:
    """Add the other's runs in order of time, and return how many were new.

    Each history keeps its own order, even where its clock was put back.
    """
    path = History(catalogue.root).path
    all_here = _entries(catalogue, path.read_bytes() if path.exists() else b"")
    all_there = _entries(catalogue, other_history)
    here = _without_visits(all_here, all_there)
    there = _without_visits(all_there, all_here)

    lines_here = {entry.line for entry in all_here}
    new = [entry for entry in there if entry.line not in lines_here]
    if new:
        lines_there = {entry.line for entry in there}
        only_here = [entry for entry in here if entry.line not in lines_there]
        joined = heapq.merge(there, only_here, key=lambda entry: entry.at)
        path.parent.mkdir(exist_ok=True)
        write_atomically(path, b"".join(entry.line + b"\n" for entry in joined))
    return sum(1 for entry in new if entry.kata)


def _without_visits(entries: Sequence[Entry], others: Sequence[Entry]) -> list[Entry]:
    """Leave out the runs of a kata that was only opened here, after it was begun in the other.

    The page runs a starter as soon as it shows it. Among the learner's runs, that would look
    like a reset, and the next green like a whole kata solved in one step.
    """
    worked_on = {entry.kata for entry in entries if entry.is_work}
    shared_lines = {other.line for other in others}
    begun_at: dict[str | None, float] = {}
    for other in others:
        if other.is_work:
            begun_at.setdefault(other.kata, other.at)

    kept = []
    for entry in entries:
        is_a_visit = entry.kata not in worked_on and entry.line not in shared_lines
        if not is_a_visit or entry.at < begun_at.get(entry.kata, math.inf):
            kept.append(entry)
    return kept


def _entries(catalogue: Catalogue, history: bytes) -> list[Entry]:
    starters = {kata.name: catalogue.starters(kata) for kata in catalogue.katas}
    entries = []
    at = 0.0
    for line in history.splitlines():
        run = parse_run(line)
        if run:
            at = run.at
            is_work = not _is_of_the_starters(run, starters.get(run.kata, []))
            entries.append(Entry(line, run.kata, at, is_work))
        else:
            entries.append(Entry(line, None, at, is_work=False))
    return entries


def _is_of_the_starters(run: Run, starters: Sequence[Source]) -> bool:
    by_name = {starter.path.name: starter for starter in starters}
    for name in run.files:
        starter = by_name.get(name)
        if starter is None or not is_the_starter(run.text(name), starter):
            return False
    return True
