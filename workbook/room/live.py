"""A room while it runs: what learners and the facilitator can do, and what the board then shows.

Each change is stored first. The rows are then read back, so they never show what is not stored.
"""

import contextlib
import hashlib
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from workbook.learner.tally import Figures
from workbook.room import limits, refusals
from workbook.room.names import name_for
from workbook.room.reading_rows import row_of
from workbook.room.receiving import Delivery
from workbook.room.refusals import Refusal
from workbook.room.rows import Row, View
from workbook.room.store import RoomStore

PROTOCOL = 1


class LiveRoom:
    def __init__(
        self, store: RoomStore, learners_address: str, clock: Callable[[], float] = time.time
    ) -> None:
        self.store = store
        self.learners_address = learners_address
        self.settings = store.settings()
        self.on_runs: Callable[[int], None] = lambda learner: None
        self._clock = clock
        self._trouble = ""
        self._version = 0
        self._rows: dict[int, Row] = {}
        self._next_version()
        for member in store.members():
            self._read_the_row(member.id)

    def view(self) -> View:
        return View(
            list(self._rows.values()),
            self._clock(),
            self._version,
            self.learners_address,
            self.settings.is_closed,
            self.settings.invited_to,
            self._trouble,
        )

    def row(self, learner: int) -> Row:
        if learner not in self._rows:
            raise Refusal("removed", refusals.NO_SUCH_ROW)
        return self._rows[learner]

    # For learners

    def knows(self, token: str) -> bool:
        return self.store.member_with(_hashed(token)) is not None

    def learner_with(self, token: str) -> int:
        member = self.store.member_with(_hashed(token))
        if member is None:
            raise Refusal("unknown", refusals.UNKNOWN)
        self._refuse_the_removed(member.id)
        return member.id

    def join(self, token: str, name: str) -> int:
        member = self.store.member_with(_hashed(token))
        if member:
            self._refuse_the_removed(member.id)
            self._change(member.id, name=self._name_for(name, member.id), has_left=False)
            return member.id
        if self.settings.is_closed:
            raise Refusal("closed", refusals.CLOSED)
        if len(self._rows) >= limits.MOST_LEARNERS:
            raise Refusal("full", refusals.NO_PLACE.format(limits.MOST_LEARNERS))
        with self._storing():
            learner = self.store.add_member(_hashed(token), self._name_for(name), self._clock())
        self._read_the_row(learner)
        return learner

    def receive(self, learner: int, sent_at: float, items: Sequence[object]) -> int:
        """Store all the items or none. Returns how many of them could not be read."""
        self._refuse_the_removed(learner)
        if not items:
            return 0
        self._refuse_without_space(learner)
        with self._storing():
            delivery = Delivery(self.store, learner, sent_at, self._clock())
            were_read = [delivery.take(item) for item in items]
        self._report_trouble("")
        self._read_the_row(learner)
        self.on_runs(learner)
        return were_read.count(False)

    def leave(self, learner: int) -> None:
        self._change(learner, has_left=True, hand_since=None)

    def news_for(self, learner: int) -> dict[str, Any]:
        row = self.row(learner)
        invitation = None
        if self.settings.invited_to:
            invitation = {"id": self.settings.invitations, "kata": self.settings.invited_to}
        return {
            "room": PROTOCOL,
            "name": row.name,
            "hand": row.hand_since is not None,
            "invitation": invitation,
        }

    # For the facilitator

    def rename(self, learner: int, name: str) -> None:
        self._change(learner, name=self._name_for(name, learner))

    def remove(self, learner: int) -> None:
        """Their runs stay in the store, and are shown nowhere."""
        self._change(learner, is_removed=True)
        del self._rows[learner]

    def lower_hand(self, learner: int) -> None:
        self._change(learner, hand_since=None)

    def set_closed(self, is_closed: bool) -> None:
        self._change_settings(is_closed=is_closed)

    def invite(self, kata_name: str) -> None:
        """An empty name withdraws the invitation."""
        self._change_settings(invited_to=kata_name, invitations=self.settings.invitations + 1)

    # For the counter

    def keep_figures(self, learner: int, kata: str, figures: Figures, counted_to: int) -> None:
        with self._storing():
            self.store.keep_figures(learner, kata, figures, counted_to)
        if learner in self._rows:
            self._read_the_row(learner)

    def give_up_counting(self, learner: int, kata: str) -> None:
        with self._storing():
            self.store.give_up_counting(learner, kata)
        if learner in self._rows:
            self._read_the_row(learner)

    def _refuse_the_removed(self, learner: int) -> None:
        if learner not in self._rows:
            raise Refusal("removed", refusals.REMOVED)

    def _refuse_without_space(self, learner: int) -> None:
        if self.store.member(learner).bytes >= limits.MOST_BYTES_EACH:
            raise Refusal("full", refusals.NO_SPACE_FOR_YOU)
        if self.store.size() >= limits.MOST_BYTES:
            self._report_trouble(refusals.NO_SPACE.format(limits.MOST_BYTES / 10**9))
            raise Refusal("full", self._trouble)

    def _name_for(self, typed: str, learner: int | None = None) -> str:
        return name_for(typed, [row.name for row in self._rows.values() if row.id != learner])

    def _change(self, learner: int, **columns: object) -> None:
        row = self.row(learner)
        with self._storing():
            self.store.change_member(row.id, **columns)
        self._read_the_row(row.id)

    def _change_settings(self, **changes: Any) -> None:
        settings = replace(self.settings, **changes)
        with self._storing():
            self.store.keep_settings(settings)
        self.settings = settings
        self._next_version()

    @contextlib.contextmanager
    def _storing(self) -> Iterator[None]:
        try:
            with self.store.transaction():
                yield
        except sqlite3.Error as error:
            self._report_trouble(refusals.CANNOT_STORE.format(error))
            raise Refusal("full", self._trouble) from error

    def _report_trouble(self, sentence: str) -> None:
        self._trouble = sentence
        self._next_version()

    def _read_the_row(self, learner: int) -> None:
        self._rows[learner] = row_of(self.store, learner, self._next_version())

    def _next_version(self) -> int:
        """It keeps up with the clock, so that it goes on growing after a restart."""
        self._version = max(self._version + 1, int(self._clock() * 1000))
        return self._version


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
