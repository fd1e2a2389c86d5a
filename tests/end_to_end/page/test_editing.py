"""The editor, and the files that it can show."""

import pytest

from tests.browsers import EDITOR
from tests.end_to_end.page.samples import SOLVED, stored_paths

PRESS = """(key) => {
    const event = new KeyboardEvent("keydown", { ...key, bubbles: true, cancelable: true });
    document.activeElement.dispatchEvent(event);
    return event.defaultPrevented;
}"""


def marked_lines(learner):
    marks = learner.page.locator("#editor .cm-line:has(.cm-lintRange-error)")
    return [line.strip() for line in marks.all_inner_texts()]


def test_the_failing_line_is_marked_until_the_tests_pass(learner):
    learner.go_to(1)
    learner.save("first = 1\nsecond = frist\n")
    assert marked_lines(learner) == ["second = frist"]
    learner.save(SOLVED[1])
    assert marked_lines(learner) == []


def test_the_tab_of_a_failing_test_says_so_and_the_verdict_opens_its_line(learner):
    learner.go_to(2)
    tab = learner.page.get_by_role("button", name="has the failing line")
    assert tab.inner_text().startswith("test_draw_after_update.py")
    learner.page.locator("#verdict [data-open*='test_draw'][data-line]").first.click()
    [marked] = marked_lines(learner)
    assert marked.startswith("assert")
    assert learner.page.inner_text("#editor .cm-activeLine").strip() == marked


def test_a_test_of_an_earlier_kata_that_fails_here_can_be_opened_and_changed(learner):
    learner.go_to(7)
    learner.save("def test_old():\n    assert 1 == 2\n", tab="test_mine.py")
    learner.go_to(8)
    learner.save(SOLVED[8])
    learner.page.locator("#verdict [data-open*='k07']").first.click()
    assert "test_old" in learner.code()
    assert learner.save("").startswith("GREEN")


def test_enter_after_a_name_begins_a_new_line(learner):
    learner.go_to(3)
    learner.type("lag_ms = 1\n")
    learner.page.keyboard.type("x = lag")
    learner.page.wait_for_timeout(400)  # a list of completions would have opened by now
    learner.page.keyboard.type("\ny")
    assert learner.code() == "lag_ms = 1\nx = lag\ny"


@pytest.mark.parametrize(
    ("key", "saves"),
    [
        ({"key": "s", "code": "Semicolon", "ctrlKey": True}, True),
        ({"key": "o", "code": "KeyS", "ctrlKey": True}, False),
        ({"key": "ы", "code": "KeyS", "ctrlKey": True}, True),
        ({"key": "ś", "code": "KeyS", "ctrlKey": True, "altKey": True}, False),
    ],
    ids=["Dvorak's S", "Dvorak's O", "Russian", "Polish with AltGr"],
)
def test_ctrl_s_saves_on_any_layout(learner, key, saves):
    assert learner.page.evaluate(PRESS, key) == saves


@pytest.mark.parametrize("key", ["x", "Backspace"])
def test_typing_in_a_file_of_ours_says_where_to_write(learner, key):
    learner.go_to(4)
    learner.open_file("doubles.py")
    before = learner.code()
    learner.page.keyboard.press(key)
    assert learner.code() == before
    assert "only to read. Write in game_loop.py" in learner.page.text_content("#announcer")
    learner.page.click("#read-only button")
    assert "class GameLoop" in learner.code()


def test_a_misnamed_file_is_renamed_and_then_deleted_each_time_with_a_backup(learner):
    page = learner.page
    learner.go_to(5)
    learner.save(SOLVED[5])
    learner.add_file("tests_more.py")
    assert "should be renamed" in learner.save("def test_more(): assert 1 == 2")

    learner.press("Files")
    learner.press("Rename tests_more.py")
    page.keyboard.type("test more\n")
    page.locator("#wrong-name", has_text="Give a name such as").wait_for()
    page.fill("#name", "test_more.py")
    page.keyboard.press("Enter")
    page.locator("#answer", has_text="Renamed").wait_for()
    assert learner.verdict().startswith("RED")
    assert "tests_more" not in page.inner_text("#tabs")

    learner.press("Files")
    learner.press("Delete test_more.py")
    page.locator("#answer", has_text="Deleted").wait_for()
    assert learner.verdict().startswith("GREEN")
    learner.open_file("test_more.1.py")
    assert "test_more" in learner.code()
    stored = [path for path in stored_paths(page) if "more" in path]
    assert stored == [
        ".kata/backups/k05_stale_previous_time/test_more.1.py",
        ".kata/backups/k05_stale_previous_time/tests_more.1.py",
    ]


def test_the_cursor_begins_at_the_top_of_a_new_kata_after_scrolling_in_another(learner):
    page = learner.page
    learner.go_to(14)
    page.focus(EDITOR)
    page.keyboard.press("ControlOrMeta+End")
    learner.go_to(13)
    page.focus("#save")
    page.keyboard.press("Tab")
    page.keyboard.type("# first")
    assert learner.code().startswith("# first")


def test_a_translator_is_told_to_leave_code_and_names_alone(learner):
    learner.go_to(6)
    for selector in (EDITOR, "#tabs button", "#brief code", "#verdict code"):
        assert not learner.page.locator(selector).first.evaluate("element => element.translate")
    assert learner.page.locator("#brief p").first.evaluate("element => element.translate")
