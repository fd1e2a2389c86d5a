"""How much a room takes. sending/protocol.py has the limits that a learner's computer must know."""

import sys
from collections.abc import Callable

from workbook.learner import history

MOST_LEARNERS = 1000
MOST_KATAS = 100  # for each learner
MOST_BYTES_EACH = history.MOST_BYTES  # of runs, before they are compressed
MOST_BYTES = 5 * 10**9  # on the disk

SMALL_REQUEST_BYTES = 20_000  # a larger one counts as several
MOST_LARGE_REQUESTS = 40  # that are arriving at one time
MOST_HEADER_BYTES = 16_000
MOST_CONNECTIONS = 500 if sys.platform == "win32" else 2000  # Windows can wait on only 512
SECONDS_TO_SEND_HEADERS = 10
SECONDS_TO_SEND_A_BODY = 30
SECONDS_AFTER_A_WRONG_GUESS = 1

# No limit goes by IP address, since a whole class may share one.
REQUESTS_AT_ONCE = 300  # for each learner
REQUESTS_A_SECOND = 10
JOINS_AT_ONCE = 600
JOINS_A_SECOND = 5


class Allowance:
    """A token bucket: so much at once, and then so much a second."""

    def __init__(self, at_once: float, a_second: float, clock: Callable[[], float]) -> None:
        self._at_once = at_once
        self._a_second = a_second
        self._clock = clock
        self._left = at_once
        self._filled_at = clock()

    def take(self, amount: float = 1) -> bool:
        """Whether there was that much left."""
        now = self._clock()
        self._left = min(self._at_once, self._left + (now - self._filled_at) * self._a_second)
        self._filled_at = now
        if self._left < amount:
            return False
        self._left -= amount
        return True
