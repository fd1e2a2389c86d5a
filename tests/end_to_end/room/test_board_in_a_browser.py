"""The board, the projector and the one file, in real Chromium and against a real room."""

import time
from dataclasses import replace

import pytest

from tests.boards import HOSTILE, kata_name
from tests.browsers import PATIENCE_MS, chromium
from tests.rooms import request
from tests.runs import runs_of
from workbook.sending.protocol import hand_item

NAMES = "tbody tr:not([hidden]) .name"
SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll("body *")]
    .filter((element) => element.checkVisibility())
    .map((element) => parseFloat(getComputedStyle(element).fontSize)))"""
SCROLLS_SIDEWAYS = "document.documentElement.scrollWidth > innerWidth"


@pytest.fixture(scope="module")
def browser(browser_tools):
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def expect(browser):
    from playwright.sync_api import expect

    expect.set_options(timeout=PATIENCE_MS)
    return expect


@pytest.fixture
def page(browser):
    """No test may cause a script error, or break the page's policy."""
    errors = []
    with browser.new_context(viewport={"width": 1920, "height": 1080}) as context:
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda failure: errors.append(failure.error))
        context.on("console", lambda said: "Policy" in said.text and errors.append(said.text))
        yield context.new_page()
    assert errors == []


def join(room, name, lights="", kata=1):
    guest = room.join(name)
    send(guest, lights, kata)
    return guest


def send(guest, lights, kata=1):
    facts = {"kata": kata_name(kata), "at": time.time(), "test": "test_it", "message": [HOSTILE]}
    guest.send_runs(*[replace(run, **facts) for run in runs_of(lights)])


def raise_the_hand(guest):
    guest.send(hand_item(is_up=True, at=time.time()))


def press(page, label):
    where = page.locator("dialog[open]").last if page.locator("dialog[open]").count() else page
    where.get_by_role("button", name=label, exact=True).click()


def faults_of(page, axe):
    faults = []
    for width in (1920, 390):
        page.set_viewport_size({"width": width, "height": 900})
        faults += axe(page)
        if page.evaluate(SMALLEST_TEXT) < 14:
            faults.append(f"small text at {width}")
        if page.evaluate(SCROLLS_SIDEWAYS):
            faults.append(f"scrolls sideways at {width}")
    return faults


def test_a_run_shows_on_an_open_board_and_its_light_opens_it(room, page, expect):
    page.goto(room.board)
    join(room, "Sam", "RRG")
    expect(page.locator("[data-row]")).to_have_attribute("data-latest", f"{kata_name(1)} 3")
    press(page, "Kata 1, run 2: red")
    expect(page.locator(".run[open]")).to_contain_text("Run 2")
    expect(page.locator(".run[open]")).to_contain_text(HOSTILE)


def test_a_raised_hand_comes_first_is_announced_and_can_be_lowered(room, page, expect):
    join(room, "Al")
    page.goto(room.board)
    raise_the_hand(join(room, "Zed"))
    expect(page.locator(NAMES)).to_have_text(["Zed", "Al"])
    expect(page.locator("main [aria-live]")).to_have_text("Hand up: Zed")
    press(page, "Lower the hand of Zed")
    expect(page.locator("[data-hand]")).to_have_count(0)


def test_rows_keep_their_order_under_the_pointer(room, page, expect):
    join(room, "Al")
    zed = join(room, "Zed")
    page.goto(room.board)
    page.locator(NAMES).first.hover()
    raise_the_hand(zed)
    expect(page.locator("[data-hand]")).to_have_count(1)
    assert page.locator(NAMES).all_inner_texts() == ["Al", "Zed"]
    page.hover("h1")
    expect(page.locator(NAMES)).to_have_text(["Zed", "Al"])


def test_the_keyboard_keeps_its_light_and_its_order_while_the_row_changes(room, page, expect):
    join(room, "Al")
    zed = join(room, "Zed", "RG")
    page.goto(room.board)
    page.focus("#filter")
    for key in ("Tab", "ArrowDown", "ArrowLeft"):
        page.keyboard.press(key)
    send(zed, "?")
    raise_the_hand(zed)
    expect(page.locator("[data-hand]")).to_have_count(1)
    assert page.locator(NAMES).all_inner_texts() == ["Al", "Zed"]
    expect(page.locator(":focus")).to_have_accessible_name("Kata 1, run 2: green")


def test_an_open_review_stays_open_and_gives_the_focus_back(room, page, expect):
    sam = join(room, "Sam", "RG")
    page.goto(room.board)
    press(page, "Kata 1, run 1: red")
    expect(page.locator(".run[open]")).to_contain_text("Run 1")
    send(sam, "?")
    raise_the_hand(sam)
    expect(page.locator("dialog[open] [aria-live]")).to_have_text("Hand up: Sam")
    page.keyboard.press("Escape")
    expect(page.locator(":focus")).to_have_accessible_name("Kata 1, run 1: red")


