"""Run in the server's side process: counts a kata's figures on from where it last stopped."""

import time
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from workbook.learner.tally import Figures, Tally
from workbook.room.store import RoomStore

SECONDS_AT_A_TIME = 0.1


@dataclass
class Counted:
    kata: str
    tally: Tally = field(default_factory=Tally)
    last_run: int = 0


_by_learner: dict[int, Counted] = {}  # only their latest kata, so that memory stays flat


def count_on(folder: Path, learner: int, kata: str) -> tuple[Figures, int]:
    """The figures so far, and the id of the last run that they include."""
    if learner not in _by_learner or _by_learner[learner].kata != kata:
        _by_learner[learner] = Counted(kata)
    counted = _by_learner[learner]
    stop_at = time.monotonic() + SECONDS_AT_A_TIME
    for run_id, run in _store_in(folder).runs(learner, kata, after=counted.last_run):
        counted.tally.add(run)
        counted.last_run = run_id
        if time.monotonic() > stop_at:
            break
    return counted.tally.figures, counted.last_run


@cache
def _store_in(folder: Path) -> RoomStore:
    return RoomStore.to_read(folder)
