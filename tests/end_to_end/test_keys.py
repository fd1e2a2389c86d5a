"""The keys of the watcher and of the review, in a real terminal."""

import psutil
import pytest

from tests.baskets import FIRST_PRICE_ONLY, ONE_PRICE_TEST
from tests.processes import all_gone, eventually
from tests.terminals import terminal
from tests.workbooks import fixture_workbook, real_workbook


@pytest.fixture
def book(tmp_path):
    return fixture_workbook(tmp_path)


def ask_tmux(screen, question):
    return screen("display-message", "-p", question).strip()


def is_back_to_normal(screen):
    """Whether the terminal has left the full screen, and shows its cursor again."""
    is_full_screen = ask_tmux(screen, "#{alternate_on}") == "1"
    shows_the_cursor = ask_tmux(screen, "#{cursor_flag}") == "1"
    return shows_the_cursor and not is_full_screen


def install_editor(book, name, script):
    editor = book.root.with_name("my editors") / name
    book.save(editor, f"#!/bin/sh\n{script}")
    editor.chmod(0o755)
    return str(editor)


def test_the_first_game_loop_kata_from_red_to_the_next_with_the_keys(tmp_path):
    book = real_workbook(tmp_path)
    count = len(book.catalogue.katas)
    with terminal(book) as screen:
        first_screen = screen.showing("RED: a running game is updated")
        assert first_screen.startswith(f"Kata 1: run until stopped  0 of {count} done")
        assert "but got  0" in first_screen
        assert first_screen.endswith("\nb brief  h hint  e edit  ? keys  q quit\n")

        screen.press("?", "What it does", "mutate")

        screen.press("b", "What goes wrong", "more below")
        assert "What goes wrong" not in screen.press("NPage", "pretend game")
        screen.press("h", "Hint 1 of 3")
        screen.press("t", "first difference")
        assert "while" not in screen.press("d", "Press y")
        screen.press("y", "+        while self.game.running:")
        screen.press("p", "from kata 3 on")
        screen.press("Enter", "RED")

        book.solve(1)
        assert "Refactor: Tidy up" in screen.showing(f"1 of {count} done")
        screen.press("g", "Bugs caught: 0 of 4")
        screen.press("l", "k03_pass_input_to_update")
        screen.press("c", "RED: the game is drawn")


def test_closing_the_terminal_leaves_no_process(book):
    with terminal(book) as screen:
        screen.showing("RED")
        watcher = psutil.Process(int(ask_tmux(screen, "#{pane_pid}")))
        children = eventually(lambda: watcher.children(recursive=True))
    assert all_gone([process.pid for process in [watcher, *children]])


def test_a_carry_onto_work_asks_in_the_watcher(book):
    book.save(book.kata(2).learner_file, "# half done")
    book.save(book.kata(1).learner_file, FIRST_PRICE_ONLY)
    with terminal(book, "kata watch 1") as screen:
        screen.showing("RED")
        screen.press("c", "has work of yours", "Press y")
        screen.press("y", "Kata 2:", "Carried your code")
    assert book.kata(2).learner_file.read_text() == FIRST_PRICE_ONLY


def test_a_carry_onto_work_asks_on_the_command_line(book):
    book.save(book.kata(2).learner_file, "# half done")
    book.save(book.kata(1).learner_file, FIRST_PRICE_ONLY)
    with terminal(book, "kata start 2 --carry") as screen:
        screen.showing("has work of yours", "[y/N]")
    assert book.kata(2).learner_file.read_text() == "# half done"


def test_n_answers_no_to_the_spoiler_and_does_not_move_on(book):
    with terminal(book) as screen:
        screen.showing("RED")
        screen.press("d", "Press y")
        assert screen.press("n", "RED").startswith("Kata 1:")


def test_n_and_v_move_between_katas(book):
    with terminal(book) as screen:
        screen.showing("RED")
        screen.press("v", "Kata 1 is the first")
        screen.press("n", "Kata 2:", "a big basket")
        assert "Moved" not in screen.press("v", "Kata 1:", "one item costs")


def test_s_shows_one_of_our_tests_and_r_the_review(book):
    book.write_tests(1, ONE_PRICE_TEST)
    book.save(book.kata(1).learner_file, FIRST_PRICE_ONLY)
    with terminal(book, "kata --test-first") as screen:
        assert "expected 50" not in screen.showing("YOUR TESTS PASS", "press s")
        screen.press("s", "expected 50")
        screen.press("r", "Cycles: ", "Run 1 of 1")


def test_e_lends_the_terminal_to_an_editor_that_needs_it(book):
    script = f"""
echo "editing $1"
read line
cp "{book.kata(1).solution.path}" "$1"
"""
    with terminal(book, VISUAL=install_editor(book, "vi", script)) as screen:
        screen.showing("RED")
        screen.press("e", "editing")
        screen.press("Enter", "GREEN")


def test_e_goes_on_watching_beside_an_editor_that_has_a_window(book):
    script = f"""
cp "{book.kata(1).solution.path}" "$1"
while kill -0 $PPID; do sleep 0.1; done  # it stays open for as long as the watcher runs
"""
    with terminal(book, VISUAL=install_editor(book, "code", script)) as screen:
        screen.showing("RED")
        screen.press("e", "GREEN")


def test_the_watcher_carries_on_after_ctrl_z_and_fg(book):
    with terminal(book, "sh -i") as screen:
        screen("send-keys", "kata")
        screen.press("Enter", "RED")
        screen.press("C-z", "Stopped")
        assert is_back_to_normal(screen)

        book.solve(1)
        screen("send-keys", "fg")
        screen.press("Enter", "GREEN")
        screen.press("h", "Hint 1 of 3")

        screen.press("q")
        eventually(lambda: is_back_to_normal(screen))
        screen("send-keys", "echo ended with $?")
        screen.press("Enter", "ended with 0")


def test_the_review_steps_forward_and_back(book):
    book.run_kata("check")
    book.solve(1)
    book.run_kata("check")
    with terminal(book, "kata review", height=60) as screen:
        assert "Run 2" not in screen.showing("Run 1 of 2", "Enter next")
        screen.press("Enter", "Run 2 of 2", "GREEN\nEnd of step 1: our test\nEnter next")
        assert screen.press("b", "our test\nRun 1 of 2").count("Run 1 of 2") == 2


def test_a_question_is_forgotten_once_a_verdict_has_replaced_it(book):
    with terminal(book) as screen:
        screen.showing("RED")
        screen.press("d", "Press y")
        book.save(book.kata(1).learner_file, "def (")
        screen.showing("DID NOT RUN")
        screen.press("n", "Kata 2:")
