"""What passes between a page and the facilitator: hands, names, invitations and removal."""

from contextlib import closing

from tests.browsers import EDITOR
from tests.end_to_end.room.page.classroom import (
    joined,
    on_the_board,
    requests_to_the_room,
)
from tests.workbooks import COURSE
from workbook.room.live import LiveRoom
from workbook.room.store import RoomStore


def invite_to_kata_5(room, learner):
    on_the_board(room, "invite", kata=COURSE.katas[4].name)
    learner.ask_for_news()


def test_a_hand_goes_up_and_down(laptop_without_python, address, room):
    learner = joined(laptop_without_python, address)
    learner.press("Raise hand")
    assert learner.until(lambda: room.rows()["Sam"].hand_since is not None)
    learner.press("Lower hand")
    assert learner.until(lambda: room.rows()["Sam"].hand_since is None)


def test_the_facilitator_lowers_a_hand_and_renames_a_row(laptop_without_python, address, room):
    learner = joined(laptop_without_python, address)
    learner.press("Raise hand")
    assert learner.until(lambda: room.rows()["Sam"].hand_since is not None)
    row = room.rows()["Sam"].id
    on_the_board(room, "lower-hand", row=row)
    on_the_board(room, "rename", row=row, name="Table 4")
    learner.wait_for("#open-room", "Table 4")
    learner.wait_for("#hand", "Raise hand")


def test_one_who_is_removed_is_told_and_stays_removed(laptop_without_python, address, room):
    learner = joined(laptop_without_python, address)
    on_the_board(room, "remove", row=room.rows()["Sam"].id)
    learner.ask_for_news()
    assert "Your work is still here" in learner.wait_for("#alarm", "has removed you")
    requests = requests_to_the_room(laptop_without_python)
    learner.page.reload()
    learner.press("Removed from the room")
    assert "nothing is sent" in learner.page.inner_text("#room")
    assert learner.page.is_hidden("#joining")
    assert requests == []


def test_one_whom_the_room_does_not_know_can_join_again(laptop_without_python, address, room):
    learner = joined(laptop_without_python, address)
    room.kill()
    with closing(RoomStore.to_serve(room.folder)) as store, store.transaction():
        store.change_member(store.members()[0].id, token_hash="another", name="Another")
    room.start()
    learner.wait_for("#alarm", "does not know you")
    learner.join("Sam")
    assert "Sam" in room.rows()


def test_an_invitation_takes_no_key_from_one_who_types(laptop_without_python, address, room):
    learner = joined(laptop_without_python, address)
    learner.type("# before")
    invite_to_kata_5(room, learner)
    learner.wait_for("#alarm[role=alert]", "invites you to Kata 5")
    learner.page.keyboard.type(" and after\n")
    assert learner.code().startswith("# before and after")
    assert learner.page.evaluate("editor => document.activeElement.matches(editor)", EDITOR)
    assert learner.brief().startswith("Kata 1")


def test_an_accepted_invitation_opens_its_kata_once(laptop_without_python, address, room):
    learner = joined(laptop_without_python, address)
    learner.type("# mine")
    invite_to_kata_5(room, learner)
    learner.press("Go on to kata 5")
    assert learner.brief().startswith("Kata 5")
    learner.open_kata(1)
    learner.take_in_the_news()
    assert learner.page.is_hidden("#alarm")
    assert learner.code() == "# mine"


def test_a_dismissed_invitation_stays_away_until_the_next(laptop_without_python, address, room):
    learner = joined(laptop_without_python, address)
    invite_to_kata_5(room, learner)
    learner.press("Not now")
    learner.page.reload()
    learner.brief()
    learner.take_in_the_news()
    assert learner.page.is_hidden("#alarm")
    invite_to_kata_5(room, learner)
    learner.wait_for("#alarm", "invites you to Kata 5")


def test_an_invitation_to_a_kata_that_the_page_lacks_is_not_shown(
    laptop_without_python, address, room
):
    room.kill()
    with closing(RoomStore.to_serve(room.folder)) as store:
        LiveRoom(store, room.address).invite("k99_of_another_course")
    room.start()
    learner = joined(laptop_without_python, address)
    learner.take_in_the_news()
    assert learner.page.is_hidden("#alarm")


def test_an_invitation_waits_for_a_dialog_to_close(laptop_without_python, address, room):
    """Behind a dialog, a screen reader would not speak it."""
    learner = joined(laptop_without_python, address)
    learner.press("Help")
    invite_to_kata_5(room, learner)
    learner.take_in_the_news()
    assert learner.page.is_hidden("#alarm")
    learner.close_dialog()
    learner.wait_for("#alarm", "invites you to Kata 5")


def test_on_a_phone_an_invitation_does_not_cover_the_verdict(laptop, address, room):
    learner = joined(laptop, address)
    learner.page.set_viewport_size({"width": 390, "height": 844})
    learner.save("# a change")
    invite_to_kata_5(room, learner)
    learner.wait_for("#alarm", "kata 5")
    bar = learner.page.locator("#alarm").bounding_box()
    headline = learner.page.locator("#verdict .headline").bounding_box()
    assert headline["y"] >= bar["y"] + bar["height"]
