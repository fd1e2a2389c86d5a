"""The room's part of the page by keyboard, on screens of every size, and in Firefox."""

import pytest

from tests.end_to_end.page.test_for_everyone import SCREENS, assert_that_it_can_be_read, tab_to
from tests.end_to_end.room.page.classroom import RoomLearner, code_sent, on_the_board
from tests.firefox import firefox, missing_for_firefox
from tests.workbooks import COURSE

LONG_NAME = "Zoë Fernández-Wojciechowska and Samuel Okonkwo-Brown"


def press_by_keyboard(page, selector, key="Tab"):
    tab_to(page, selector, key)
    page.keyboard.press("Enter")


def test_the_keyboard_alone_joins_raises_a_hand_answers_and_leaves(
    laptop_without_python, address, room
):
    on_the_board(room, "invite", kata=COURSE.katas[4].name)
    learner = RoomLearner(laptop_without_python, address)
    page = learner.page
    page.keyboard.type("Sam\n")
    learner.wait_for("#alarm", "invites you")
    press_by_keyboard(page, "#alarm .primary", "Shift+Tab")
    assert learner.brief().startswith("Kata 5")

    press_by_keyboard(page, "#hand", "Shift+Tab")
    assert learner.until(lambda: room.rows()["Sam"].hand_since is not None)
    press_by_keyboard(page, "#open-room", "Shift+Tab")
    press_by_keyboard(page, "#leave")
    learner.wait_for("#alarm[role=alert]", "You have left")
    assert page.evaluate("document.activeElement.textContent") == "Join the room"


@pytest.mark.parametrize("screen", ["phone", "projector"])
def test_axe_finds_no_fault_in_any_step(laptop_without_python, address, room, axe, screen):
    on_the_board(room, "invite", kata=COURSE.katas[4].name)
    learner = RoomLearner(laptop_without_python, address)
    page = learner.page
    page.set_viewport_size(SCREENS[screen])
    learner.ask_to_join("")
    assert axe(page) == []

    learner.join(LONG_NAME)
    learner.press("Raise hand")
    learner.wait_for("#alarm", "invites you")
    assert axe(page) == []

    page.click("#open-room")
    assert axe(page) == []

    learner.press("Leave the room")
    learner.wait_for("#alarm", "You have left")
    learner.press("Join the room")
    assert axe(page) == []


def test_every_screen_has_the_form_and_then_the_name_in_view(laptop_without_python, address):
    learner = RoomLearner(laptop_without_python, address)
    page = learner.page
    for screen in SCREENS.values():
        page.set_viewport_size(screen)
        page.locator("#your-name").scroll_into_view_if_needed()
        assert_that_it_can_be_read(page, "#your-name")

    learner.join(LONG_NAME)
    for screen in SCREENS.values():
        page.set_viewport_size(screen)
        assert_that_it_can_be_read(page, "#open-room")
        assert_that_it_can_be_read(page, "#hand")


@pytest.mark.parametrize("screen", ["phone", "projector"])
def test_a_long_name_adds_no_row_to_the_header(laptop_without_python, address, screen):
    learner = RoomLearner(laptop_without_python, address)
    page = learner.page
    page.set_viewport_size(SCREENS[screen])
    learner.join(LONG_NAME)
    height = page.locator("header").bounding_box()["height"]
    page.evaluate("document.getElementById('in-the-room').hidden = true")
    assert page.locator("header").bounding_box()["height"] >= height


def test_in_firefox_a_run_waits_for_the_room_and_arrives(room, tmp_path):
    if missing_for_firefox():
        pytest.skip(f"this needs {' and '.join(missing_for_firefox())}")
    from marionette_driver.keys import Keys

    with firefox(tmp_path) as learner:
        learner.driver.navigate(room.address)
        learner.read("#joining")
        learner.type("Sam", Keys.ENTER)
        assert learner.verdict().startswith("RED")
        assert learner.read("#open-room") == "In the room: Sam"

        room.kill()
        learner.click_on_code("pass")
        learner.type(Keys.END, Keys.BACK_SPACE * len("pass"))
        learner.type("while self.game.running:", Keys.ENTER, "self.game.update()  # mine")
        learner.type(Keys.CONTROL, "s")
        assert learner.verdict().startswith("GREEN")
        room.start()
        [code] = learner.wait_until(lambda: code_sent(room))
        assert "# mine" in code

        learner.press("Raise hand")
        learner.wait_until(lambda: room.rows()["Sam"].hand_since)
