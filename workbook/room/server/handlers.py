"""What every request goes through: the secret in its address, its origin, and its size."""

import asyncio
import json
import logging
import re
from types import TracebackType
from typing import Any, final
from urllib.parse import urlsplit

import tornado.web

from workbook.room import limits, refusals
from workbook.room.board.pages import PLAIN_STYLE_SOURCE, sentence_page
from workbook.room.live import LiveRoom
from workbook.room.refusals import Refusal
from workbook.sending.protocol import MOST_REQUEST_BYTES

Route = tuple[str, type[tornado.web.RequestHandler]]  # the pattern is from its address on
LENGTH = re.compile(r"[0-9]{1,18}")
HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": (
        f"default-src 'self'; style-src 'self' {PLAIN_STYLE_SOURCE}; img-src 'self' data:; "
        "base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}


@tornado.web.stream_request_body
class Handler(tornado.web.RequestHandler):
    """A subclass answers a GET in `get`, and a POST in `act`. Either may raise a Refusal."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._body = bytearray()
        self._refusal: Refusal | None = None

    @property
    def room(self) -> LiveRoom:
        room: LiveRoom = self.settings["room"]
        return room

    @property
    def size(self) -> int:
        """The bytes that the request says that its body has."""
        declared = self.request.headers.get("Content-Length", "0")
        if "Transfer-Encoding" in self.request.headers or not LENGTH.fullmatch(declared):
            raise Refusal("bad_request", refusals.NOT_UNDERSTOOD, 411)
        return int(declared)

    def set_default_headers(self) -> None:
        self.clear_header("Server")
        for name, value in HEADERS.items():
            self.set_header(name, value)

    async def prepare(self) -> None:
        """This runs before the body comes, so the body of a refused request is never kept."""
        if self.size > MOST_REQUEST_BYTES:
            raise Refusal("bad_request", refusals.TOO_BIG, 413)
        try:
            if not self.has_the_right_address():
                await asyncio.sleep(limits.SECONDS_AFTER_A_WRONG_GUESS)
                raise Refusal("no_such_room", refusals.NO_SUCH_ROOM)
            if self.request.method == "POST":
                self._refuse_another_origin()
            self.admit()
        except Refusal as refusal:
            if self.request.method != "POST":
                raise
            self._refusal = refusal  # a sender who is cut off in mid-body misses the answer

    def has_the_right_address(self) -> bool:
        return False

    def admit(self) -> None:
        """Refuses a request by its headers."""
        if self.size > limits.SMALL_REQUEST_BYTES:
            raise Refusal("bad_request", refusals.TOO_BIG, 413)

    def data_received(self, chunk: bytes) -> None:
        if self._refusal is None:
            self._body += chunk

    @final  # type: ignore[misc]  # Tornado declares it as an attribute
    def post(self, **from_the_path: str) -> None:
        if self._refusal:
            raise self._refusal
        try:
            fields = json.loads(self._body)
        except (ValueError, RecursionError) as error:
            raise Refusal("bad_request", refusals.NOT_UNDERSTOOD) from error
        answer = self.act(fields, **from_the_path)
        if answer is None:
            raise Refusal("bad_request", refusals.NOT_UNDERSTOOD)
        self.write(answer)

    def act(self, fields: object, **from_the_path: str) -> dict[str, Any] | None:
        """Do what the body's JSON asks. None says that it was not understood."""
        raise Refusal("bad_request", refusals.NO_SUCH_PAGE, 405)

    def _refuse_another_origin(self) -> None:
        """A browser asks before it sends JSON to another origin, and we never agree."""
        headers = self.request.headers
        if headers.get("Content-Type", "").partition(";")[0].strip() != "application/json":
            raise Refusal("bad_request", refusals.NOT_UNDERSTOOD, 415)
        public = urlsplit(self.room.learners_address)
        # A proxy may have changed the Host, or the scheme.
        ours = [f"{scheme}://{self.request.host}" for scheme in ("http", "https")]
        ours.append(f"{public.scheme}://{public.netloc}")
        if headers.get("Origin", ours[0]) not in ours:
            raise Refusal("bad_request", refusals.FROM_ELSEWHERE, 403)

    def write_error(self, status_code: int, **details: Any) -> None:
        _, error, _ = details.get("exc_info", (None, None, None))
        if not isinstance(error, Refusal):
            sentence = refusals.NO_SUCH_PAGE if status_code < 500 else refusals.BROKEN
            error = Refusal("bad_request", sentence, status_code)
        self.set_status(error.status)
        if self.request.method == "POST":
            self.write({"reason": error.reason, "error": str(error)})
        else:
            self.write(sentence_page(str(error)))

    def log_exception(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        """Only a fault of ours is printed, and never with the address, which holds a secret."""
        if not isinstance(error, Refusal | tornado.web.HTTPError):
            logging.getLogger(__name__).error(refusals.BROKEN, exc_info=error)


class LearnersHandler(Handler):
    """For all that is under the learners' address."""

    def has_the_right_address(self) -> bool:
        return self.room.settings.has_the_code(self.path_kwargs.pop("code"))


class BoardHandler(Handler):
    """For all that is under the board's address."""

    def has_the_right_address(self) -> bool:
        return self.room.settings.has_the_secret(self.path_kwargs.pop("secret"))


class NotOnTheBoard(BoardHandler):
    def admit(self) -> None:
        raise Refusal("bad_request", refusals.NO_SUCH_PAGE, 404)
