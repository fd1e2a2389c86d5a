"""Makes a learner's requests of a room, and turns every way that they can fail into a sentence."""

import contextlib
import json
import logging
import ssl
import time
from collections.abc import Iterable
from typing import Any

from tornado.httpclient import HTTPClient, HTTPClientError, HTTPRequest, HTTPResponse
from tornado.httputil import HTTPInputError

from workbook.learner.store import json_object
from workbook.run.errors import WorkbookError
from workbook.sending.membership import Membership
from workbook.sending.news import News, news_in
from workbook.sending.protocol import Item
from workbook.text import joining as words

PATIENCE_SECONDS = 10.0  # for a whole request, so that an answer that trickles in ends too
MOST_ANSWER_BYTES = 1_000_000
MOST_SENTENCE_CHARACTERS = 200
GATEWAY_ERRORS = (502, 503, 504)  # from a proxy whose room is down

logging.getLogger("tornado").addHandler(logging.NullHandler())  # or it would print its own account


class NotTaken(WorkbookError):
    """The room refused, or did not answer. It may have stored the items all the same."""


class Removed(NotTaken):
    """The facilitator has removed this learner, which is for good."""


class Client:
    def __init__(self, membership: Membership, patience_seconds: float = PATIENCE_SECONDS) -> None:
        self._membership = membership
        self._patience_seconds = patience_seconds
        self._trust = _trust_store(membership) if membership.address.startswith("https") else None

    def join(self, name: str) -> News:
        return self._ask("join", {"name": name})

    def send(self, items: Iterable[Item]) -> News:
        return self._ask("send", {"sent_at": time.time(), "items": list(items)})

    def leave(self) -> News:
        return self._ask("leave", {})

    def _ask(self, verb: str, body: dict[str, Any]) -> News:
        address = self._membership.address
        request = HTTPRequest(
            f"{address}room/{verb}",
            method="POST",
            headers={
                "Content-Type": "application/json",
                "Authorization": f"Bearer {self._membership.token}",
            },
            body=json.dumps(body),
            follow_redirects=False,  # the token and the files are for this address only
            request_timeout=self._patience_seconds,
            ssl_options=self._trust,
        )
        try:
            with contextlib.closing(HTTPClient(max_body_size=MOST_ANSWER_BYTES)) as http:
                response = http.fetch(request, raise_error=False)
        except ssl.SSLCertVerificationError as error:
            reason = error.verify_message.removesuffix(".")
            raise NotTaken(words.BAD_CERTIFICATE.format(address, reason)) from error
        except ssl.SSLError as error:
            raise NotTaken(words.NO_HTTPS.format(address)) from error
        except (OSError, ValueError, HTTPClientError, HTTPInputError) as error:
            raise NotTaken(words.NO_ANSWER.format(address)) from error
        return _news_from(response, address)


def _news_from(response: HTTPResponse, address: str) -> News:
    answer = json_object(response.body)
    news = news_in(answer)
    if response.code == 200 and news:
        return news
    match answer:
        case {"reason": str(reason), "error": str(sentence)} if response.code >= 400:
            refusal = Removed if reason == "removed" else NotTaken
            raise refusal(" ".join(sentence[:MOST_SENTENCE_CHARACTERS].split()))
    if "Location" in response.headers:
        elsewhere = response.headers["Location"].partition("room/join")[0]
        raise NotTaken(words.REDIRECTED.format(address, elsewhere[:MOST_SENTENCE_CHARACTERS]))
    if response.code in GATEWAY_ERRORS:
        raise NotTaken(words.NO_ANSWER.format(address))
    raise NotTaken(words.NO_ROOM_THERE.format(address))


def _trust_store(membership: Membership) -> ssl.SSLContext:
    context = ssl.create_default_context()
    if membership.certificates:
        with contextlib.suppress(OSError):  # OpenSSL too passes over a file that it cannot use
            context.load_verify_locations(membership.certificates)
    return context
