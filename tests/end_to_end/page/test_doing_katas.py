"""A learner does katas in the page."""

import re

from tests.baskets import SLOW_TO_MUTATE, TEST_THAT_IS_SLOW_TO_MUTATE
from tests.browsers import Learner
from tests.end_to_end.page.samples import MAIN_LOOP, SOLVED
from tests.workbooks import COURSE


def test_a_first_visit_offers_two_ways_in_and_a_later_one_goes_on(laptop, address):
    learner = Learner(laptop, address, starts=False)
    page = learner.page
    page.wait_for_selector("#welcome")
    assert page.locator("main button:visible").all_inner_texts() == ["Start", "Bring my work"]
    for link in page.locator("main a:visible").all():
        assert page.request.get(link.evaluate("link => link.href")).ok
    learner.press("Start")
    assert learner.brief().startswith("Kata 1")

    learner.go_to(2)
    page.goto(address)
    assert learner.brief().startswith("Kata 2")


def test_test_first_is_kept_when_it_is_ticked_while_python_loads(laptop, address):
    laptop.route("**/*.wasm*", lambda route: None)  # it never arrives
    learner = Learner(laptop, f"{address}#3")
    learner.page.check("#test-first")
    learner.page.reload()
    assert "On the test-first route" in learner.brief()
    assert learner.page.is_checked("#test-first")


def test_a_kata_with_hints_trace_diff_reset_and_carry(learner):
    learner.go_to(1)
    assert learner.tools() == ["Hint", "All tools"]
    assert "Hint 1 of 3" in learner.ask("Hint")
    assert "Hint 2 of 3" in learner.ask("Hint")
    assert learner.brief().startswith("Kata 1")
    assert "first difference" in learner.ask("Trace")
    assert MAIN_LOOP not in learner.ask("Compare")
    assert MAIN_LOOP in learner.ask("Show the solution")

    assert learner.save(f"# mine\n{SOLVED[1]}").startswith("GREEN")
    assert learner.tools() == ["Compare", "All tools"]
    assert "Wrong turns" in learner.ask("Compare")
    assert "1 on our tests" in learner.ask("Review")

    learner.ask("Carry my code to kata 2")
    assert "the game is drawn" in learner.verdict()
    assert learner.code().startswith("# mine")

    assert "gets a backup" in learner.ask("Reset")
    learner.page.get_by_role("button", name="Yes, restore").dblclick()
    assert "game_loop.1.py" in learner.answer()
    assert "# mine" not in learner.code()
    learner.open_file("game_loop.1.py")
    assert learner.code().startswith("# mine")


def test_a_carry_onto_a_solved_kata_asks_first(learner):
    learner.go_to(9)
    learner.save(f"# nine\n{SOLVED[9]}")
    learner.go_to(8)
    learner.save(f"# eight\n{SOLVED[8]}")
    learner.ask("Carry my code to kata 9")
    learner.page.keyboard.press("Enter")  # the focus is on No
    assert learner.brief().startswith("Kata 8")

    learner.ask("Carry my code to kata 9")
    assert "game_loop.1.py" in learner.ask("Yes, replace it")
    assert learner.brief().startswith("Kata 9")
    assert learner.code().startswith("# eight")


def test_there_is_a_way_back_to_green_which_shows_the_file_that_it_changed(learner):
    learner.go_to(10)
    learner.save(f"# green\n{SOLVED[10]}")
    learner.save("broken")
    assert "Back to green" in learner.tools()
    learner.open_file("test_mine.py")
    learner.ask("Back to green")
    learner.ask("Yes, restore")
    assert learner.verdict().startswith("GREEN")
    assert learner.code().startswith("# green")


def test_an_answer_is_marked_as_old_after_a_run_and_goes_at_green(learner):
    learner.go_to(13)
    learner.ask("Trace")
    learner.save("broken")
    assert learner.page.is_visible("#outdated")
    learner.ask("Hint")
    assert not learner.page.is_visible("#outdated")
    learner.save(SOLVED[13])
    assert not learner.page.is_visible("#card")


def test_the_map_shows_the_parts_where_i_am_and_what_is_done(learner):
    learner.go_to(11)
    learner.save(SOLVED[11])
    learner.go_to(12)
    learner.press("Course map")
    katas = learner.page.locator("#parts button")
    assert learner.page.locator("#parts h3").count() == 3
    assert katas.count() == len(COURSE.katas)
    assert katas.filter(has_text="Kata 11:").inner_text().endswith("done")
    assert "Kata 12:" in katas.filter(has_text="you are here").inner_text()
    assert "only to read" in katas.filter(has_text="Kata 15:").inner_text()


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


def test_mutating_shows_changes_as_they_come_and_can_be_stopped(learner):
    learner.go_to(21)
    learner.save(SLOW_TO_MUTATE, tab="jumper.py")
    learner.save(TEST_THAT_IS_SLOW_TO_MUTATE.replace("basket", "jumper"), tab="test_mine.py")
    learner.press("Mutate")
    learner.page.wait_for_selector("#answer .mutant")

    learner.page.click("#stop")

    assert "so these results are partial" in learner.answer()
    assert "return 2" in learner.answer()
    assert learner.page.is_hidden("#stop")
    assert "Hint 1" in learner.ask("Hint")


def test_a_fix_before_its_test_leaves_our_tests_hidden_and_can_be_stepped_back(learner):
    learner.go_to(6)
    learner.page.check("#test-first")
    assert "NO RED YET" in learner.save(f"# too soon\n{SOLVED[6]}", tab="game_loop.py")
    assert "test_explicit" not in learner.page.inner_text("#tabs")
    learner.ask("Step back")
    assert "# too soon" not in learner.code()
    learner.ask("Bring my code back")
    assert learner.code().startswith("# too soon")


def test_what_a_learner_writes_stays_text(learner):
    learner.go_to(14)
    text = "<img src=x> uv run kata reset 1"
    test = f"def test_it():\n    print({text!r})\n    assert 0, {text!r}"
    said = learner.save(test, tab="test_mine")
    assert said.count(text) >= 3
    learner.page.hover("#editor .cm-lint-marker")
    assert text in learner.page.inner_text("#editor .cm-diagnostic")
    assert text in learner.ask("Review")
    assert learner.page.locator("img[src=x]").count() == 0
    assert learner.page.locator(".answer [data-call*='reset']").count() == 0


def test_a_kata_that_needs_pygame_is_there_to_read(learner):
    assert learner.go_to(19) == "This kata is only to read here."
    assert "--from katas-work.zip" in learner.brief()


def test_the_double_loop_with_real_files_and_the_players_recording(learner):
    assert learner.go_to(22).startswith("RED: a game replays the same")
    unit_test = "def test_a_file(tmp_path):\n    assert (tmp_path / 'a').write_text('b') == 1\n"
    assert learner.save(unit_test, tab="test_parts.py").startswith("SMALL GREEN")

    for answer in COURSE.find("22").answers:
        learner.type(answer.text, tab=answer.path.name)
    learner.page.keyboard.press("ControlOrMeta+s")
    assert learner.verdict().startswith("GREEN")

    learner.open_file("crash.txt")
    assert learner.code().startswith("seed 41300\n")
