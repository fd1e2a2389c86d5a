"""`kata join` and `kata hand`."""

import sys

import click

from workbook.cli.session import Session
from workbook.learner.current import current_kata
from workbook.run.errors import WorkbookError
from workbook.run.source import printable
from workbook.sending import joining, news
from workbook.sending.addresses import address_from, identity_of
from workbook.sending.client import NotTaken
from workbook.sending.joining import Departure
from workbook.sending.membership import Membership, joined_room
from workbook.sending.standing import dismiss_the_invitation, set_the_hand, standing_of
from workbook.text import joining as words
from workbook.text.in_a_room import Standing


def join_a_room(session: Session, typed: str, name: str | None) -> None:
    """Nothing is sent until the learner has read what will be, and has given a name."""
    address = address_from(typed)
    session.say([words.WHAT_IS_SENT])
    if address.startswith("http:"):
        session.say([words.PLAIN_HTTP])
    if name is None:
        name = _asked_name(_name_so_far(session, address))
    try:
        departure = joining.join(session.catalogue.root, address, name)
    except NotTaken as error:
        raise WorkbookError(f"{words.NOT_JOINED} {error}") from error
    if departure:
        _say_goodbye(session, departure)
    session.say(words.joined(address, news.latest(_membership(session)).name))


def leave_the_room(session: Session) -> None:
    membership = joined_room(session.catalogue.root)
    if membership is None:
        session.say([words.in_no_room()])
    else:
        _say_goodbye(session, joining.leave(membership))


def say_where_one_stands(session: Session) -> None:
    membership = joined_room(session.catalogue.root)
    if membership is None:
        session.say([words.in_no_room()])
    else:
        session.say(words.where_one_stands(membership.address, _standing(session)))


def stay(session: Session) -> None:
    dismiss_the_invitation(_membership(session))
    session.say([words.STAYING])


def move_the_hand(session: Session, *, is_up: bool) -> None:
    set_the_hand(_membership(session), is_up=is_up)
    session.say(words.hand_moved(_standing(session)))


def _membership(session: Session) -> Membership:
    membership = joined_room(session.catalogue.root)
    if membership is None:
        raise WorkbookError(words.in_no_room())
    return membership


def _standing(session: Session) -> Standing:
    catalogue = session.catalogue
    return standing_of(_membership(session), catalogue.katas, current_kata(catalogue))


def _name_so_far(session: Session, address: str) -> str | None:
    membership = joined_room(session.catalogue.root)
    if membership and identity_of(membership.address) == identity_of(address):
        return printable(news.latest(membership).name) or None
    return None


def _asked_name(default: str | None) -> str:
    try:
        return str(click.prompt(words.ASK_FOR_A_NAME, default=default))
    except click.Abort:  # Ctrl+C, or the end of the input
        click.echo()
        raise WorkbookError(words.NOT_JOINED if sys.stdin.isatty() else words.NO_NAME) from None


def _say_goodbye(session: Session, departure: Departure) -> None:
    session.say(words.left(departure.address, departure.runs_lost, was_heard=departure.was_heard))
