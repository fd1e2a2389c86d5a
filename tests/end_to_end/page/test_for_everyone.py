"""The page by keyboard, by screen reader, and on screens of every size."""

import pytest

from tests.browsers import EDITOR, Learner
from tests.end_to_end.page.samples import SOLVED

LAPTOP = {"width": 1280, "height": 720}
SCREENS = {
    "phone": {"width": 390, "height": 740},
    "laptop at 200%": {"width": 640, "height": 360},
    "tablet": {"width": 800, "height": 1000},
    "narrowest with panes": {"width": 896, "height": 480},
    "projector": {"width": 1024, "height": 768},
    "desktop": {"width": 1920, "height": 1080},
}
SMALL_TEXTS = """() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const small = [];
    while (texts.nextNode()) {
        const { data, parentElement } = texts.currentNode;
        const size = parseFloat(getComputedStyle(parentElement).fontSize);
        if (data.trim() && parentElement.checkVisibility() && size < 14) small.push(data);
    }
    return small;
}"""
SCROLLS_SIDEWAYS = """() => {
    const boxes = [document.documentElement, ...document.querySelectorAll("dialog[open]")];
    return boxes.some((box) => box.scrollWidth > box.clientWidth);
}"""
BEGINS_IN_VIEW = """(element) => {
    const { left, top } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(left + 12, top + 12));
}"""

STARTS_OF_ROWS = """(line) => {
    const starts = new Map();
    const texts = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
    const letter = document.createRange();
    while (texts.nextNode()) {
        for (const { index } of texts.currentNode.data.matchAll(/\\S/g)) {
            letter.setStart(texts.currentNode, index);
            letter.setEnd(texts.currentNode, index + 1);
            const { top, left } = letter.getBoundingClientRect();
            if (!starts.has(top)) starts.set(top, left);
        }
    }
    return [...starts.values()];
}"""


@pytest.fixture
def learner(learner):
    yield learner
    learner.page.set_viewport_size(LAPTOP)


def assert_that_it_can_be_read(page, selector):
    assert page.eval_on_selector(selector, BEGINS_IN_VIEW), selector
    assert page.evaluate(SMALL_TEXTS) == []
    assert not page.evaluate(SCROLLS_SIDEWAYS), selector


def tab_to(page, selector, key="Tab"):
    for _ in range(60):
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
        if page.evaluate("selector => document.activeElement.matches(selector)", EDITOR):
            page.keyboard.press("Escape")
        page.keyboard.press(key)
    pytest.fail(f"{key} never reached {selector}")


def test_the_keyboard_alone_does_a_kata_and_each_verdict_is_announced(laptop, address, axe):
    learner = Learner(laptop, address, starts=False)
    page = learner.page
    page.wait_for_selector("#welcome")
    assert axe(page) == []
    tab_to(page, "#begin")
    page.keyboard.press("Enter")
    learner.verdict()
    announcer = page.locator("#announcer[role=status]")
    assert announcer.text_content().startswith("RED")

    tab_to(page, "[data-tool=hint]", "Shift+Tab")
    page.keyboard.press("Enter")
    learner.answer()
    assert "Hint 1 of 3" in announcer.text_content()

    tab_to(page, EDITOR)
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(SOLVED[1])
    page.keyboard.press("ControlOrMeta+s")
    learner.verdict()
    assert announcer.text_content().startswith("GREEN")

    tab_to(page, "#verdict [data-call*='start']")
    page.keyboard.press("Enter")
    page.locator("#brief", has_text="Kata 2").wait_for()
    tab_to(page, "#open-map", "Shift+Tab")
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert learner.brief().startswith("Kata 3")


def test_on_a_phone_a_long_line_goes_on_to_the_right_of_its_indentation(learner):
    learner.page.set_viewport_size(SCREENS["phone"])
    learner.go_to(2)
    learner.type(" " * 12 + "self.game.update(self.inputs.current_state)")
    first, *others = learner.page.eval_on_selector("#editor .cm-line", STARTS_OF_ROWS)
    assert others
    assert min(others) > first


def test_save_and_run_stays_where_it_is_when_the_tabs_need_two_rows(learner):
    learner.page.set_viewport_size(SCREENS["projector"])
    learner.go_to(5)
    before = learner.page.locator("#save").bounding_box()
    learner.add_file("test_with_quite_a_long_name.py")
    assert learner.page.locator("#save").bounding_box() == before


def test_a_pane_is_resized_by_dragging_its_edge_or_by_the_arrow_keys(learner):
    page = learner.page
    learner.go_to(3)
    page.hover("#columns")
    page.mouse.down()
    page.mouse.move(640, 300)
    page.mouse.up()
    assert page.locator("#left").bounding_box()["width"] == 640

    height = page.locator("#result").bounding_box()["height"]
    page.press("#rows", "ArrowUp")
    assert page.locator("#result").bounding_box()["height"] > height


@pytest.mark.parametrize("screen", SCREENS.values(), ids=SCREENS)
def test_each_answer_lands_in_view_and_can_be_read(learner, screen):
    page = learner.page
    page.set_viewport_size(screen)
    learner.go_to(4)
    assert_that_it_can_be_read(page, "#brief h1")
    learner.save(SOLVED[4].replace("self.game.draw()", "pass"))
    assert_that_it_can_be_read(page, "#verdict")
    page.locator("#verdict [data-open]").first.click()
    page.wait_for_function(f"({BEGINS_IN_VIEW})(document.querySelector('#editor .cm-activeLine'))")

    learner.ask("Trace")
    assert_that_it_can_be_read(page, "#answer")
    learner.ask("Compare")
    assert_that_it_can_be_read(page, "#question-text")
    learner.ask("Show the solution")
    assert_that_it_can_be_read(page, "#wide-answer")
    for label in ("Course map", "Files", "Help"):
        learner.press(label)
        assert_that_it_can_be_read(page, "dialog[open] h2")


@pytest.mark.parametrize("screen", [LAPTOP, SCREENS["phone"]], ids=["laptop", "phone"])
def test_axe_finds_no_fault_in_the_panes_or_the_dialogs(learner, axe, screen):
    page = learner.page
    page.set_viewport_size(screen)
    learner.go_to(7)
    learner.ask("Hint")
    learner.open_file("test_carry_leftover_lag.py")
    page.keyboard.press("x")
    page.keyboard.press("ControlOrMeta+f")
    assert axe(page) == []
    for label in ("Course map", "Files", "Help", "Play"):
        learner.press(label)
        assert axe(page) == [], label
