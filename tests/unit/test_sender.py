"""When the sender asks the room, and when it ends. The room and the clock are test doubles."""

import shutil

import pytest

from tests.runs import a_run
from workbook.sending import membership as memberships
from workbook.sending import news, sender
from workbook.sending.client import NotTaken, Removed
from workbook.sending.membership import Membership
from workbook.sending.news import News
from workbook.sending.outbox import Outbox
from workbook.sending.sender import IDLE_SECONDS, TICK_SECONDS, Sender

ADDRESS = "http://127.0.0.1:9/bcdfg-hjkmn/"


class FakeRoom:
    def __init__(self):
        self.now = 0.0
        self.asked_at = []
        self.batches = []
        self.refusal = None
        self.answer = News("Sam")

    def send(self, items):
        self.asked_at.append(self.now)
        self.batches.append(list(items))
        if self.refusal:
            raise self.refusal
        return self.answer


@pytest.fixture
def member(tmp_path):
    membership = Membership(tmp_path, ADDRESS, memberships.token_for(tmp_path, ADDRESS))
    memberships.begin(membership)
    news.keep(membership, News("Sam"))
    return membership


@pytest.fixture
def outbox(member):
    return Outbox(member.folder)


@pytest.fixture
def room():
    return FakeRoom()


@pytest.fixture
def at_work(member, room):
    return Sender(member, room, lambda: room.now)


def let_pass(seconds, at_work, room):
    for _ in range(round(seconds / TICK_SECONDS)):
        at_work.tick()
        room.now += TICK_SECONDS


def test_a_run_goes_at_the_next_tick(at_work, room, outbox):
    let_pass(1, at_work, room)
    outbox.add_run(a_run(1))
    at_work.tick()
    assert len(room.batches[-1]) == 1
    assert outbox.names() == []


def test_with_nothing_to_send_it_asks_for_news_every_five_seconds(at_work, room):
    let_pass(12, at_work, room)
    assert room.asked_at == pytest.approx([0, 5, 10], abs=0.25)


def test_it_backs_off_to_five_seconds_and_keeps_the_run(at_work, room, outbox):
    room.refusal = NotTaken("Nothing answers.")
    outbox.add_run(a_run(1))
    let_pass(30, at_work, room)
    assert room.asked_at[1] < 0.5
    assert room.asked_at[-1] - room.asked_at[-2] == pytest.approx(5, abs=0.15)
    assert outbox.waiting().runs == 1


def test_after_a_failure_one_run_goes_alone_and_then_the_rest(at_work, room, outbox):
    for number in range(3):
        outbox.add_run(a_run(number))
    room.refusal = NotTaken("Too big.")
    at_work.tick()
    room.refusal = None
    let_pass(1, at_work, room)
    assert [len(batch) for batch in room.batches] == [3, 1, 2]


def test_short_trouble_is_not_told(at_work, room, member):
    room.refusal = NotTaken("Nothing answers.")
    let_pass(3, at_work, room)
    assert news.latest(member).trouble == ""


def test_lasting_trouble_is_told_until_it_ends(at_work, room, member):
    room.refusal = NotTaken("Nothing answers.")
    let_pass(6, at_work, room)
    assert news.latest(member).trouble == "Nothing answers."
    room.refusal = None
    let_pass(6, at_work, room)
    assert news.latest(member).trouble == ""


def test_runs_that_the_room_could_not_read_add_up(at_work, room, member):
    room.answer = News("Sam", passed_over=1)
    let_pass(6, at_work, room)
    assert news.latest(member).passed_over == 2


def test_news_that_cannot_be_kept_holds_up_no_run(at_work, member, outbox):
    (member.folder / news.NEWS).unlink()
    (member.folder / news.NEWS).mkdir()
    outbox.add_run(a_run(1))
    at_work.tick()
    assert outbox.names() == []


def test_a_removal_ends_it_and_drops_what_waits(at_work, room, member, outbox):
    room.refusal = Removed("Removed.")
    outbox.add_run(a_run(1))
    at_work.tick()
    assert not at_work.has_work
    assert news.latest(member).is_removed
    assert outbox.names() == []


def test_leaving_ends_it(at_work, member):
    assert at_work.has_work
    memberships.end(member)
    assert not at_work.has_work


def test_a_deleted_workbook_ends_it_and_is_not_made_again(at_work, member):
    shutil.rmtree(member.root)
    at_work.tick()
    assert not at_work.has_work
    assert not member.root.exists()


def test_a_long_idle_ends_it(at_work, room):
    room.now += IDLE_SECONDS
    assert not at_work.has_work


def test_it_stays_longer_for_a_run_that_waits(at_work, room, outbox):
    room.refusal = NotTaken("Nothing answers.")
    outbox.add_run(a_run(1))
    at_work.tick()
    room.now += IDLE_SECONDS
    assert at_work.has_work


def test_a_run_that_comes_just_as_it_ends_is_sent(member, room, outbox, monkeypatch):
    late_runs = [a_run(1)]

    class EndsAtOnce(Sender):
        @property
        def has_work(self):
            self.tick()
            if late_runs:
                outbox.add_run(late_runs.pop())
            return False

    monkeypatch.setattr(sender, "Sender", EndsAtOnce)
    monkeypatch.setattr(sender, "Client", lambda membership: room)
    sender.send_for(member.root)
    assert sum(len(batch) for batch in room.batches) == 1
    assert outbox.names() == []
