"""What a room last said. The sender keeps it in a file, and the front ends read it there."""

from dataclasses import asdict, dataclass
from typing import Any

from workbook.sending.membership import Membership, read_stored, write_stored

NEWS = "news.json"


@dataclass(frozen=True)
class Invitation:
    id: int
    kata: str


@dataclass(frozen=True)
class News:
    name: str = ""
    hand: bool = False
    invitation: Invitation | None = None
    passed_over: int = 0  # items that the room could not read
    # The sender adds these:
    trouble: str = ""  # why the room has taken nothing for a while
    is_removed: bool = False


def news_in(answer: dict[str, Any]) -> News | None:
    """None if this is no room's answer. A network's sign-in page says 200 too."""
    match answer:
        case {"room": 1, "name": str(name), "hand": bool(hand)}:
            passed_over = answer.get("passed_over")
            if not isinstance(passed_over, int):
                passed_over = 0
            return News(name, hand, _invitation_in(answer), passed_over)
    return None


def latest(membership: Membership) -> News:
    stored = read_stored(membership.folder / NEWS)
    match stored:
        case {
            "format": 1,
            "name": str(name),
            "hand": bool(hand),
            "passed_over": int(passed_over),
            "trouble": str(trouble),
            "is_removed": bool(is_removed),
        }:
            return News(name, hand, _invitation_in(stored), passed_over, trouble, is_removed)
    return News()


def keep(membership: Membership, news: News) -> None:
    write_stored(membership.folder / NEWS, asdict(news))


def _invitation_in(fields: dict[str, Any]) -> Invitation | None:
    match fields.get("invitation"):
        case {"id": int(number), "kata": str(kata)}:
            return Invitation(number, kata)
    return None
