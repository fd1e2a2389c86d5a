"""What `kata room` says to the facilitator."""

from collections.abc import Sequence
from pathlib import Path

from workbook.text.failures import counted
from workbook.text.shell import command

BUILDING = "Building the page that learners work in. It is done once, and needs the internet."
NO_PAGE = "This room serves no page to work in, since {}. Learners can join from a terminal."
NO_NPM = NO_PAGE.format("npm was not found")
BUILD_FAILED = NO_PAGE.format("it could not be built")
KEEP_IT_SECRET = "Keep the board's address off the projector: it shows everyone's name and code."
PLAIN_HTTP = "This is plain HTTP, so others on the network can read what is sent."
OTHER_NETWORKS = "If learners cannot reach it, this computer is also at: {}"
HOW_TO_STOP = "Ctrl+C stops the room, and loses nothing."


def addresses(learners: str, board: str, others: Sequence[str]) -> list[str]:
    lines = [f"Learners: {learners}", f"Projector: {learners}projector", f"Board: {board}", ""]
    lines.append(KEEP_IT_SECRET)
    if learners.startswith("http:"):
        lines.append(PLAIN_HTTP)
    if others:
        lines.append(OTHER_NETWORKS.format(", ".join(others)))
    return lines


def who_is_there(learners: int) -> str:
    if learners == 0:
        return "Nobody has joined this room yet. To go on with an earlier room, give its folder."
    return f"This is the same room as before, with {counted(learners, 'learner')}."


def stopped(folder: Path) -> str:
    return f"The room has stopped. For its table, run: {command('kata', 'class', folder)}"
