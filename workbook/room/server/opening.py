"""Opens a room's folder and its port, for one server at a time."""

import contextlib
import errno
import socket
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from tornado.netutil import bind_sockets

from workbook.room import limits
from workbook.room.live import LiveRoom
from workbook.room.server import addresses
from workbook.room.server.site_routes import SITE, has_a_site
from workbook.room.settings import Settings
from workbook.room.store import FILE, RoomStore
from workbook.run.errors import WorkbookError

LOCK = "room.lock"
NOT_EMPTY = "{} is neither empty nor a room. Give a new name."
RUNNING = "The room in {} is running already. Stop it there first, with Ctrl+C."
PORT_IN_USE = "Port {} is in use by another program. Stop that, or choose a port with --port."
CANNOT_LISTEN = "The room cannot listen on {}, port {}: {}. Choose with --host and --port."


@dataclass(frozen=True)
class OpenRoom:
    room: LiveRoom
    sockets: list[socket.socket]
    board_address: str
    other_addresses: list[str]  # for learners, on this computer's other networks


@contextlib.contextmanager
def open_room(
    folder: Path, host: str | None, port: int | None, url: str | None
) -> Iterator[OpenRoom]:
    """What is None stays as it was the last time, so that the addresses do too."""
    given = {"host": host, "port": port, "url": url and addresses.public_url(url)}
    with _alone_in(folder), contextlib.closing(RoomStore.to_serve(folder)) as store:
        changes: dict[str, Any] = {
            name: value for name, value in given.items() if value is not None
        }
        settings = replace(store.settings(), **changes)
        sockets = _listen(settings)
        settings = replace(settings, port=sockets[0].getsockname()[1])  # 0 asks for any port
        if not (folder / ".gitignore").exists():
            (folder / ".gitignore").write_text("*\n")  # the room may be inside a clone
        if settings != store.settings():
            with store.transaction():
                store.keep_settings(settings)

        urls = (
            [settings.url] if settings.url else addresses.local_urls(settings.host, settings.port)
        )
        first, *others = [f"{base}{settings.code}/" for base in urls]
        board_address = f"{urls[0]}board/{settings.secret}/"
        yield OpenRoom(LiveRoom(store, first), sockets, board_address, others)


@contextlib.contextmanager
def _alone_in(folder: Path) -> Iterator[None]:
    if folder.exists() and not _can_be_a_room(folder):
        raise WorkbookError(NOT_EMPTY.format(folder))
    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / LOCK).acquire(timeout=0)
    except Timeout as error:
        raise WorkbookError(RUNNING.format(folder)) from error
    with lock:
        yield


def _can_be_a_room(folder: Path) -> bool:
    """A site may have been built in it beforehand, or copied from another room."""
    if not folder.is_dir():
        return False
    names = {path.name for path in folder.iterdir()}
    if SITE in names and not has_a_site(folder) and FILE not in names:
        return False
    return FILE in names or names <= {LOCK, SITE, ".DS_Store"}


def _listen(settings: Settings) -> list[socket.socket]:
    try:
        return bind_sockets(settings.port, settings.host, backlog=limits.MOST_CONNECTIONS)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise WorkbookError(PORT_IN_USE.format(settings.port)) from error
        reason = getattr(error, "strerror", error)
        raise WorkbookError(CANNOT_LISTEN.format(settings.host, settings.port, reason)) from error
