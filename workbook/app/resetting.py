"""The reset command, which puts a kata's files back after a backup."""

import errno
from dataclasses import dataclass
from typing import Annotated

from workbook.app.answers import Answer, Question
from workbook.app.app import App
from workbook.app.requests import Option, Request
from workbook.learner import restoring
from workbook.run.errors import WorkbookError
from workbook.text import notices, resets
from workbook.text.blocks import Lines
from workbook.text.calls import Call
from workbook.text.shell import relative

TESTS = Option(
    "Restore the supplied tests, doubles and solution; keep your code.", button="Restore our files"
)
GREEN = Option("Go back to your code and tests at the last green.", button="Back to green")
YES = Option("Do not ask first.", short="-y", button="Yes, restore")


@dataclass(frozen=True)
class Reset(Request):
    tests: Annotated[bool, TESTS] = False
    green: Annotated[bool, GREEN] = False
    yes: Annotated[bool, YES] = False


def reset(app: App, request: Reset) -> Answer | Question:
    kata = request.kata
    restoration = _what_to_restore(app, request)
    if restoration.files and not request.yes:
        names = " and ".join(relative(path) for path in restoration.files)
        if_yes = Call.of("reset", kata.number, tests=request.tests, green=request.green, yes=True)
        sentence = notices.ASK_TO_GO_BACK if request.green else notices.ASK_TO_RESTORE
        return Question(sentence.format(names), if_yes)
    try:
        changes = restoring.put_back(app.catalogue, restoration.files)
    except OSError as error:
        if error.errno != errno.ENOSPC:
            raise
        backups = relative(app.store.folder / "backups")
        raise WorkbookError(resets.DISK_IS_FULL.format(backups)) from error
    lines = resets.restored(kata, changes, restoration.without_a_copy, to_green=request.green)
    return Answer([Lines(lines)], succeeded=not restoration.without_a_copy)


def _what_to_restore(app: App, request: Reset) -> restoring.Restoration:
    if request.tests and request.green:
        raise WorkbookError("Give --tests or --green, not both.")
    if request.tests:
        return restoring.to_the_supplied_files(app.catalogue, request.kata)
    if request.green:
        return restoring.to_the_last_green(request.kata)
    return restoring.to_the_start(app.catalogue, request.kata)
