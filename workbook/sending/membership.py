"""Which room a workbook has joined, and its token for each room. The manual has the formats.

Every run asks this, in a room or not, so it imports nothing slow.
"""

import contextlib
import hashlib
import json
import os
import re
from pathlib import Path
from typing import Any, NamedTuple

from workbook.learner.store import (
    TOO_NEW,
    Store,
    is_of_a_newer_format,
    json_object,
    write_atomically,
)
from workbook.run.errors import WorkbookError
from workbook.run.source import with_retries

FORMAT = 1
JOINED = "joined.json"
TOKENS = "tokens.json"


class Membership(NamedTuple):
    root: Path  # of the workbook
    address: str
    token: str
    certificates: str = ""  # SSL_CERT_FILE at the time of joining, since a later shell may lack it

    @property
    def folder(self) -> Path:
        """Each room has its own, so that nothing meant for one can go to another."""
        return folder_of_rooms(self.root) / hashlib.sha256(self.token.encode()).hexdigest()[:12]


def folder_of_rooms(root: Path) -> Path:
    return Store(root).folder / "room"


def joined_room(root: Path) -> Membership | None:
    match read_stored(folder_of_rooms(root) / JOINED):
        case {"format": 1, "address": str(address), "token": token, "certificates": str(file)}:
            if _is_a_token(token):
                return Membership(root, address, token, file)
    return None


def token_for(root: Path, room: str) -> str:
    """The token is stored before it is used, and for good, so a learner always has the same row."""
    folder = folder_of_rooms(root)
    tokens = read_stored(folder / TOKENS)
    if is_of_a_newer_format(tokens):
        raise WorkbookError(TOO_NEW.format(folder / TOKENS))
    if not _is_a_token(tokens.get(room)):
        tokens[room] = os.urandom(16).hex()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # A learner may have git keep the rest of .kata, to hand their history in.
        write_atomically(folder / ".gitignore", b"*\n")
        write_stored(folder / TOKENS, tokens)
    return str(tokens[room])


def begin(membership: Membership) -> None:
    write_stored(
        folder_of_rooms(membership.root) / JOINED,
        {
            "address": membership.address,
            "token": membership.token,
            "certificates": membership.certificates,
        },
    )


def end(membership: Membership) -> None:
    with_retries((folder_of_rooms(membership.root) / JOINED).unlink)


def read_stored(path: Path) -> dict[str, Any]:
    """A file that is missing, damaged or unreadable counts as empty."""
    with contextlib.suppress(OSError):
        return json_object(with_retries(path.read_bytes))
    return {}


def write_stored(path: Path, content: dict[str, Any]) -> None:
    path.parent.mkdir(exist_ok=True)
    write_atomically(path, json.dumps({"format": FORMAT, **content}).encode())


def _is_a_token(value: object) -> bool:
    return isinstance(value, str) and re.fullmatch("[0-9a-f]{32}", value) is not None
