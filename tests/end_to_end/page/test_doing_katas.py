"""A learner does katas in the page."""

import re

from tests.browsers import Learner
from tests.end_to_end.page.samples import MAIN_LOOP, SOLVED, stored_paths
from tests.workbooks import COURSE


def test_a_kata_with_hints_trace_diff_reset_and_carry(learner):
    learner.go_to(1)
    assert learner.tools() == ["Brief", "Hint", "All tools"]
    assert "Hint 1 of 3" in learner.ask("Hint")
    assert "Hint 2 of 3" in learner.ask("Hint")
    assert "first difference" in learner.ask("Trace")
    assert MAIN_LOOP not in learner.ask("Compare")
    assert f"+        {MAIN_LOOP}" in learner.ask("Show the solution")

    assert learner.save(f"# mine\n{SOLVED[1]}").startswith("GREEN")
    assert learner.page.inner_text("#lights").split() == ["R", "G"]
    learner.press("All tools")  # Trace has opened them, and this puts them away
    assert learner.tools() == ["Brief", "Compare", "All tools"]
    assert "Wrong turns" in learner.ask("Compare")
    assert "Cycles: 0 test first, 1 on our tests" in learner.ask("Review")

    learner.press("Carry my code to kata 2")
    assert learner.verdict().startswith("RED: the game is drawn")
    assert learner.code().startswith("# mine")

    assert "gets a backup" in learner.ask("Reset")
    assert "kept in game_loop.1.py" in learner.ask("Yes, restore")
    assert "# mine" not in learner.code()
    learner.page.select_option("#more", label="game_loop.1.py")
    assert learner.code().startswith("# mine")
    assert ".kata/backups/k02_draw_after_update/game_loop.1.py" in stored_paths(learner.page)


def test_the_test_first_route_grading_and_mutating(learner):
    learner.go_to(5)
    learner.page.check("#test-first")
    assert "NO RED YET" in learner.verdict()
    assert "test_stale" not in learner.page.inner_text("#tabs")
    assert "Red for the right reason" in learner.save(COURSE.find("5").new_tests.read_text())
    assert "GREEN" in learner.save(SOLVED[5], tab="game_loop.py")
    assert "test_stale" in learner.page.inner_text("#tabs")
    assert "Well done" in learner.ask("Grade")
    assert re.search(r"noticed \d+ of \d+ changes", learner.ask("Mutate"))


def test_supplied_tests_are_only_to_read(learner):
    learner.go_to(3)
    learner.type("gone", tab="test_pass_input_to_update.py")
    assert "def test_" in learner.code()


def test_a_file_can_be_added(learner):
    learner.go_to(3)
    learner.page.once("dialog", lambda dialog: dialog.accept("test_more.py"))
    learner.page.select_option("#more", "New file...")
    assert learner.save("def test_more(): assert 1 == 2").startswith("RED: more")


def test_the_keyboard_alone_reaches_the_editor_and_leaves_it(learner):
    learner.go_to(4)
    page = learner.page
    page.focus("#katas")  # the first control of the page
    for _ in range(40):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.matches('.cm-content')"):
            break
    page.keyboard.type("oops\n")
    page.keyboard.press("Control+s")
    assert "NameError" in learner.verdict()
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    assert page.evaluate("document.activeElement.id") == "verdict"


def test_what_a_learner_writes_stays_text(learner):
    learner.go_to(14)
    text = "<img src=x> uv run kata reset 1"
    test = f"def test_it():\n    print({text!r})\n    assert 0, {text!r}"
    said = learner.save(test, tab="test_mine")
    assert said.count(text) >= 3
    assert text in learner.ask("Review")
    assert learner.page.locator("#verdict img, #text img").count() == 0
    assert learner.page.locator("[data-call*='reset']").count() == 1  # the toolbar's


def test_a_kata_that_needs_pygame_is_there_to_read(laptop, address):
    learner = Learner(laptop, f"{address}#19")
    assert "--from katas-work.zip" in learner.answer()
    assert learner.verdict() == "This kata is only to read here."
