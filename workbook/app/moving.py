"""The commands that move to another kata: start, next and previous."""

from dataclasses import dataclass
from typing import Annotated

from workbook.app import checking
from workbook.app.answers import Answer, Question
from workbook.app.app import App
from workbook.app.requests import Option, Request
from workbook.course.kata import Kata
from workbook.learner import carrying
from workbook.run.errors import WorkbookError
from workbook.text import notices
from workbook.text.blocks import Lines
from workbook.text.calls import Call, Line, Offer
from workbook.text.trouble import TryInstead

CARRY_HELP = "Bring your own code in place of the starter."
YES = Option("Do not ask before --carry replaces your work.", short="-y", button="Yes, replace it")


@dataclass(frozen=True)
class Start(Request):
    carry: Annotated[bool, Option(CARRY_HELP, button="Carry my code to kata {kata}")] = False
    yes: Annotated[bool, YES] = False


@dataclass(frozen=True)
class Next(Request):
    carry: Annotated[bool, Option(CARRY_HELP, key="c")] = False
    yes: Annotated[bool, YES] = False


@dataclass(frozen=True, kw_only=True)
class Moved(Answer):
    kata: Kata
    lines: list[Line]  # what there is to say about the move, if anything


def start(app: App, request: Start) -> Moved | Question:
    return _ask_or_move(app, request.kata, request)


def next_kata(app: App, request: Next) -> Moved | Question:
    number = request.kata.number
    following = app.catalogue.after(request.kata)
    if following is None:
        raise TryInstead(Offer(notices.NO_LATER_KATA.format(number), Call.of("reset", number)))
    return _ask_or_move(app, following, request)


def previous_kata(app: App, request: Request) -> Moved:
    katas = app.catalogue.katas
    place = katas.index(request.kata)
    if place == 0:
        raise WorkbookError(notices.NO_EARLIER_KATA.format(request.kata.number))
    return _move(app, katas[place - 1], carry=False)


def _ask_or_move(app: App, kata: Kata, request: Start | Next) -> Moved | Question:
    if request.carry and not request.yes:
        question = _question_before_carrying(app, kata)
        if question:
            return question
    return _move(app, kata, carry=request.carry)


def _question_before_carrying(app: App, kata: Kata) -> Question | None:
    origin = carrying.kata_to_carry_from(app.catalogue, kata)
    if origin is None:
        return None
    in_the_way = carrying.work_in_the_way(app.catalogue, origin, kata)
    if not in_the_way:
        return None
    if_yes = Call.of("start", kata.number, carry=True, yes=True)
    return Question(notices.ask_to_carry(origin, kata, in_the_way), if_yes)


def _move(app: App, kata: Kata, *, carry: bool) -> Moved:
    app.store.refuse_a_newer_format()  # before any file is replaced
    lines = _carry(app, kata) if carry else []
    lines += app.catalogue.how_to_renumber([kata])
    app.store.choose(kata.name)
    blocks = [Lines(lines)] if lines else []
    return Moved(blocks, kata=kata, lines=lines)


def _carry(app: App, kata: Kata) -> list[Line]:
    origin = carrying.kata_to_carry_from(app.catalogue, kata)
    if origin is None:
        return [notices.NOTHING_TO_CARRY]
    changes = carrying.carry(app.catalogue, origin, kata)
    lines = notices.changed(notices.CARRIED.format(origin.number), changes)
    if app.checks_every_save:  # the verdict that follows will say how the code stands
        return lines
    return [*lines, *notices.after_carrying(origin, kata, checking.verdicts(app, [origin, kata]))]
