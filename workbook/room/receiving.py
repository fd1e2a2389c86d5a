"""Takes the items of one request into the store: each once, in order, and by the room's clock."""

import json
import re
from dataclasses import replace

from workbook.learner.history import LATEST_TIME, Run, parse_run
from workbook.learner.review import without_green_at
from workbook.room import limits
from workbook.room.store import RoomStore, StoredRun
from workbook.sending.protocol import MOST_RUN_BYTES
from workbook.text.lights import light

ID = re.compile(r"[0-9A-Za-z]{1,32}")
KATA_NAME = re.compile(r"k[0-9]{1,4}_[\w-]{1,80}")


def is_a_time(value: object) -> bool:
    return isinstance(value, int | float) and 0 <= value < LATEST_TIME


def _as_a_line(fields: dict[str, object]) -> bytes:
    try:
        return json.dumps(fields).encode()
    except RecursionError:  # it was only just shallow enough to be read
        return b""


class Delivery:
    def __init__(self, store: RoomStore, learner: int, sent_at: float, now: float) -> None:
        self._store = store
        self._learner = learner
        self._now = now
        self._clock_error = sent_at - now
        self._katas = set(store.counts(learner))

    def take(self, item: object) -> bool:
        """Whether the item could be read. One that has been taken before changes nothing."""
        match item:
            case {"id": str(item_id), "run": dict(fields)} if ID.fullmatch(item_id):
                line = _as_a_line(fields)
                run = parse_run(line) if len(line) <= MOST_RUN_BYTES else None
                if run is None or not self._has_a_place_for(run.kata):
                    return False
                if self._is_new(item_id, len(line)):
                    self._take_a_run(run)
                return True
            case {"id": str(item_id), "hand": bool(is_up), "at": at} if ID.fullmatch(item_id):
                if not is_a_time(at):
                    return False
                if self._is_new(item_id, len(item_id)):
                    self._take_a_hand(is_up, at)
                return True
        return False

    def _has_a_place_for(self, kata: str) -> bool:
        if kata in self._katas:
            return True
        return bool(KATA_NAME.fullmatch(kata)) and len(self._katas) < limits.MOST_KATAS

    def _is_new(self, item_id: str, size: int) -> bool:
        if not self._store.note_item(self._learner, item_id):
            return False
        so_far = self._store.member(self._learner).bytes
        self._store.change_member(self._learner, bytes=so_far + size)
        return True

    def _take_a_run(self, sent: Run) -> None:
        run = replace(sent, at=self._by_the_rooms_clock(sent.at))
        self._store.change_member(self._learner, kata=run.kata, active_at=run.at)
        self._katas.add(run.kata)
        last = self._store.last_run(self._learner, run.kata)
        if last is None:
            self._store.add_run(self._learner, StoredRun(run, 1, 0), light(run))
            return
        seconds = without_green_at(run, last.run, last.seconds_without_green)
        if not run.repeats(last.run):
            self._store.add_run(self._learner, StoredRun(run, last.number + 1, seconds), light(run))
        elif run.adds_to(last.run):
            self._store.add_run(self._learner, StoredRun(run, last.number, seconds), None)

    def _take_a_hand(self, is_up: bool, at: float) -> None:
        if not is_up:
            self._store.change_member(self._learner, hand_since=None)
        elif self._store.member(self._learner).hand_since is None:
            self._store.change_member(self._learner, hand_since=self._by_the_rooms_clock(at))

    def _by_the_rooms_clock(self, at: float) -> float:
        """The laptop's clock may have been set since, so the time is kept to what is possible."""
        earliest = self._store.member(self._learner).active_at
        return max(earliest, min(at - self._clock_error, self._now))
