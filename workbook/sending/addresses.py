"""Makes a room's address from whatever a learner has typed or pasted."""

import re
from urllib.parse import SplitResult, urlsplit

from workbook.run.errors import WorkbookError
from workbook.text import joining as words

BOARD = re.compile(r"/board/[0-9a-f]{16,}")
ENDING = re.compile(r"/*(/index\.html|/projector)?/*$", re.IGNORECASE)
NEARBY_HOST = re.compile(r"[^.]+|[0-9.]+|.+\.local")  # a bare name, an IP address, or Bonjour's
HTTPS_PORT = 443


def address_from(typed: str) -> str:
    """The address has a scheme, and ends in the room's code and a slash."""
    typed = typed.strip()
    if BOARD.search(typed):
        raise WorkbookError(words.THE_BOARD)
    try:
        parts = _parts_of(typed)
    except ValueError:
        raise WorkbookError(words.NO_ADDRESS.format(typed)) from None
    path = ENDING.sub("", parts.path)
    if not path:
        raise WorkbookError(words.HALF_AN_ADDRESS.format(typed))
    return f"{parts.scheme or _likely_scheme(parts)}://{parts.netloc.lower()}{path}/"


def identity_of(address: str) -> str:
    """The same for every way of typing the code that a room forgives."""
    place, _, code = address.removesuffix("/").rpartition("/")
    return f"{place}/{code.lower().replace('-', '')}"


def _parts_of(typed: str) -> SplitResult:
    parts = urlsplit(typed if "://" in typed else f"//{typed}")
    is_plain = typed.isascii() and typed.isprintable() and " " not in typed
    has_a_host = parts.hostname and parts.port != 0 and parts.username is None
    if not is_plain or not has_a_host or parts.scheme not in ("", "http", "https"):
        raise ValueError(typed)
    return parts


def _likely_scheme(parts: SplitResult) -> str:
    """Only one is tried, since falling back to plain HTTP would let anyone force it."""
    if parts.port == HTTPS_PORT:
        return "https"
    if parts.port or NEARBY_HOST.fullmatch(parts.hostname or ""):
        return "http"
    return "https"
