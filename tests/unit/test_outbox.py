"""What waits on a learner's computer for the room."""

import json
import os

import pytest

from tests.runs import a_run
from workbook.sending import outbox as outboxes
from workbook.sending.outbox import Outbox


@pytest.fixture
def outbox(tmp_path):
    return Outbox(tmp_path)


def texts_in(batch):
    return [item["run"]["files"]["basket.py"] for item in batch.values()]


def test_runs_keep_their_order_when_the_clock_is_set_back(outbox):
    for number in range(12):
        outbox.add_run(a_run(number, minute=100 - number))
        os.utime(outbox.paths()[-1], (100 - number, 100 - number))
    assert texts_in(outbox.batch(50)) == [f"# {number}" for number in range(12)]


def test_a_new_run_comes_after_those_that_still_wait(outbox):
    outbox.add_run(a_run(1))
    outbox.add_run(a_run(2))
    outbox.drop(outbox.batch(1))
    outbox.add_run(a_run(3))
    assert texts_in(outbox.batch(50)) == ["# 2", "# 3"]


def test_a_full_outbox_gives_up_its_oldest_run(outbox, monkeypatch):
    monkeypatch.setattr(outboxes, "MOST_WAITING", 2)
    for number in range(3):
        outbox.add_run(a_run(number))
    assert texts_in(outbox.batch(50)) == ["# 1", "# 2"]


def test_a_batch_is_kept_small(outbox):
    for number in range(3):
        run = a_run(number)
        run.files["big.py"] = "#" * 140_000
        outbox.add_run(run)
    assert texts_in(outbox.batch(50)) == ["# 0", "# 1"]


def test_a_damaged_file_holds_up_no_other(outbox):
    outbox.add_run(a_run(1))
    outbox.add_run(a_run(2))
    outbox.paths()[0].write_bytes(b"\0\0")
    assert texts_in(outbox.batch(1)) == ["# 2"]
    assert len(outbox.paths()) == 1


def test_a_file_that_is_not_ours_is_passed_over(outbox):
    outbox.add_run(a_run(1))
    outbox.paths()[0].with_name("Thumbs.db").write_text("{}")
    outbox.add_run(a_run(2))
    assert texts_in(outbox.batch(50)) == ["# 1", "# 2"]


def test_a_waiting_item_has_a_format(outbox):
    outbox.add_hand(is_up=True)
    assert json.loads(outbox.paths()[0].read_text())["format"] == 1


def test_only_runs_are_counted_and_the_last_hand_holds(outbox):
    outbox.add_hand(is_up=True)
    outbox.add_run(a_run(1))
    outbox.add_hand(is_up=False)
    waiting = outbox.waiting()
    assert waiting.runs == 1
    assert waiting.hand is False
