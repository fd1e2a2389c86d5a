"""The failures that several pairs are on at the same moment."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from workbook.room.board.standing import ABSENT, seconds_without_green, standing_of
from workbook.room.rows import Latest, Row
from workbook.text import causes
from workbook.text.lights import STUCK_SECONDS

# What differs between two pairs who have made the same mistake: their names and their numbers.
PARTICULARS = re.compile(r"'[^']*'|-?\d[\d.]*")


class SharedFailure(NamedTuple):
    kata: str
    test: str  # nothing, if the tests are their own, or none ran
    message: str  # the commonest
    messages_differ: bool
    rows: list[Row]


class _Key(NamedTuple):
    kata: str
    test: str = ""
    kind_of_message: str = ""


def shared_failures(rows: Iterable[Row], now: float) -> list[SharedFailure]:
    """The most widely shared come first."""
    rows_by_key: dict[_Key, list[Row]] = {}
    for row in rows:
        if row.latest and _is_news(row, row.latest, now):
            rows_by_key.setdefault(_key_of(row.latest), []).append(row)
    shared = [_shared(key, its_rows) for key, its_rows in rows_by_key.items() if len(its_rows) > 1]
    return sorted(shared, key=lambda failure: (-len(failure.rows), failure.kata, failure.test))


def gist(latest: Latest) -> str:
    """The start of its message, on one line."""
    if not latest.message:
        return ""
    first, *others = latest.message
    if first.startswith(causes.EXPECTED) and others and others[0].startswith(causes.GOT):
        return f"{first}, but got {others[0].removeprefix(causes.GOT)}"
    return first


def _is_news(row: Row, latest: Latest, now: float) -> bool:
    if latest.is_green or not latest.message or standing_of(row, now).state in ABSENT:
        return False
    if latest.has_given_code:  # everybody begins on this failure
        return seconds_without_green(row, now) >= STUCK_SECONDS
    return True


def _key_of(latest: Latest) -> _Key:
    if latest.test and not latest.is_own_test:
        return _Key(latest.kata, test=latest.test)
    return _Key(latest.kata, kind_of_message=PARTICULARS.sub("_", gist(latest)))


def _shared(key: _Key, rows: list[Row]) -> SharedFailure:
    messages = Counter(gist(row.latest) for row in rows if row.latest)
    [(commonest, _)] = messages.most_common(1)
    return SharedFailure(key.kata, key.test, commonest, len(messages) > 1, rows)
