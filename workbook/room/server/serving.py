"""Puts the routes together, and serves them until Ctrl+C."""

import logging
import re
import socket
import sys
from collections.abc import Callable, Sequence
from typing import Any
from urllib.parse import urlsplit

import tornado.web
from tornado.httpserver import HTTPServer
from tornado.iostream import IOStream

from workbook.room import limits
from workbook.room.live import LiveRoom
from workbook.room.server import board_routes, learner_routes, site_routes
from workbook.room.server.counter import Counter
from workbook.room.server.handlers import NotOnTheBoard, Route
from workbook.sending.protocol import MOST_REQUEST_BYTES

SPARE_FILES = 100


async def serve(
    room: LiveRoom, sockets: Sequence[socket.socket], on_ready: Callable[[], None]
) -> None:
    logging.getLogger("tornado.general").disabled = True  # it would print what strangers send
    server = Server(
        application(room),
        no_keep_alive=True,  # or each idle learner would hold a connection
        max_header_size=limits.MOST_HEADER_BYTES,
        max_body_size=MOST_REQUEST_BYTES,
        max_buffer_size=2 * MOST_REQUEST_BYTES,
        idle_connection_timeout=limits.SECONDS_TO_SEND_HEADERS,
        body_timeout=limits.SECONDS_TO_SEND_A_BODY,
    )
    server.add_sockets(sockets)
    on_ready()
    try:
        await Counter(room).run()
    finally:
        server.stop()
        await server.close_all_connections()


def application(room: LiveRoom) -> tornado.web.Application:
    # A proxy may hand on the subpath, or take it off.
    subpath = urlsplit(room.settings.url).path.rstrip("/")
    start = f"(?:{re.escape(subpath)})?/"
    for_learners = [*learner_routes.ROUTES, *board_routes.LEARNERS_ROUTES, *site_routes.ROUTES]
    for_the_board: list[Route] = [*board_routes.BOARD_ROUTES, (".*", NotOnTheBoard)]
    routes: list[Any] = [
        (start, site_routes.Elsewhere),
        (f"{start}(?:board/)?[^/]+", site_routes.AddTheSlash),
        *_under(f"{start}board/(?P<secret>[^/]+)/", for_the_board),
        *_under(f"{start}(?P<code>[^/]+)/", for_learners),
    ]
    return tornado.web.Application(
        routes,
        default_handler_class=site_routes.Elsewhere,
        log_function=lambda handler: None,  # an address holds a secret
        room=room,
        traffic=learner_routes.Traffic(),
    )


def _under(address: str, routes: Sequence[Route]) -> list[Route]:
    return [(address + pattern, handler) for pattern, handler in routes]


class Server(HTTPServer):
    """With too many connections it closes the oldest, so those who stall lock nobody out."""

    def initialize(self, *arguments: Any, **options: Any) -> None:
        super().initialize(*arguments, **options)
        self._streams: dict[IOStream, None] = {}
        self._most = _connections_allowed()

    def handle_stream(self, stream: IOStream, address: tuple[Any, ...]) -> None:
        if len(self._streams) >= self._most:
            oldest = next(iter(self._streams))
            del self._streams[oldest]
            oldest.close()
        self._streams[stream] = None
        super().handle_stream(stream, address)

    def on_close(self, server_conn: Any) -> None:
        self._streams.pop(server_conn.stream, None)
        super().on_close(server_conn)


def _connections_allowed() -> int:
    """Each may hold a file of the site open too. macOS begins with only 256 open files."""
    if sys.platform == "win32":
        return limits.MOST_CONNECTIONS
    import resource

    files, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2 * limits.MOST_CONNECTIONS + SPARE_FILES
    if most_files != resource.RLIM_INFINITY:
        wanted = min(wanted, most_files)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(files, wanted), most_files))
    return (wanted - SPARE_FILES) // 2
