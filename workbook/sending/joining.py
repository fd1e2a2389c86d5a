"""Joining a room and leaving it. Only these two wait for the room's answer."""

import contextlib
import os
import time
from dataclasses import dataclass
from pathlib import Path

from workbook.sending import membership as memberships
from workbook.sending import news
from workbook.sending.addresses import identity_of
from workbook.sending.client import Client, NotTaken
from workbook.sending.membership import Membership
from workbook.sending.outbox import Outbox
from workbook.sending.protocol import MOST_ITEMS

LEAVING_SECONDS = 3


@dataclass(frozen=True)
class Departure:
    address: str
    runs_lost: int
    was_heard: bool


def join(root: Path, address: str, name: str) -> Departure | None:
    """Once this room has taken the learner, they leave any other."""
    certificates = os.environ.get("SSL_CERT_FILE", "")
    if certificates:
        certificates = str(Path(certificates).resolve())
    token = memberships.token_for(root, identity_of(address))
    membership = Membership(root, address, token, certificates)
    news.keep(membership, Client(membership).join(name))

    earlier = memberships.joined_room(root)
    departure = None
    if earlier is None or earlier.token != token:
        Outbox(membership.folder).clear()  # a run may have ended just as they last left
        departure = leave(earlier) if earlier else None
    memberships.begin(membership)
    return departure


def leave(membership: Membership) -> Departure:
    """Try once, and briefly, to send what waits, and then drop it."""
    memberships.end(membership)
    outbox = Outbox(membership.folder)
    was_heard = news.latest(membership).is_removed
    if not was_heard:
        client = Client(membership, LEAVING_SECONDS)
        with contextlib.suppress(NotTaken):
            _send_what_waits(outbox, client)
        with contextlib.suppress(NotTaken):
            client.leave()
            was_heard = True
    runs_lost = outbox.waiting().runs
    outbox.clear()
    return Departure(membership.address, runs_lost, was_heard)


def _send_what_waits(outbox: Outbox, client: Client) -> None:
    """The sender may be at its last request too. Both go oldest first, so the order holds."""
    deadline = time.monotonic() + LEAVING_SECONDS
    while time.monotonic() < deadline and (batch := outbox.batch(MOST_ITEMS)):
        client.send(batch.values())
        outbox.drop(batch)
