"""`kata join`, against a real room."""

import json
import zipfile

from tests.processes import eventually
from tests.relays import https_relay_to
from tests.rooms import running_room
from tests.senders import (
    all_is_sent,
    check_tries,
    end_the_senders,
    join,
    on_the_board,
    senders_of,
    tries_in,
)
from workbook.sending.membership import joined_room


def refusal_of(book, address):
    result = book.run_kata("join", address, "--name", "Sam")
    assert result.returncode == 2
    assert joined_room(book.root) is None
    assert senders_of(book) == []
    return result.stdout


def test_joining_says_what_is_sent_and_then_asks_for_a_name(book, room):
    said = book.run_kata("join", room.address, typed="Zoë\n").stdout
    assert said.index("each run's verdict, failure and kata files") < said.index("Your name")
    assert list(room.rows()) == ["Zoë"]


def test_an_export_has_the_name_on_the_board_as_the_pages_does(book, room):
    join(book, room.address, "Zoë")
    book.run_kata("export")
    manifest = zipfile.ZipFile(book.root / "katas-work.zip").read("work.json")
    assert json.loads(manifest)["name"] == "Zoë"


def test_with_no_name_nothing_is_sent(book, room):
    assert "Add --name" in book.run_kata("join", room.address).stdout
    assert room.rows() == {}


def test_runs_from_before_the_joining_are_not_sent(book, room):
    check_tries(book, 1)
    join(book, room.address)
    check_tries(book, 2)
    all_is_sent(book)
    assert tries_in(room) == [2]


def test_a_second_learner_of_one_name_is_told_the_name_on_the_board(book, room):
    room.join("Sam")
    assert "as Sam (2)." in join(book, room.address)


def test_joining_again_keeps_the_row_however_the_address_is_typed(book, room):
    join(book, room.address)
    join(book, room.address.removeprefix("http://").upper().replace("-", "") + "#7", "Samira")
    check_tries(book, 1)
    all_is_sent(book)
    assert list(room.rows()) == ["Samira"]
    assert tries_in(room, "Samira") == [1]


def test_a_wrong_code_is_refused(book, room):
    assert "There is no room at this address" in refusal_of(book, f"{room.address[:-2]}a")


def test_the_boards_address_is_refused(book, room):
    assert "facilitator's board" in refusal_of(book, room.board)


def test_a_closed_room_is_refused(book, room):
    on_the_board(room, "close", closed=True)
    assert "closed to newcomers" in refusal_of(book, room.address)


def test_a_room_that_is_down_is_refused(book, room):
    room.kill()
    assert "No room answers" in refusal_of(book, room.address)


def test_a_failed_join_leaves_one_in_the_room_before(book, room):
    join(book, room.address)
    book.run_kata("join", f"{room.address[:-2]}a", "--name", "Sam")
    assert f"You are in the room at {room.address}" in book.run_kata("join").stdout


def test_https_needs_a_trusted_certificate_and_remembers_where_that_is(book, room, tmp_path):
    with https_relay_to(room, tmp_path / "room.pem") as relay:
        assert "does not trust the certificate" in refusal_of(book, relay.address)

        join(book, relay.address, SSL_CERT_FILE="../room.pem")
        end_the_senders(book)
        check_tries(book, 1)
        all_is_sent(book)
    assert tries_in(room) == [1]


def test_leaving_sends_what_waits_and_then_nothing(book, room):
    join(book, room.address)
    check_tries(book, 1)
    assert "You have left" in book.run_kata("join", "--leave").stdout
    check_tries(book, 2)

    eventually(lambda: not senders_of(book))
    assert tries_in(room) == [1]
    assert room.rows()["Sam"].has_left


def test_leaving_a_room_that_is_down_says_what_never_arrived(book, room):
    join(book, room.address)
    room.kill()
    check_tries(book, 1, 2)
    assert "2 runs did not reach it" in book.run_kata("join", "--leave").stdout

    room.start()
    join(book, room.address)
    check_tries(book, 3)
    all_is_sent(book)
    assert tries_in(room) == [3]


def test_nothing_meant_for_one_room_goes_to_the_next(book, room, tmp_path):
    join(book, room.address)
    first_token = joined_room(book.root).token
    room.kill()
    check_tries(book, 1)
    (tmp_path / "other").mkdir()
    with running_room(tmp_path / "other") as other:
        assert f"You have left the room at {room.address}" in join(book, other.address)
        check_tries(book, 2)
        all_is_sent(book)
        assert tries_in(other) == [2]
    assert joined_room(book.root).token != first_token


def test_a_removed_learner_is_told_and_stays_removed(book, room):
    join(book, room.address)
    on_the_board(room, "remove", row=room.rows()["Sam"].id)
    check_tries(book, 1)
    eventually(lambda: not senders_of(book))
    assert "removed you from the room" in book.run_kata("check").stdout

    book.run_kata("join", "--leave")
    assert "removed you" in refusal_of(book, room.address)
