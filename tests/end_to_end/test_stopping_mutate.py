"""`kata mutate` in real processes: results as they come, Ctrl+C, and mutants that are fatal."""

import json
import os
import signal
import sys

import psutil
import pytest

from tests.baskets import SLOW_TO_MUTATE, TEST_THAT_IS_SLOW_TO_MUTATE
from tests.processes import all_gone
from tests.terminals import terminal
from tests.workbooks import fixture_workbook

FATAL_WHEN_CHANGED = """\
import os

def swallow(count):
    while True:
        try:
            while count:
                count -= 1
            return "done"
        except BaseException:
            continue

def leave(wanted=False):
    if wanted:
        os._exit(3)

def last():
    return 7
"""
THEIR_TEST = """\
from .basket import last, leave, swallow

def test_all():
    assert swallow(2) == "done"
    leave()
    assert last()
"""


@pytest.fixture
def book(tmp_path):
    book = fixture_workbook(tmp_path)
    book.save(book.kata(1).learner_file, SLOW_TO_MUTATE)
    book.save(book.kata(1).mine, TEST_THAT_IS_SLOW_TO_MUTATE)
    return book


@pytest.mark.skipif(sys.platform == "win32", reason="It has no process groups to signal")
def test_ctrl_c_keeps_the_changes_that_have_come_and_leaves_no_process(book):
    with book.watching("kata", "mutate", 1) as kata:
        kata.until("+ return 2")
        workers = [child.pid for child in psutil.Process(kata.process.pid).children()]
        os.killpg(kata.process.pid, signal.SIGINT)

        assert "so these results are partial" in kata.until(None)
        assert kata.process.wait() == 130
        assert workers
        assert all_gone(workers)


def test_in_the_watcher_ctrl_c_stops_the_mutating_and_not_the_watching(book):
    with terminal(book) as screen:
        screen.showing("q quit")
        screen.press("m", "so far", "+ return 2", "Ctrl+C stops")
        screen.press("C-c", "Stopped after", "+ return 2")
        screen.press("h", "Hint 1 of")


def test_mutants_that_end_their_process_are_noticed_and_the_rest_are_still_tried(book):
    book.save(book.kata(1).learner_file, FATAL_WHEN_CHANGED)
    book.save(book.kata(1).mine, THEIR_TEST)

    mutation = json.loads(book.run("kata", "mutate", 1, "--json").stdout)

    reached = [change["after"] for change in mutation["unnoticed"] if change["reached"]]
    assert reached == ["count -= 2", "return 8"]
    assert mutation["tried"] == mutation["changes"]
