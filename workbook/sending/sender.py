"""The process that sends a workbook's outbox to its room, and keeps the room's news."""

import contextlib
import gc
import math
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from workbook.run.errors import WorkbookError
from workbook.sending import news
from workbook.sending.client import Client, NotTaken, Removed
from workbook.sending.membership import Membership, joined_room
from workbook.sending.news import News
from workbook.sending.outbox import Outbox
from workbook.sending.protocol import MOST_ITEMS
from workbook.sending.standing import LASTING_SECONDS
from workbook.sending.waking import senders_lock
from workbook.text.trouble import trouble

TICK_SECONDS = 0.1
POLL_SECONDS = 5
FIRST_RETRY_SECONDS = 0.25
# After so long with nothing new it ends, and the next run starts another.
IDLE_SECONDS = 3600
IDLE_SECONDS_IF_ITEMS_WAIT = 24 * 3600


class Sender:
    def __init__(
        self, membership: Membership, client: Client, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._membership = membership
        self._client = client
        self._clock = clock
        self._outbox = Outbox(membership.folder)
        self._is_removed = False
        self._seen: list[str] = []  # in the outbox, at the last tick
        self._active_at = clock()
        self._asked_at = -math.inf
        self._failing_since: float | None = None
        self._retry_seconds = 0.0

    @property
    def has_work(self) -> bool:
        if self._is_removed or joined_room(self._membership.root) != self._membership:
            return False
        patience = IDLE_SECONDS_IF_ITEMS_WAIT if self._seen else IDLE_SECONDS
        return self._clock() - self._active_at < patience

    @property
    def has_missed_something(self) -> bool:
        """Whether an item or another membership has come since the last tick."""
        if joined_room(self._membership.root) != self._membership:
            return True
        return not self._is_removed and self._outbox.names() != self._seen

    def tick(self) -> None:
        seconds_since_asking = self._clock() - self._asked_at
        if seconds_since_asking < self._retry_seconds:
            return
        names = self._outbox.names()
        if names != self._seen:
            self._seen = names
            self._active_at = self._clock()
        if not names and seconds_since_asking < POLL_SECONDS:
            return
        began_at = self._clock()
        try:
            self._send()
        except Removed:
            self._stop_for_good()
        except (NotTaken, OSError) as error:
            self._back_off(began_at, error)
        self._asked_at = self._clock()

    def _send(self) -> None:
        # After a failure one item goes alone, in case the batch was too much for the network.
        batch = self._outbox.batch(MOST_ITEMS if self._failing_since is None else 1)
        answer = self._client.send(batch.values())
        passed_over = news.latest(self._membership).passed_over + answer.passed_over
        self._keep(replace(answer, passed_over=passed_over))  # first, so that no hand flickers
        self._outbox.drop(batch)
        self._failing_since = None
        self._retry_seconds = 0.0

    def _back_off(self, began_at: float, error: WorkbookError | OSError) -> None:
        if self._failing_since is None:
            self._failing_since = began_at
        self._retry_seconds = min(max(2 * self._retry_seconds, FIRST_RETRY_SECONDS), POLL_SECONDS)
        if self._clock() - self._failing_since >= LASTING_SECONDS:
            self._keep(replace(news.latest(self._membership), trouble=trouble(error)))

    def _stop_for_good(self) -> None:
        self._is_removed = True
        self._keep(News(is_removed=True))
        with contextlib.suppress(OSError):
            self._outbox.clear()

    def _keep(self, latest: News) -> None:
        if latest != news.latest(self._membership):
            with contextlib.suppress(OSError):  # on a full disk, the sending still goes on
                news.keep(self._membership, latest)


def send_for(root: Path) -> None:
    """Raises the lock's Timeout if another sender is at work."""
    while membership := joined_room(root):
        with senders_lock(membership):
            sender = Sender(membership, Client(membership))
            while sender.has_work:
                sender.tick()
                time.sleep(TICK_SECONDS)
        # A run that found the lock taken has started no other sender, so look once more.
        if not sender.has_missed_something:
            return


def main() -> None:
    gc.enable()
    with contextlib.suppress(TimeoutError):
        send_for(Path(sys.argv[1]))
