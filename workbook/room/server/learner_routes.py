"""The three requests of a learner's computer: join, send and leave."""

import re
import time
from collections import defaultdict
from typing import Any

from tornado.http1connection import HTTP1Connection

from workbook.room import limits, refusals
from workbook.room.limits import Allowance
from workbook.room.receiving import is_a_time
from workbook.room.refusals import Refusal
from workbook.room.server.handlers import LearnersHandler, Route
from workbook.sending.protocol import MOST_ITEMS

AUTHORIZATION = re.compile(r"Bearer ([0-9a-f]{32})")


class Traffic:
    """What the learners have lately asked of the server."""

    def __init__(self) -> None:
        self.joins = Allowance(limits.JOINS_AT_ONCE, limits.JOINS_A_SECOND, time.monotonic)
        self.requests: defaultdict[int, Allowance] = defaultdict(
            lambda: Allowance(limits.REQUESTS_AT_ONCE, limits.REQUESTS_A_SECOND, time.monotonic)
        )
        self.large_requests: dict[int, Send] = {}  # that are still arriving, by learner


class WithAToken(LearnersHandler):
    @property
    def traffic(self) -> Traffic:
        traffic: Traffic = self.settings["traffic"]
        return traffic

    @property
    def token(self) -> str:
        found = AUTHORIZATION.fullmatch(self.request.headers.get("Authorization", ""))
        if not found:
            raise Refusal("unknown", refusals.UNKNOWN)
        return found[1]

    def allowed_learner(self) -> int:
        """Who is asking, unless they have asked too much."""
        learner = self.room.learner_with(self.token)
        if not self.traffic.requests[learner].take(1 + self.size // limits.SMALL_REQUEST_BYTES):
            raise Refusal("busy", refusals.BUSY)
        return learner

    def news_for(self, learner: int, passed_over: int = 0) -> dict[str, Any]:
        return {**self.room.news_for(learner), "passed_over": passed_over}


class Join(WithAToken):
    def act(self, fields: object, **_: str) -> dict[str, Any] | None:
        match fields:
            case {"name": str(name)}:
                if self.room.knows(self.token):
                    self.allowed_learner()
                elif not self.traffic.joins.take():
                    raise Refusal("busy", refusals.BUSY)
                return self.news_for(self.room.join(self.token, name))
        return None


class Send(WithAToken):
    _learner = 0

    def admit(self) -> None:
        self._learner = self.allowed_learner()
        if self.size <= limits.SMALL_REQUEST_BYTES:
            return
        arriving = self.traffic.large_requests
        if self._learner in arriving:  # that one has stalled, and this is the next try
            arriving.pop(self._learner).hang_up()
        if len(arriving) >= limits.MOST_LARGE_REQUESTS:
            raise Refusal("busy", refusals.BUSY)
        arriving[self._learner] = self

    def act(self, fields: object, **_: str) -> dict[str, Any] | None:
        match fields:
            case {"sent_at": sent_at, "items": list(items)} if is_a_time(sent_at):
                if len(items) > MOST_ITEMS:
                    raise Refusal("bad_request", refusals.TOO_BIG, 413)
                passed_over = self.room.receive(self._learner, sent_at, items)
                return self.news_for(self._learner, passed_over)
        return None

    def hang_up(self) -> None:
        assert isinstance(self.request.connection, HTTP1Connection)
        self.request.connection.close()

    def on_connection_close(self) -> None:
        super().on_connection_close()
        self.on_finish()

    def on_finish(self) -> None:
        if self.traffic.large_requests.get(self._learner) is self:
            del self.traffic.large_requests[self._learner]


class Leave(WithAToken):
    def act(self, fields: object, **_: str) -> dict[str, Any]:
        learner = self.allowed_learner()
        self.room.leave(learner)
        return self.news_for(learner)


ROUTES: list[Route] = [("room/join", Join), ("room/send", Send), ("room/leave", Leave)]
