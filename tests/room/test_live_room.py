"""What the room does with learners and their runs, with no network and a clock of our own."""

import sqlite3
from dataclasses import replace

import pytest

from tests.runs import KATA, a_run
from workbook.room import limits
from workbook.room.live import LiveRoom
from workbook.room.refusals import Refusal
from workbook.room.store import FILE, RoomStore
from workbook.run.errors import WorkbookError
from workbook.sending.protocol import hand_item, run_item

START = 1_800_000_000.0
HOUR = 3600
OTHER_KATA = "k02_discounts"


class Clock:
    now = START

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "a room? [2026] #é"


@pytest.fixture
def open_room(folder, clock):
    stores = []

    def open_room():
        stores.append(RoomStore.to_serve(folder))
        return LiveRoom(stores[-1], "http://localhost/", clock)

    yield open_room
    for store in stores:
        store.close()


@pytest.fixture
def room(open_room):
    return open_room()


@pytest.fixture
def ada(room):
    return room.join("a" * 32, "Ada")


def item(number, light="R", **changes):
    return run_item(replace(a_run(number, light), **{"at": START, **changes}))


def row(room):
    (only,) = room.view().rows
    return only


def letters(room):
    return "".join(light.letter for light in row(room).lights)


def names(room):
    return [row.name for row in room.view().rows]


def refusal_of(action, *arguments):
    with pytest.raises(Refusal) as raised:
        action(*arguments)
    return raised.value.reason


def test_runs_are_lights_in_the_order_in_which_they_were_sent(room, ada):
    room.receive(ada, START, [item(1, "R"), item(2, "g"), item(3, "G")])
    assert letters(room) == "RgG"
    assert [light.number for light in row(room).lights] == [1, 2, 3]


def test_a_request_that_comes_again_late_changes_nothing(room, ada):
    first = [item(1, "R"), item(1, "R")]
    room.receive(ada, START, first)
    room.receive(ada, START, [item(2, "G")])
    room.receive(ada, START, first)
    assert letters(room) == "RG"


def test_two_learners_may_use_the_same_id(room, ada):
    same = item(1)
    room.receive(ada, START, [same])
    room.receive(room.join("b" * 32, "Bo"), START, [same])
    assert [len(row.lights) for row in room.view().rows] == [1, 1]


def test_a_repeat_is_no_light_and_yet_tells_which_kata_the_pair_is_on(room, ada):
    room.receive(ada, START, [item(1), item(2, kata=OTHER_KATA), item(1)])
    assert letters(room) == "RR"
    assert row(room).latest.kata == KATA


def test_a_repeat_that_brings_a_grade_is_kept_and_is_no_light(room, ada):
    room.receive(ada, START, [item(1), item(1, bugs=(2, 3)), item(2)])
    assert [light.number for light in row(room).lights] == [1, 2]
    assert [run.bugs for _, run in room.store.runs(ada, KATA)] == [None, (2, 3), None]


@pytest.mark.parametrize("error", [0, HOUR, -HOUR])
def test_runs_that_waited_keep_their_times_whatever_the_laptops_clock_says(room, ada, clock, error):
    clock.now += 300
    items = [item(1, at=START + 60 + error), item(2, at=START + 200 + error)]
    room.receive(ada, clock.now + error, items)
    assert [light.at for light in row(room).lights] == [START + 60, START + 200]


@pytest.mark.parametrize("jump", [HOUR, -HOUR])
def test_a_clock_that_jumps_puts_no_run_out_of_order_or_in_the_future(room, ada, clock, jump):
    clock.now += 300
    room.receive(ada, clock.now + jump, [item(1, at=START + 60), item(2, at=START + 90 + jump)])
    first, second = row(room).lights
    assert START <= first.at <= second.at <= clock.now


def test_the_time_without_green_is_the_reviews(room, ada, clock):
    clock.now += 500
    times_and_lights = [(0, "R"), (100, "G"), (200, "R"), (500, "?")]
    items = [item(at, light, at=START + at) for at, light in times_and_lights]
    room.receive(ada, clock.now, items)
    assert row(room).latest.seconds_without_green == 300


def test_saving_the_same_red_again_does_not_set_that_time_back(room, ada, clock):
    clock.now += 240
    room.receive(ada, clock.now, [item(1), item(1, at=clock.now)])
    assert row(room).latest.at == clock.now
    assert row(room).latest.seconds_without_green == 240


@pytest.mark.parametrize(
    "bad",
    [
        None,
        {"id": "1"},
        {"id": 1, "hand": True, "at": START},
        {"id": "\ud800", "hand": True, "at": START},
        {"id": "1", "hand": True, "at": float("nan")},
        {"id": "1", "run": {"format": 2}},
        item(9, kata="../../etc"),
        item(9, kata="k1_" + "x" * 500),
        {"id": "1", "run": {**item(9)["run"], "test": "x" * 300_000}},
    ],
    ids=range(9),
)
def test_an_item_that_cannot_be_read_holds_up_no_other(room, ada, bad):
    assert room.receive(ada, START, [item(1, "R"), bad, item(2, "G")]) == 1
    assert letters(room) == "RG"


