"""What a verdict says that only a kata about a loop can show."""

import pytest

from tests.pages import reply_to
from tests.workbooks import check_with_kata, check_with_ptw
from workbook.text.calls import Call

TWO_FRAMES_TEST = """
def test_two_frames():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[16, 16])
    GameLoop(game, {inputs}, timer, step_ms=16).run()
    assert game.updates_per_frame == {expected}
"""


def get_ahead_in_kata_4(book):
    """Save a loop that has neither the bug of kata 5 nor that of kata 7, and does not poll."""
    loop = book.kata(7).solution.text.replace("self.inputs.poll()", "pass")
    book.save(book.kata(4).learner_file, loop)


def test_the_frames_are_on_the_last_screen_of_pytest_with_the_failure(book):
    output = book.run_pytest("katas/k05_stale_previous_time").stdout
    screen = output.splitlines()[-24:]
    assert "3 failed, 10 passed" in output
    assert "E       expected 2" in screen
    assert "      2       16 ms  update x2, draw" in screen
    assert screen[-1] == "RED. Edit katas/k05_stale_previous_time/game_loop.py and save."


def test_a_starter_that_cannot_take_the_new_argument_is_amber(book):
    assert book.json("check", 3)["verdict"] == "amber"


def test_a_kata_is_not_done_by_changing_a_double(book):
    doubles = book.catalogue.doubles
    shipped = doubles.read_text()
    book.solve(1, "while self", "if self")
    book.edit(doubles, "self.updates += 1", "self.updates = self._last_update")
    changed = doubles.read_text()

    assert not book.is_done(1)
    for check in (check_with_kata, check_with_ptw):
        output = check(book).stdout
        assert "doubles.py is not as it was shipped" in output
        assert "Restore them with: kata reset 1 --tests" in output

    output = book.run_kata("reset", 1, "--tests", "--yes").stdout
    backup = book.root / output.partition("kept in ")[2].strip()
    assert backup.read_text() == changed
    assert doubles.read_text() == shipped
    assert book.json("check", 1)["verdict"] == "red"


def test_a_printed_double_says_what_it_is(book):
    book.edit(book.kata(1).new_tests, "    assert game", "    print(game)\n    assert game")
    assert "<SpyGame: 0 updates, 0 draws>" in book.run_kata("check", 1).stdout


def test_the_diff_says_first_where_the_learner_is_ahead(book):
    get_ahead_in_kata_4(book)
    words = book.run_kata("diff", 4).stdout.split()
    opening = " ".join(words[:60])
    assert opening.startswith("You are ahead: your code already passes kata 5")
    assert "kata 7" in opening
    assert "kata 6" not in opening
    assert "keeps a bug on purpose" in opening


def test_the_diff_says_that_a_solution_with_a_bug_stops_short(book):
    book.solve(4)
    output = book.run_kata("diff", 4).stdout
    assert "keeps a bug on purpose" in output
    assert "ahead" not in output


def test_the_diff_does_not_say_so_of_a_solution_without_a_bug(book):
    book.solve(7)
    result = book.run_kata("diff", 7)
    assert result.returncode == 0
    assert "keeps a bug on purpose" not in result.stdout


def test_a_wrong_test_is_not_shown_the_bug_that_the_solution_keeps(book):
    book.run_kata("start", 4, "--test-first")
    get_ahead_in_kata_4(book)
    book.write_tests(4, TWO_FRAMES_TEST.format(inputs="NullInputs()", expected=[0, 9]))
    assert "but got  [0, 1, 1]" in book.run_kata("check").stdout


def test_a_test_that_expects_the_solutions_bug_does_not_blame_the_loop(book):
    book.run_kata("start", 4, "--test-first")
    get_ahead_in_kata_4(book)
    book.write_tests(4, TWO_FRAMES_TEST.format(inputs="NullInputs()", expected=[0, 1, 2]))
    output = book.run_kata("check").stdout
    assert "test_mine.py" in output
    assert "game_loop.py" not in output


def test_a_misused_double_does_not_show_the_solutions_code(book):
    book.run_kata("start", 6, "--test-first")
    book.write_tests(6, TWO_FRAMES_TEST.format(inputs="SpyInputs(['left'])", expected=[0, 1, 1]))
    output = book.run_kata("check").stdout
    assert "SpyInputs needs the game first" in output
    assert "solutions/" not in output
    assert "poll()" not in output


@pytest.mark.parametrize(
    ("change", "test"),
    [
        ((), "game = SpyGame(updates=1); inputs = StubInputs(1); expected = [2]"),
        (
            ("update(self.inputs.current_state)", "update()"),
            "game = SpyGame(updates=1); inputs = StubInputs('jump'); expected = ['jump']",
        ),
    ],
    ids=["like the updates", "like the alphas"],
)
def test_a_list_of_states_is_not_pictured_as_another_of_the_spys_lists(book, change, test):
    book.solve(3, *change)
    body = f"{test}; GameLoop(game, inputs).run(); assert game.states == expected"
    book.write_tests(3, f"def test_it(): {body}")
    html = reply_to(book, Call("check", "3", test_first=True))["html"]
    assert "but got" in html
    assert "Expected" not in html


@pytest.mark.parametrize("scope", ["function", "module"])
def test_a_fixture_may_put_a_double_in_the_place_of_sleep(book, scope):
    test = f"""
import time

@pytest.fixture(scope="{scope}")
def naps():
    naps = []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(time, "sleep", naps.append)
        yield naps

@pytest.mark.parametrize("seconds", [0.001, 0.002])
def test_it(naps, seconds):
    time.sleep(seconds)
    assert naps[-1:] == [seconds]
"""
    book.solve(4)
    book.write_tests(4, test)
    assert book.json("check", 4)["verdict"] == "green"
