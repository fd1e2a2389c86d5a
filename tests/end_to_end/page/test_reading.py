"""The pages that are only read. They start no Python, so one tab serves all the tests."""

import re

import pytest

from tests.end_to_end.page.conftest import a_laptop

PHONE = {"width": 390, "height": 844}
PROJECTOR = {"width": 1024, "height": 768}
LAPTOP = {"width": 1366, "height": 768}
LAPTOP_AT_DOUBLE_ZOOM = {"width": 683, "height": 384}
DESKTOP = {"width": 1920, "height": 1080}
SLIDE_COUNT = 12
# One of each kind, and those with the widest tables and the most kinds of output.
PAGES_FOR_AXE = [
    "docs/learning.html",
    "docs/kata-notes.html",
    "docs/installing.html",
    "docs/handout.html",
    "notebooks/index.html",
    "notebooks/07_smooth_motion.html",
]
SHOW_EVERYTHING = """() => {
    for (const fold of document.querySelectorAll("details")) fold.open = true;
    for (const slide of document.querySelectorAll("section")) slide.className = "shown";
}"""
SMALLEST_TEXT_PX = """() => {
    const isText = (node) => node.nodeType === Node.TEXT_NODE && node.data.trim();
    const shown = [...document.body.querySelectorAll("*")].filter((it) => it.checkVisibility());
    const withText = shown.filter((it) => [...it.childNodes].some(isText));
    return Math.min(...withText.map((it) => parseFloat(getComputedStyle(it).fontSize)));
}"""


@pytest.fixture(scope="module")
def tab(browser, address):
    with a_laptop(browser, address) as context:
        yield context.new_page()


@pytest.fixture
def visit(tab, address):
    def visit(path, size=LAPTOP):
        tab.set_viewport_size(size)
        tab.goto(address + path)
        return tab

    return visit


def title_of_the_slide(page):
    return page.locator("section:visible :is(h1, h2)").inner_text()


def test_a_notebook_shows_an_answer_only_when_asked_by_keyboard(visit):
    page = visit("notebooks/02_catching_up.html")
    answer = page.get_by_text("50 ms -> 3")
    assert not answer.is_visible()
    page.locator("details", has=answer).locator("summary").press("Enter")
    assert answer.is_visible()


def test_keys_turn_the_slides_and_a_reload_keeps_the_place(visit):
    page = visit("docs/slides.html")
    for key in ("ArrowLeft", "ArrowRight", "PageDown", "Space", "ArrowLeft"):
        page.keyboard.press(key)
    assert title_of_the_slide(page) == "Get going, in pairs"
    page.reload()
    assert title_of_the_slide(page) == "Get going, in pairs"


def test_buttons_turn_the_slides_and_space_then_turns_only_one(visit):
    page = visit("docs/slides.html", PHONE)
    page.get_by_role("button", name="Next").click()
    page.keyboard.press("Space")
    assert page.get_by_role("status").inner_text() == f"3 of {SLIDE_COUNT}"
    page.get_by_role("button", name="Previous").click()
    assert page.get_by_role("status").inner_text() == f"2 of {SLIDE_COUNT}"


def test_space_scrolls_a_slide_that_is_taller_than_the_window(visit):
    page = visit("docs/slides.html#6", LAPTOP_AT_DOUBLE_ZOOM)
    page.keyboard.press("Space")
    page.wait_for_function("scrollY > 0")
    assert title_of_the_slide(page) == "Read the failure"


@pytest.mark.parametrize("size", [PROJECTOR, LAPTOP, DESKTOP], ids=lambda size: size["width"])
def test_every_slide_fits_the_screen(visit, size):
    page = visit("docs/slides.html", size)
    for _ in range(SLIDE_COUNT):
        height = page.evaluate("document.documentElement.scrollHeight")
        assert height == size["height"], title_of_the_slide(page)
        page.keyboard.press("ArrowRight")


@pytest.mark.parametrize("path", ["docs/slides.html", "docs/learning.html", "docs/handout.html"])
def test_zoom_enlarges_the_text(visit, path):
    measure = "parseFloat(getComputedStyle(document.querySelector('main p')).fontSize)"
    page = visit(path, LAPTOP)
    before = page.evaluate(measure)
    page.set_viewport_size(LAPTOP_AT_DOUBLE_ZOOM)
    assert 2 * page.evaluate(measure) >= 1.5 * before


def test_every_page_fits_every_width_with_text_that_can_be_read(visit, site):
    paths = [*site.glob("docs/*.html"), *site.glob("notebooks/*.html")]
    assert len(paths) > 20
    for path in paths:
        page = visit(path.relative_to(site).as_posix())
        page.evaluate(SHOW_EVERYTHING)
        for size in (PHONE, LAPTOP_AT_DOUBLE_ZOOM, DESKTOP):
            page.set_viewport_size(size)
            width = page.evaluate("document.documentElement.scrollWidth")
            assert width == size["width"], path.name
            assert page.evaluate(SMALLEST_TEXT_PX) >= 14, path.name


@pytest.mark.parametrize("path", [*PAGES_FOR_AXE, "docs/slides.html"])
def test_axe_finds_no_fault(visit, axe, path):
    page = visit(path, PHONE)  # where the most has to scroll
    page.evaluate(SHOW_EVERYTHING)
    assert axe(page) == []


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_handout_prints_on_one_page(visit, paper):
    printed = visit("docs/handout.html").pdf(format=paper)
    assert len(re.findall(rb"/Type /Page\b", printed)) == 1
