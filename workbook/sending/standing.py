"""What a learner in a room does and sees, through files alone, so that nothing waits for it."""

import contextlib
from collections.abc import Sequence

from workbook.course.kata import Kata
from workbook.learner.history import Run
from workbook.run.errors import WorkbookError
from workbook.sending import news
from workbook.sending.membership import Membership, read_stored, write_stored
from workbook.sending.news import Invitation
from workbook.sending.outbox import Outbox
from workbook.text.in_a_room import REMOVED, Standing

LASTING_SECONDS = 5  # shorter trouble, such as a restart of the room, is not worth a word
ANSWERED = "answered.json"


def post_the_run(membership: Membership, run: Run) -> None:
    """A read-only workbook, or one on a full disk, still gets its verdicts."""
    if not news.latest(membership).is_removed:
        with contextlib.suppress(OSError):
            Outbox(membership.folder).add_run(run)


def set_the_hand(membership: Membership, *, is_up: bool) -> None:
    if news.latest(membership).is_removed:
        raise WorkbookError(REMOVED)
    Outbox(membership.folder).add_hand(is_up=is_up)


def standing_of(membership: Membership, katas: Sequence[Kata], here: Kata | None) -> Standing:
    """Being `here` accepts an invitation to that kata, which then does not come back."""
    # In this order, since the sender keeps the news of an item before it drops the item.
    waiting = Outbox(membership.folder).waiting()
    latest = news.latest(membership)
    invited_to = _kata_of(latest.invitation, membership, katas)
    if invited_to and here and invited_to.name == here.name:
        with contextlib.suppress(OSError):
            _note_as_answered(membership, latest.invitation)
        invited_to = None
    return Standing(
        name=latest.name,
        hand=latest.hand if waiting.hand is None else waiting.hand,
        runs_waiting=waiting.runs,
        is_late=bool(latest.trouble) or waiting.seconds > LASTING_SECONDS,
        is_full=waiting.is_full,
        trouble=latest.trouble,
        passed_over=latest.passed_over,
        is_removed=latest.is_removed,
        invited_to=invited_to,
    )


def dismiss_the_invitation(membership: Membership) -> None:
    _note_as_answered(membership, news.latest(membership).invitation)


def _kata_of(
    invitation: Invitation | None, membership: Membership, katas: Sequence[Kata]
) -> Kata | None:
    if invitation is None:
        return None
    if read_stored(membership.folder / ANSWERED).get("invitation") == invitation.id:
        return None
    return next((kata for kata in katas if kata.name == invitation.kata), None)


def _note_as_answered(membership: Membership, invitation: Invitation | None) -> None:
    if invitation:
        write_stored(membership.folder / ANSWERED, {"invitation": invitation.id})
