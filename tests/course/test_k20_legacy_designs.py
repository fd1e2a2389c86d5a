"""Kata 20 accepts any design that keeps the legacy game's behaviour."""

import textwrap

import pytest

from tests.course.proving import on_one_line
from tests.workbooks import COURSE

pytestmark = pytest.mark.slow

# Its globals outlive a game, so the tests must import it afresh for each.
STEPS_MODULE = """
from time import monotonic

start = monotonic()
done = 0


def due():
    global done
    before = done
    done = int((monotonic() - start) * 60)
    return done - before
"""


def with_the_rules_in_a_loop_of_steps(game):
    """The legacy game's text, changed as little as will make it run alike on every display."""
    rules_start = game.index("        t += 1\n")
    rules_end = game.index("        while apple is None", rules_start)
    parts = [
        "from . import steps\n",
        game[:rules_start],
        "        for _ in range(steps.due()):\n",
        textwrap.indent(game[rules_start:rules_end], "    "),
        game[rules_end:].replace("tick(60)", "tick()"),
    ]
    return "".join(parts)


def test_the_least_change_to_the_legacy_game_is_a_design_too(book):
    kata = book.kata(20)
    legacy_game = kata.learner_file.read_text(encoding="utf-8")
    book.save(kata.learner_file, with_the_rules_in_a_loop_of_steps(legacy_game))
    book.save(kata.folder / "steps.py", STEPS_MODULE)
    result = book.run_pytest(kata.folder)
    assert result.returncode == 0, result.stdout
    assert "No rule has a test of its own yet" in result.stdout


def test_a_safe_step_counts_as_a_green_and_a_wrong_one_can_be_taken_back(book):
    kata = book.kata(20)
    book.edit(kata.learner_file, "# snake!!", "# Snake.")
    after_the_safe_step = kata.learner_file.read_bytes()
    assert "OLD BEHAVIOUR HOLDS" in book.run_kata("check", 20).stdout

    heading_right = "dx, dy = 1, 0\n            score"
    heading_down = "dx, dy = 0, 1\n            score"
    book.edit(kata.learner_file, heading_right, heading_down)
    result = book.run_pytest("-x", kata.folder, LINES="99")
    assert "That step changed the old behaviour." in result.stdout
    assert "runs: g R" in result.stdout

    book.run_kata("reset", 20, "--green", "--yes")
    assert kata.learner_file.read_bytes() == after_the_safe_step


def test_a_changed_harness_does_not_count(book):
    kata = book.kata(20)
    book.answer(20)
    book.edit(kata.folder / "arcade.py", "PATIENCE_MS = 1000", "PATIENCE_MS = 999")
    result = book.run_pytest("-x", kata.folder)
    assert result.returncode == 1
    assert "arcade.py is not as it was shipped" in on_one_line(result.stdout)


def difference_shown(book, old, new):
    """What the random scripts say of the solution with that change."""
    book.solve(20, old, new)
    result = book.run_pytest("-x", "-k", "random_keys", book.kata(20).folder, COLUMNS="200")
    assert result.returncode == 1
    return on_one_line(result.stdout.replace("\nE ", "\n"))


def test_the_old_game_that_judges_a_rescue_is_the_starter():
    kata = COURSE.find("20")
    old_game = (kata.folder / "snake_as_it_was.py").read_text(encoding="utf-8")
    assert old_game == COURSE.starter(kata).text


def test_a_difference_is_shrunk_to_one_step_and_given_as_a_test(book):
    only_the_last = "presses.rotate()\n        for _ in range(len(presses) - 1):\n"
    only_the_last += "            presses.pop()\n        while presses:"
    shown = difference_shown(book, "while presses:", only_the_last)
    assert "To see it: press Up then Down in one frame old game:" in shown
    assert "old game: alive, with the head at (5, 5)" in shown
    assert "your game: alive, with the head at (5, 7)" in shown
    assert 'As a test: assert_alike("UD")' in shown


def test_an_error_in_the_game_keeps_its_line_and_gets_the_shortest_script(book):
    shown = difference_shown(book, "elif key in HEADINGS:", "else:")
    assert "KeyError: 32 To see it: press Space snake.py, line" in shown
