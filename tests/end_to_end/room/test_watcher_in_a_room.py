"""What the watcher shows of a real room, in a real terminal."""

import pytest

from tests.processes import eventually
from tests.senders import (
    join,
    on_the_board,
    save_a_try,
    tries_in,
    workbook_for_a_room,
)
from tests.terminals import terminal
from tests.workbooks import real_workbook


@pytest.fixture
def real_book(tmp_path):
    with workbook_for_a_room(tmp_path, real_workbook) as book:
        yield book


def no_longer_showing(screen, text):
    eventually(lambda: text not in screen.showing())


def test_in_no_room_there_is_no_key_for_a_hand(book):
    with terminal(book) as screen:
        assert "hand" not in screen.showing("RED")
        assert "hand" not in screen.press("?", "What it does")
        screen.press("u", "RED")


def test_joining_and_leaving_in_another_terminal_show_with_no_save(book, room):
    with terminal(book) as screen:
        screen.showing("RED")
        screen.press("h", "Hint 1 of")
        join(book, room.address)
        screen.showing("In a room as Sam.", "u hand up", "Hint 1 of", "Enter back")
        book.run_kata("join", "--leave")
        no_longer_showing(screen, "In a room")


def test_a_key_puts_the_hand_up_and_down(book, room):
    join(book, room.address)
    with terminal(book) as screen:
        screen.showing("RED", "u hand up")
        screen.press("u", "Your hand is up.", "u hand down")
        eventually(lambda: room.rows()["Sam"].hand_since)
        screen.press("u", "u hand up")
        eventually(lambda: room.rows()["Sam"].hand_since is None)


def test_invitations_show_with_no_save_and_keys_dismiss_or_accept_them(real_book, room):
    join(real_book, room.address)
    with terminal(real_book) as screen:
        screen.showing("RED")
        on_the_board(room, "invite", kata=real_book.kata(2).name)
        screen.showing("Your facilitator invites you to kata 2. To go: press j", "i ignore")
        screen.press("i")
        no_longer_showing(screen, "invites")

        on_the_board(room, "invite", kata=real_book.kata(3).name)
        screen.showing("invites you to kata 3")
        assert "invites" not in screen.press("j", "Kata 3:")
        eventually(lambda: room.rows()["Sam"].latest.kata == real_book.kata(3).name)


def test_lasting_trouble_shows_until_the_room_is_back(book, room):
    join(book, room.address)
    room.kill()
    save_a_try(book, 1)
    with terminal(book) as screen:
        screen.showing("RED", "1 run waits for the room.")
        room.start()
        no_longer_showing(screen, "for the room")
    eventually(lambda: tries_in(room) == [1])


def test_a_removal_shows_with_no_save(book, room):
    join(book, room.address)
    with terminal(book) as screen:
        screen.showing("RED")
        on_the_board(room, "remove", row=room.rows()["Sam"].id)
        assert "hand" not in screen.showing("removed you from the room")


@pytest.mark.parametrize("program", ["ptw", "kata"])
def test_a_small_pane_has_the_room_the_failure_and_what_to_do(real_book, room, program):
    real_book.run_kata("start", 4)
    real_book.solve(4, "previous_ms = self.timer.now_ms()", "previous_ms = self.timer.now_ms")
    join(real_book, room.address)
    with terminal(real_book, program, height=15) as screen:
        screen.showing("In a room", "E       TypeError", "Perhaps line", "game_loop.py and save")
