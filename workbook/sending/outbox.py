"""The runs and hands that wait for a room, as a file each, so that writers need no lock."""

import json
import os
import re
import time
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from workbook.learner.history import Run
from workbook.learner.store import json_object, modified
from workbook.run.source import with_retries
from workbook.sending.membership import write_stored
from workbook.sending.protocol import MOST_RUN_BYTES, Item, hand_item, run_item

MOST_WAITING = 1000  # a day with a save every 30 s. Each save lists them, so more would slow it
BATCH_BYTES = MOST_RUN_BYTES  # less than a room takes, so that a slow network is done in time
# The number gives the order, since a clock can be set back. The id keeps two writers apart.
NAME = re.compile(r"[0-9]{9}-\w+\.(run|up|down)")


class Waiting(NamedTuple):
    runs: int
    hand: bool | None  # as it will be once all is sent. None if no hand waits
    seconds: float  # that the oldest has waited
    is_full: bool


class Outbox:
    def __init__(self, rooms_folder: Path) -> None:
        self._folder = rooms_folder / "outbox"

    def add_run(self, run: Run) -> None:
        self._add(run_item(run), "run")

    def add_hand(self, *, is_up: bool) -> None:
        self._add(hand_item(is_up=is_up, at=time.time()), "up" if is_up else "down")

    def names(self) -> list[str]:
        """Oldest first."""
        try:
            names = os.listdir(self._folder)  # noqa: PTH208 - making paths takes ten times as long
        except OSError:
            return []
        return sorted(filter(NAME.fullmatch, names))

    def paths(self) -> list[Path]:
        return [self._folder / name for name in self.names()]

    def waiting(self) -> Waiting:
        names = self.names()
        hands = [name.endswith(".up") for name in names if not name.endswith(".run")]
        written_at = modified(self._folder / names[0]) if names else 0.0
        return Waiting(
            runs=len(names) - len(hands),
            hand=hands[-1] if hands else None,
            seconds=time.time() - written_at if written_at else 0.0,
            is_full=len(names) >= MOST_WAITING,
        )

    def batch(self, most_items: int) -> dict[Path, Item]:
        """The oldest items. A damaged one is dropped, or it would wait for ever."""
        items: dict[Path, Item] = {}
        size = 0
        for path in self.paths():
            try:
                item = json_object(with_retries(path.read_bytes)).get("item")
            except FileNotFoundError:  # another process has sent it meanwhile
                continue
            if not isinstance(item, dict):
                self.drop([path])
                continue
            size += len(json.dumps(item))
            if items and (size > BATCH_BYTES or len(items) == most_items):
                break
            items[path] = item
        return items

    def drop(self, paths: Iterable[Path]) -> None:
        for path in paths:
            with_retries(path.unlink, True)  # another process may have dropped it

    def clear(self) -> None:
        self.drop(self.paths())

    def _add(self, item: Item, kind: str) -> None:
        """When it is full the oldest goes, since a facilitator needs the latest most."""
        names = self.names()
        number = int(names[-1].partition("-")[0]) + 1 if names else 1
        write_stored(self._folder / f"{number:09}-{item['id']}.{kind}", {"item": item})
        if len(names) >= MOST_WAITING:
            self.drop([self._folder / names[0]])
