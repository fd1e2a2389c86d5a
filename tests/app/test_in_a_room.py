"""What a learner in a room is shown, and what is kept for the room. No sender is started here."""

import os
import zipfile
from dataclasses import replace

import pytest

from tests.baskets import FIRST_PRICE_ONLY
from tests.processes import needs_git
from tests.workbooks import check_with_kata, check_with_ptw
from workbook.sending import membership as memberships
from workbook.sending import news, waking
from workbook.sending.membership import Membership
from workbook.sending.news import Invitation, News
from workbook.sending.outbox import Outbox

ADDRESS = "http://127.0.0.1:9/bcdfg-hjkmn/"
SAM = News("Sam")
INVITED = replace(SAM, invitation=Invitation(1, "k02_give_a_discount"))
both_front_ends = pytest.mark.parametrize("check", [check_with_kata, check_with_ptw])


@pytest.fixture(autouse=True)
def senders(monkeypatch):
    started = []
    monkeypatch.setattr(waking, "_start_a_sender", started.append)
    return started


@pytest.fixture
def member(book):
    membership = Membership(book.root, ADDRESS, memberships.token_for(book.root, ADDRESS))
    memberships.begin(membership)
    news.keep(membership, SAM)
    return membership


def waiting_verdicts(member):
    return [item["run"]["verdict"] for item in Outbox(member.folder).batch(50).values()]


@both_front_ends
def test_someone_in_no_room_sees_and_keeps_nothing_of_one(book, check, senders):
    assert "a room" not in check(book).stdout
    assert not (book.root / ".kata" / "room").exists()
    assert senders == []


@both_front_ends
def test_every_run_is_kept_for_the_room_even_a_repeat(book, member, check):
    check(book)
    check(book)
    book.solve(1)
    check(book)
    assert waiting_verdicts(member) == ["red", "red", "green"]


@both_front_ends
def test_a_run_wakes_the_sender(book, member, check, senders):
    check(book)
    assert senders == [book.root]


@both_front_ends
def test_a_verdict_says_that_one_is_in_a_room(book, member, check):
    assert "In a room as Sam.\n" in check(book).stdout


def test_a_run_of_several_katas_says_so_too(book, member):
    assert "In a room as Sam.\n" in book.run_pytest("katas").stdout


def test_json_says_nothing_of_the_room(book, member):
    assert "room as" not in book.run_kata("check", "--json").stdout


@both_front_ends
def test_an_outbox_that_cannot_be_written_costs_no_verdict(book, member, check):
    (member.folder / "outbox").write_text("in the way")
    book.save(book.kata(1).learner_file, FIRST_PRICE_ONLY)
    assert "RED" in check(book).stdout


def test_lasting_trouble_says_how_many_runs_wait(book, member):
    news.keep(member, replace(SAM, trouble="Nothing answers."))
    book.run_kata("check")
    assert "2 runs wait for the room." in book.run_kata("check").stdout


def test_runs_that_have_waited_long_are_trouble_even_with_no_word_from_the_sender(book, member):
    book.run_kata("check")
    os.utime(Outbox(member.folder).paths()[0], (1000, 1000))
    assert "2 runs wait for the room." in book.run_kata("check").stdout


def test_bare_join_says_where_one_stands(book, member):
    news.keep(member, replace(SAM, trouble="Nothing answers."))
    book.run_kata("check")
    said = book.run_kata("join").stdout
    assert f"You are in the room at {ADDRESS} as Sam." in said
    assert "1 run waits for the room." in said
    assert "Nothing answers." in said


def test_bare_join_in_no_room_says_how_to_join(book):
    assert "You are in no room" in book.run_kata("join").stdout


def test_the_rooms_words_cannot_steer_the_terminal(book, member):
    news.keep(member, News("\x1b[2J", trouble="\x1b[2J"))
    assert "\x1b" not in book.run_kata("join").stdout
    assert "\x1b" not in book.run_kata("check").stdout
    assert "\x1b" not in check_with_ptw(book).stdout


def test_a_hand_shows_before_the_room_has_heard_of_it(book, member):
    book.run_kata("hand")
    assert "Your hand is up." in book.run_kata("check").stdout


def test_a_hand_can_be_lowered(book, member):
    news.keep(member, replace(SAM, hand=True))
    book.run_kata("hand", "--down")
    assert "hand" not in book.run_kata("check").stdout


def test_a_hand_needs_a_room(book):
    result = book.run_kata("hand")
    assert "You are in no room" in result.stdout
    assert result.returncode == 2


@both_front_ends
def test_an_invitation_gives_the_command_that_accepts_it(book, member, check):
    news.keep(member, INVITED)
    assert "Your facilitator invites you to kata 2. To go: kata start 2" in check(book).stdout


def test_an_accepted_invitation_does_not_come_back(book, member):
    news.keep(member, INVITED)
    book.run_kata("start", 2)
    book.run_kata("next")
    assert "invites" not in book.run_kata("check").stdout


def test_a_dismissed_invitation_does_not_come_back(book, member):
    news.keep(member, INVITED)
    book.run_kata("join", "--dismiss")
    assert "invites" not in book.run_kata("check").stdout


def test_a_new_invitation_shows_after_a_dismissed_one(book, member):
    news.keep(member, INVITED)
    book.run_kata("join", "--dismiss")
    news.keep(member, replace(SAM, invitation=Invitation(2, "k02_give_a_discount")))
    assert "invites" in book.run_kata("check").stdout


def test_an_invitation_to_a_kata_that_the_workbook_lacks_is_not_shown(book, member):
    news.keep(member, replace(SAM, invitation=Invitation(1, "k09_elsewhere")))
    assert "invites" not in book.run_kata("check").stdout


def test_after_a_removal_nothing_is_kept_or_started(book, member, senders):
    news.keep(member, replace(SAM, is_removed=True))
    assert "removed you from the room" in book.run_kata("check").stdout
    assert waiting_verdicts(member) == []
    assert senders == []


@pytest.mark.parametrize("name", ["joined.json", "*/news.json"])
def test_a_damaged_file_costs_no_verdict(book, member, name):
    [path] = (book.root / ".kata" / "room").glob(name)
    path.write_text('{"format": 1, "token": 7, "name": []}')
    assert "RED" in book.run_kata("check").stdout


def test_an_export_has_nothing_of_the_room(book, member):
    book.run_kata("check")
    book.run_kata("export")
    names = zipfile.ZipFile(book.root / "katas-work.zip").namelist()
    assert ".kata/history.jsonl" in names
    assert [name for name in names if "room" in name] == []


def test_a_new_workbook_has_nothing_of_the_room(book, member, tmp_path):
    book.run_kata("check")
    book.run_kata("init", tmp_path / "new", "--from", book.root)
    assert (tmp_path / "new" / ".kata" / "history.jsonl").exists()
    assert not (tmp_path / "new" / ".kata" / "room").exists()


@needs_git
def test_git_ignores_the_room_even_where_the_history_is_handed_in(book, member):
    book.run_kata("check")
    book.commit()
    index = (book.root / ".git" / "index").read_bytes()
    assert b".kata/history.jsonl" in index
    assert b".kata/room" not in index
