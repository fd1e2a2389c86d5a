"""Makes one call from the command line, prints its answer, and sets the exit code."""

import json
import sys

import click

from workbook.app import commands, in_a_room
from workbook.app.answers import Answer, Question
from workbook.app.moving import Moved
from workbook.app.own_tests import Mutated
from workbook.app.progress import Checked
from workbook.app.reading import Compared
from workbook.app.reviewing import Reviewed
from workbook.cli.changes import ChangePrinter
from workbook.cli.session import Session, is_a_terminal
from workbook.cli.stepping import step_through
from workbook.run.errors import INTERRUPTED, WorkbookError
from workbook.text import json_data, notices
from workbook.text.calls import Call
from workbook.text.in_a_room import room_lines


def answer(call: Call, *, as_json: bool) -> None:
    command = commands.command_for(call)
    while_running = command.while_running
    session = Session(runs_tests=bool(while_running))
    changes = ChangePrinter(session, is_silent=as_json)
    session.app.show_so_far = changes.show_so_far
    while True:
        with session.progress_bar(while_running):
            reply = commands.answer(session.app, call)
        if not isinstance(reply, Question):
            break
        goes_ahead = command.asks_only_in_a_terminal and not is_a_terminal()
        if not goes_ahead and not agreed(reply.sentence):
            sys.exit(1)
        call = reply.if_yes

    if as_json:
        # Written piece by piece, since a review can be as big as the whole history.
        json.dump(reply.json, sys.stdout, indent=2, default=json_data.run_data)
        print()
    elif isinstance(reply, Mutated):
        changes.finish(reply)
    else:
        _show(session, reply)
    if isinstance(reply, Mutated) and reply.latest.state == "stopped":
        sys.exit(INTERRUPTED)
    sys.exit(0 if reply.succeeded else 1)


def _show(session: Session, reply: Answer) -> None:
    match reply:
        case Checked(report=report):
            standing = in_a_room.standing(session.catalogue, report.kata)
            session.say([notices.title(report.kata), *room_lines(standing)])
            session.show(reply.blocks)
        case Moved(kata=kata):
            in_another_kata = session.app.named_kata(None) not in (None, kata)
            standing = in_a_room.standing(session.catalogue, kata)
            session.say([notices.STARTED.format(kata.number, kata.title), *room_lines(standing)])
            session.show(reply.blocks)
            session.say(notices.where_to_begin(kata, in_another_kata=in_another_kata))
        case Compared():
            session.show(reply.diff_last)
        case Reviewed():
            step_through(session, reply.review)
        case _:
            session.show(reply.blocks)


def agreed(question: str) -> bool:
    try:
        return click.confirm(question)
    except click.Abort:  # Ctrl+C, or the end of the input
        click.echo()
        if sys.stdin.isatty():
            return False
        raise WorkbookError(notices.UNANSWERED) from None