def test_a_learner_cannot_make_up_katas_without_end(room, ada, monkeypatch):
    monkeypatch.setattr(limits, "MOST_KATAS", 2)
    items = [item(number, kata=f"k{number % 3}_made_up") for number in range(4)]
    assert room.receive(ada, START, items) == 1


def test_a_raised_hand_keeps_its_place_until_it_is_lowered(room, ada, clock):
    room.receive(ada, START, [hand_item(is_up=True, at=START)])
    clock.now += 60
    room.receive(ada, clock.now, [hand_item(is_up=True, at=clock.now)])
    assert row(room).hand_since == START
    room.lower_hand(ada)
    assert room.news_for(ada)["hand"] is False


def test_two_with_one_name_stay_two(room):
    room.join("a" * 32, "Zoë")
    room.join("b" * 32, " zoe\u0308 ")
    assert names(room) == ["Zoë", "zoë (2)"]


def test_joining_again_gives_the_same_row_and_name(room, ada):
    room.leave(ada)
    assert row(room).has_left
    assert room.join("a" * 32, "Ada") == ada
    assert names(room) == ["Ada"]
    assert not row(room).has_left


def test_a_name_cannot_steer_a_terminal_or_turn_the_board_round(room):
    room.join("a" * 32, "Ada\x1b[2J\u202e\n&\ud800 Bo")
    assert names(room) == ["Ada[2J & Bo"]


@pytest.mark.parametrize("name", ["", " \u200b\u200d ", "x" * 61])
def test_a_name_must_be_there_and_short(room, name):
    assert refusal_of(room.join, "a" * 32, name) == "bad_request"


def test_the_learner_is_told_their_new_name(room, ada):
    room.rename(ada, "Table 3")
    assert room.news_for(ada)["name"] == "Table 3"


def test_a_removed_learner_stays_removed_after_a_restart(room, ada, open_room):
    room.remove(ada)
    restarted = open_room()
    assert names(restarted) == []
    assert refusal_of(restarted.join, "a" * 32, "Ada again") == "removed"
    assert refusal_of(restarted.learner_with, "a" * 32) == "removed"


def test_one_who_is_removed_while_their_request_arrives_writes_nothing(room, ada):
    room.remove(ada)
    assert refusal_of(room.receive, ada, START, [item(1)]) == "removed"


def test_a_closed_room_takes_back_only_those_who_were_in_it(room, ada):
    room.set_closed(True)
    assert refusal_of(room.join, "b" * 32, "Bo") == "closed"
    assert room.join("a" * 32, "Ada") == ada


def test_a_full_room_has_a_place_again_once_a_row_is_removed(room, ada, monkeypatch):
    monkeypatch.setattr(limits, "MOST_LEARNERS", 1)
    assert refusal_of(room.join, "b" * 32, "Bo") == "full"
    room.remove(ada)
    room.join("b" * 32, "Bo")
    assert names(room) == ["Bo"]


def test_one_learner_cannot_use_up_the_disk(room, ada, monkeypatch):
    monkeypatch.setattr(limits, "MOST_BYTES_EACH", 1000)
    room.receive(ada, START, [item(1, test="x" * 1000)])
    assert refusal_of(room.receive, ada, START, [item(2)]) == "full"
    assert room.receive(room.join("b" * 32, "Bo"), START, [item(1)]) == 0


def test_the_facilitator_is_told_for_as_long_as_the_room_is_full(room, ada, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(limits, "MOST_BYTES", 1000)
        assert refusal_of(room.receive, ada, START, [item(1)]) == "full"
        assert "limit" in room.view().trouble
    room.receive(ada, START, [item(1)])
    assert room.view().trouble == ""


def test_each_invitation_is_a_new_one_even_to_the_same_kata(room, ada):
    room.invite(KATA)
    first = room.news_for(ada)["invitation"]
    room.invite("")
    assert room.news_for(ada)["invitation"] is None
    room.invite(KATA)
    assert room.news_for(ada)["invitation"]["kata"] == KATA
    assert room.news_for(ada)["invitation"]["id"] != first["id"]


def test_started_again_it_is_the_same_room(room, ada, open_room, clock):
    room.receive(ada, START, [item(1), hand_item(is_up=True, at=START)])
    room.invite(KATA)
    room.set_closed(True)
    clock.now += 1
    restarted = open_room()
    assert replace(row(restarted), version=0) == replace(row(room), version=0)
    assert restarted.settings == room.settings
    assert restarted.view().version > room.view().version


def test_the_store_does_not_hold_a_learners_token(room, ada, folder):
    for path in folder.iterdir():
        assert b"a" * 32 not in path.read_bytes()


def test_a_room_of_a_newer_format_is_left_as_it_is(folder):
    RoomStore.to_serve(folder).close()
    database = sqlite3.connect(folder / FILE)
    database.execute("PRAGMA user_version = 2")
    database.close()
    before = (folder / FILE).read_bytes()
    with pytest.raises(WorkbookError, match="newer"):
        RoomStore.to_serve(folder)
    assert (folder / FILE).read_bytes() == before


def test_a_damaged_store_is_named_and_left_as_it_is(folder):
    folder.mkdir()
    (folder / FILE).write_bytes(b"my notes" * 100)
    with pytest.raises(WorkbookError, match=FILE):
        RoomStore.to_serve(folder)
    assert (folder / FILE).read_bytes() == b"my notes" * 100
