"""A terminal learner in a real room, and the process that sends their runs."""

import contextlib

import psutil

from tests.processes import all_gone, eventually
from tests.rooms import request
from tests.workbooks import fixture_workbook
from workbook.sending.membership import joined_room
from workbook.sending.outbox import Outbox

KATA = "k01_add_up_prices"


def senders_of(book):
    """Those of this workbook only. They are nobody's children, so their command line tells."""
    found = []
    for process in psutil.process_iter(["cmdline"]):
        words = process.info["cmdline"] or [""]
        if words[-1] == str(book.root) and "workbook.sending.sender" in " ".join(words):
            found.append(process)
    return found


def end_the_senders(book):
    senders = senders_of(book)
    for sender in senders:
        with contextlib.suppress(psutil.Error):
            sender.kill()
    all_gone([sender.pid for sender in senders])


@contextlib.contextmanager
def workbook_for_a_room(parent, make=fixture_workbook):
    book = make(parent)
    try:
        yield book
    finally:
        end_the_senders(book)


def join(book, address, name="Sam", **variables):
    result = book.run_kata("join", address, "--name", name, **variables)
    assert result.returncode == 0, result.stdout
    return result.stdout


def save_a_try(book, number):
    """Red code that tells which try it is."""
    book.save(book.kata(1).learner_file, f"def total(prices):\n    return {1000 + number}\n")


def check_tries(book, *numbers):
    for number in numbers:
        save_a_try(book, number)
        assert "RED" in book.run_kata("check").stdout


def tries_in(room, name="Sam"):
    return [int(run.text("basket.py").split()[-1]) - 1000 for run in room.runs(name, KATA)]


def all_is_sent(book):
    eventually(lambda: not Outbox(joined_room(book.root).folder).names())


def on_the_board(room, action, **fields):
    assert request(f"{room.board}{action}", fields).status == 200