def test_the_board_says_that_it_has_lost_the_room_and_finds_it_again(room, page, expect):
    sam = join(room, "Sam", "R")
    page.goto(room.board)
    room.kill()
    expect(page.locator("#lost")).to_contain_text("has lost the room")
    room.start()
    send(sam, "G")
    expect(page.locator("tbody .light")).to_have_text(["R", "G"])
    expect(page.locator("#lost")).to_be_empty()


def test_the_filter_takes_a_name_a_kata_or_a_shared_failure(room, page, expect):
    join(room, "Al", "R", kata=1)
    join(room, "Bo", "R", kata=1)
    join(room, "Zoë", "G", kata=12)
    page.goto(room.board)
    page.fill("#filter", "zoe")
    expect(page.locator(NAMES)).to_have_text(["Zoë"])
    press(page, "2 pairs")
    expect(page.locator(NAMES)).to_have_text(["Al", "Bo"])
    page.fill("#filter", "12")
    expect(page.locator(NAMES)).to_have_text(["Zoë"])
    press(page, "Kata 1 2")
    expect(page.locator(NAMES)).to_have_text(["Al", "Bo"])


def test_a_row_is_renamed_once_the_name_will_do(room, page, expect):
    join(room, "Rude")
    page.goto(room.board)
    press(page, "Rude")
    press(page, "Rename")
    page.keyboard.type(" \n")
    expect(page.locator("#renaming")).to_contain_text("Give a name")
    page.keyboard.type("Table 4\n")
    expect(page.locator(NAMES)).to_have_text(["Table 4"])


def test_a_row_is_removed_only_after_a_yes(room, page, expect):
    join(room, "Sam")
    page.goto(room.board)
    press(page, "Sam")
    press(page, "Remove")
    page.keyboard.press("Enter")
    assert list(room.rows()) == ["Sam"]
    press(page, "Remove")
    press(page, "Remove")
    expect(page.get_by_text("Nobody has joined yet")).to_be_visible()


def test_the_projector_follows_the_invitation_and_the_door(room, page, expect):
    page.goto(room.board)
    with page.context.expect_page() as opening:
        page.get_by_role("link", name="Projector view", exact=True).click()
    projector = opening.value
    page.select_option("select", kata_name(5))
    press(page, "Invite all")
    press(page, "Close to newcomers")
    expect(projector.locator("main")).to_contain_text("Go on to kata 5")
    expect(projector.locator("main")).to_contain_text("closed to newcomers")
    press(page, "Withdraw")
    press(page, "Open to newcomers")
    expect(projector.locator("main")).not_to_contain_text("Go on to kata 5")
    expect(projector.locator("main")).not_to_contain_text("closed to newcomers")
    assert projector.evaluate("document.referrer") == ""


def test_thirty_rows_fit_one_screen_with_a_tab_stop_each(room, page):
    for number in range(30):
        join(room, f"Pair {number}", "RgRgR")
    page.goto(room.board)
    rows = page.locator("tbody").bounding_box()
    assert rows["y"] + rows["height"] <= 1080
    assert page.locator("tbody button:not([tabindex='-1'])").count() == 30


def test_the_board_and_its_dialogs_meet_the_pages_standard(room, page, axe):
    join(room, "Not begun")
    join(room, "Left", "Rg").post("leave", {})
    join(room, HOSTILE, "?gGR")
    raise_the_hand(join(room, "W" * 60, "R"))
    page.goto(room.board)
    assert faults_of(page, axe) == []
    press(page, HOSTILE)
    page.wait_for_selector(".run[open]")
    assert faults_of(page, axe) == []
    press(page, "Rename")
    assert faults_of(page, axe) == []


def test_the_other_pages_meet_the_pages_standard(room, page, axe):
    request(f"{room.board}invite", {"kata": kata_name(2)})
    page.goto(room.board)
    assert faults_of(page, axe) == []
    join(room, "Sam", "RG")
    for address in (f"{room.address}projector", room.address, f"{room.address}nothing"):
        page.goto(address)
        assert faults_of(page, axe) == []


def test_the_one_file_opens_a_review_with_no_room_and_no_request(room, page, axe, expect, tmp_path):
    join(room, HOSTILE, "RRG")
    page.goto(room.board)
    with page.expect_download() as download:
        page.get_by_role("link", name="HTML").click()
    file = tmp_path / "class.html"
    download.value.save_as(file)
    page.goto(file.as_uri())
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    press(page, "Run 2: red")
    expect(page.locator(".run[open]")).to_contain_text("Run 2")
    assert asked == []
    press(page, "Close")
    assert faults_of(page, axe) == []
