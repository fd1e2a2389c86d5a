"""What a learner's computer and a room agree on. docs/design.md lists the requests."""

import json
import secrets
from dataclasses import replace
from typing import Any, Literal

from workbook.learner.history import Run

MOST_REQUEST_BYTES = 1_000_000  # nginx takes no more, unless it is told to
MOST_ITEMS = 50  # in one request
MOST_RUN_BYTES = 300_000
MOST_NAME_CHARACTERS = 60
SPARE_BYTES = 100  # a room of another release may write the run a little longer
LINES_OF_A_HUGE_MESSAGE = 20
CHARACTERS_OF_A_HUGE_LINE = 500

Item = dict[str, Any]  # a run or a hand, with an id by which the room takes it only once
# Why a room refuses.
Reason = Literal["no_such_room", "unknown", "removed", "closed", "full", "busy", "bad_request"]


def run_item(run: Run) -> Item:
    """A run that is too big for a room goes without its files, so that its light still shows."""
    if len(json.dumps(run.as_stored())) > MOST_RUN_BYTES - SPARE_BYTES:
        lines = run.message[:LINES_OF_A_HUGE_MESSAGE]
        message = [line[:CHARACTERS_OF_A_HUGE_LINE] for line in lines]
        test = run.test[:CHARACTERS_OF_A_HUGE_LINE]
        run = replace(run, test=test, message=message, files={}, findings=None)
    return {"id": secrets.token_hex(8), "run": run.as_stored()}


def hand_item(*, is_up: bool, at: float) -> Item:
    return {"id": secrets.token_hex(8), "hand": is_up, "at": at}
