"""The name that a learner gets on the board."""

import unicodedata
from collections.abc import Iterable

from workbook.room import refusals
from workbook.room.refusals import Refusal
from workbook.sending.protocol import MOST_NAME_CHARACTERS

JOINERS = "\u200c\u200d"  # they cannot be seen, but Persian names and many emoji need them


def name_for(typed: str, taken: Iterable[str]) -> str:
    """A second Sam is "Sam (2)"."""
    wanted = _tidied(typed)
    if not wanted.strip(f"{JOINERS} ") or len(wanted) > MOST_NAME_CHARACTERS:
        raise Refusal("bad_request", refusals.BAD_NAME)
    others = {name.casefold() for name in taken}
    name = wanted
    number = 1
    while name.casefold() in others:
        number += 1
        name = f"{wanted} ({number})"
    return name


def _tidied(typed: str) -> str:
    """On one line, and without the characters that steer a terminal or the direction of text."""
    kept = "".join(character for character in typed if _is_harmless(character))
    return unicodedata.normalize("NFC", " ".join(kept.split()))


def _is_harmless(character: str) -> bool:
    if character.isspace() or character in JOINERS:
        return True
    return unicodedata.category(character) not in ("Cc", "Cf", "Cs")
