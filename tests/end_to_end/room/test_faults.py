"""The real server is killed, runs out of disk, and is left waiting. Each run arrives once."""

import contextlib
import json
import random
import sys
import threading
import time
from dataclasses import replace
from http.client import HTTPException

import psutil
import pytest

from tests.processes import eventually
from tests.rooms import half_a_request
from tests.runs import KATA, a_run
from workbook.room.reading import learners_in
from workbook.sending.protocol import run_item

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it limits another process")


def bulky_item(number):
    """It does not compress, so storing it takes several writes."""
    noise = random.Random(number).randbytes(15_000).hex()
    return run_item(replace(a_run(number), test=str(number), files={"basket.py": f"# {noise}"}))


def numbers_stored(room):
    return [int(run.test) for run in room.runs("Ada", KATA)]


def test_killed_again_and_again_while_it_writes_it_has_each_run_once_and_in_order(room):
    ada = room.join("Ada")
    chance = random.Random(1)
    answered = 0
    waiting = []
    for _ in range(5):
        killer = threading.Timer(chance.uniform(0.1, 0.3), room.process.kill)
        killer.start()
        with contextlib.suppress(OSError, HTTPException):
            while True:
                waiting = waiting or [bulky_item(answered + index) for index in range(10)]
                if ada.send(*waiting).status == 200:
                    answered += len(waiting)
                    waiting = []
        room.kill()
        room.start()
        assert len(numbers_stored(room)) in (answered, answered + len(waiting))
    assert ada.send(*waiting).status == 200
    assert numbers_stored(room) == list(range(answered + len(waiting)))
    assert learners_in(room.folder)[0].figures[KATA].runs == answered + len(waiting)


@on_linux
def test_with_a_full_disk_it_says_so_and_takes_the_runs_once_there_is_space(room):
    ada = room.join("Ada")
    server = psutil.Process(room.process.pid)
    unlimited = server.rlimit(psutil.RLIMIT_FSIZE)
    server.rlimit(psutil.RLIMIT_FSIZE, (400_000, unlimited[1]))
    for number in range(100):
        item = bulky_item(number)
        answer = ada.send(item)
        if answer.status != 200:
            break
    assert answer.json["reason"] == "full"
    assert "cannot store anything" in answer.json["error"]
    assert numbers_stored(room) == list(range(number))
    assert ada.send().json["name"] == "Ada"

    server.rlimit(psutil.RLIMIT_FSIZE, unlimited)
    assert ada.send(item).status == 200
    assert numbers_stored(room) == list(range(number + 1))


def body_of(*items):
    return json.dumps({"sent_at": time.time(), "items": items}).encode()


def test_a_request_that_is_cut_off_stores_nothing(room):
    ada = room.join("Ada")
    items = [bulky_item(0), bulky_item(1)]
    half_a_request(ada, body_of(*items)).close()
    assert ada.send().status == 200
    assert numbers_stored(room) == []
    ada.send(*items)
    assert numbers_stored(room) == [0, 1]


def test_a_stalled_request_that_arrives_after_its_retry_changes_nothing(room):
    ada = room.join("Ada")
    first = run_item(replace(a_run(0), test="0"))
    body = body_of(first)
    with half_a_request(ada, body) as stalled:
        ada.send(first)
        ada.send(bulky_item(1))
        stalled.sendall(body[len(body) // 2 :])
        assert b" 200 " in stalled.recv(100)
    assert numbers_stored(room) == [0, 1]


def test_a_large_request_that_has_stalled_gives_way_to_its_retry(room):
    ada = room.join("Ada")
    item = bulky_item(0)
    with half_a_request(ada, body_of(item)) as stalled:
        assert ada.send().status == 200
        assert ada.send(item).status == 200
        with contextlib.suppress(ConnectionError):
            assert stalled.recv(100) == b""
    assert numbers_stored(room) == [0]


def test_the_counting_goes_on_after_its_process_is_killed_at_rest(room):
    ada = room.join("Ada")
    ada.send_runs(a_run(1, "G"))
    eventually(lambda: room.rows()["Ada"].done)
    for child in room.children():
        child.kill()
    ada.send_runs(replace(a_run(2, "G"), kata="k02_next"))
    eventually(lambda: len(room.rows()["Ada"].done) == 2)
