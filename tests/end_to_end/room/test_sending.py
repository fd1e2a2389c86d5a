"""Each run of a terminal learner arrives once and in order, whatever happens on the way."""

import os
import shutil
import signal
import sys
import time
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from tests import processes
from tests.processes import eventually
from tests.relays import relay_to
from tests.runs import a_run
from tests.senders import (
    KATA,
    all_is_sent,
    check_tries,
    end_the_senders,
    join,
    save_a_try,
    senders_of,
    tries_in,
)
from workbook.sending import joining
from workbook.sending.client import Client
from workbook.sending.membership import joined_room
from workbook.sending.outbox import Outbox
from workbook.sending.sender import Sender

HOUR = 3600
NEVER_STOPS = """
def total(prices):
    while True:
        try:
            while True:
                pass
        except BaseException:
            pass
"""


@pytest.fixture
def joined(book, room):
    """In the room, with no sender yet."""
    joining.join(book.root, room.address, "Sam")
    return book


def the_sender(book):
    """On Windows it is the later of two, after the launcher of the virtual environment."""
    senders = eventually(lambda: senders_of(book))
    return max(senders, key=psutil.Process.create_time)


@pytest.mark.parametrize("command", ["kata check", "pytest --current", "pytest --mine"])
def test_the_one_run_of_a_command_arrives_after_it_has_ended(joined, room, command):
    save_a_try(joined, 1)
    assert "In a room as Sam." in joined.run(*command.split()).stdout
    eventually(lambda: tries_in(room) == [1])


@pytest.mark.parametrize("program", ["kata", "ptw"])
def test_every_save_under_a_watcher_arrives(joined, room, program):
    save_a_try(joined, 1)
    with joined.watching(program) as watcher:
        watcher.until("In a room as Sam.")
        eventually(lambda: tries_in(room) == [1])
        save_a_try(joined, 2)
        eventually(lambda: tries_in(room) == [1, 2])


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no process groups to signal")
@pytest.mark.parametrize("program", ["kata", "ptw"])
def test_the_last_run_arrives_even_after_ctrl_c(joined, room, program):
    room.kill()
    save_a_try(joined, 1)
    with joined.watching(program) as watcher:
        the_sender(joined)
        os.killpg(watcher.process.pid, signal.SIGINT)
        watcher.process.wait()
    room.start()
    eventually(lambda: tries_in(room) == [1])


def test_a_run_that_pytest_could_end_only_by_force_arrives(joined, room):
    joined.set_time_limit(0.1)
    joined.save(joined.kata(1).learner_file, NEVER_STOPS)
    joined.run("pytest", "--current")
    eventually(lambda: room.letters("Sam") == "?")


def test_runs_wait_while_the_room_is_down(joined, room):
    check_tries(joined, 1)
    all_is_sent(joined)
    room.kill()
    check_tries(joined, 2, 3, 4)
    room.start()
    all_is_sent(joined)
    assert tries_in(room) == [1, 2, 3, 4]


def test_verdicts_come_while_the_room_is_stalled_and_runs_arrive_after_it_is_killed(joined, room):
    psutil.Process(room.process.pid).suspend()
    check_tries(joined, 1, 2, 3)
    assert "3 runs wait" in joined.run_kata("join").stdout
    room.kill()
    room.start()
    all_is_sent(joined)
    assert tries_in(room) == [1, 2, 3]


def test_runs_whose_answer_was_lost_arrive_once(book, room):
    with relay_to(room) as relay:
        join(book, relay.address)
        end_the_senders(book)
        relay.loses_answers = True
        outbox = Outbox(joined_room(book.root).folder)
        outbox.add_run(a_run(1, "R"))
        outbox.add_run(a_run(2, "G"))
        book.run_kata("join")
        eventually(lambda: relay.lost_requests)
        assert room.letters("Sam") == "RG"
        assert outbox.waiting().runs == 2

        relay.loses_answers = False
        all_is_sent(book)
    assert room.letters("Sam") == "RG"


def test_a_sender_that_has_slept_catches_up(joined, room):
    check_tries(joined, 1)
    all_is_sent(joined)
    sender = the_sender(joined)
    sender.suspend()
    check_tries(joined, 2, 3)
    assert tries_in(room) == [1]
    sender.resume()
    all_is_sent(joined)
    assert tries_in(room) == [1, 2, 3]


def send_with_a_wrong_clock(book, monkeypatch, error, runs):
    """The runs are dated by that clock already."""
    membership = joined_room(book.root)
    for run in runs:
        Outbox(membership.folder).add_run(run)
    true_time = time.time
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda: true_time() + error)
        Sender(membership, Client(membership)).tick()


@pytest.mark.parametrize("error", [-HOUR, HOUR])
def test_a_clock_that_is_an_hour_off_is_corrected(joined, room, monkeypatch, error):
    run = replace(a_run(1), at=time.time() + error)
    send_with_a_wrong_clock(joined, monkeypatch, error, [run])
    assert room.runs("Sam", KATA)[0].at == pytest.approx(time.time(), abs=60)


def test_the_order_holds_when_the_clock_is_set_back(joined, room, monkeypatch):
    before = replace(a_run(1, "R"), at=time.time())
    after = replace(a_run(2, "G"), at=time.time() - HOUR)
    send_with_a_wrong_clock(joined, monkeypatch, -HOUR, [before, after])
    assert room.letters("Sam") == "RG"


def test_a_hand_goes_up_and_down_on_the_board(joined, room):
    joined.run_kata("hand")
    eventually(lambda: room.rows()["Sam"].hand_since)
    joined.run_kata("hand", "--down")
    eventually(lambda: room.rows()["Sam"].hand_since is None)


def test_the_sender_holds_no_folder_of_the_workbook_and_ends_when_that_is_deleted(joined):
    check_tries(joined, 1)
    all_is_sent(joined)
    assert not Path(the_sender(joined).cwd()).is_relative_to(joined.root)
    shutil.rmtree(joined.root, ignore_errors=True)  # Windows keeps the lock's file
    eventually(lambda: not senders_of(joined))


@pytest.mark.parametrize("command", ["workbook check", "pytest --current"])
def test_someone_who_never_joined_starts_no_sender_and_imports_nothing_for_one(book, command):
    said = processes.run([sys.executable, "-X", "importtime", "-m", *command.split()], book.root)
    imported = {line.rpartition("|")[2].strip() for line in said.stdout.splitlines()}
    assert "RED" in said.stdout
    assert {name for name in imported if name.startswith("workbook.sending.")} == {
        "workbook.sending.membership"
    }
    assert "tornado" not in imported
    assert senders_of(book) == []
