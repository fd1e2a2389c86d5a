"""Takes runs to a room, and brings its news. Someone in no room never imports the code for it."""

from pathlib import Path

from workbook.course.catalogue import Catalogue
from workbook.course.kata import Kata
from workbook.learner.history import Run
from workbook.sending.membership import joined_room
from workbook.text.in_a_room import Standing


def post(root: Path, run: Run) -> None:
    """The front end wakes the sender afterwards, when no verdict waits for that."""
    membership = joined_room(root)
    if membership:
        from workbook.sending.standing import post_the_run

        post_the_run(membership, run)


def wake(root: Path) -> None:
    membership = joined_room(root)
    if membership:
        from workbook.sending.waking import wake_the_sender

        wake_the_sender(membership)


def standing(catalogue: Catalogue, here: Kata | None) -> Standing | None:
    membership = joined_room(catalogue.root)
    if membership is None:
        return None
    from workbook.sending.standing import standing_of

    return standing_of(membership, catalogue.katas, here)
