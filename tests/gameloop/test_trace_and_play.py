"""`kata trace` shows a loop frame by frame, and `kata play` plays the sample game on it."""

import re

import pytest

SLOW = pytest.mark.slow


def test_trace_marks_the_first_difference(book):
    output = book.run_kata("trace", 5, "--frames", "16,16,48").stdout
    assert re.search(r"\n> +2 +16 ms +update x2, draw +update, draw", output)
    assert "ahead" not in output


def test_trace_replays_the_failing_test(book):
    output = book.run_kata("trace", 11).stdout
    assert re.search(r"\n> +2 +16 ms +poll, update\('jump'\),", output)


@pytest.mark.parametrize(
    ("number", "symptom"),
    [
        (3, r"0 +- +update, draw +update\('jump'\), draw"),
        (7, r"2 +8 ms +draw +update, draw"),
        pytest.param(9, r"1 +10000 ms +update x10000, draw +update x250, draw", marks=SLOW),
        pytest.param(
            11, r"2 +16 ms +poll, update\('jump'\), draw\(0\) +poll, update, draw", marks=SLOW
        ),
        pytest.param(14, r"1 +16 ms +poll, update, draw\(0\) +poll, draw", marks=SLOW),
    ],
)
def test_before_any_test_is_written_trace_shows_the_starters_symptom(book, number, symptom):
    output = book.run_kata("--test-first", "trace", number).stdout
    assert re.search(rf"\n> +{symptom}", output)
    assert "expected" not in output  # our assertion stays hidden
    assert "failing test" not in output


def test_trace_finds_no_symptom_in_a_loop_that_is_fixed(book):
    book.solve(7)
    assert "No difference in these frames" in book.run_kata("--test-first", "trace", 7).stdout


def test_a_loop_that_does_what_the_finished_one_does_is_ahead(book):
    later_loop = book.kata(7).solution.text.replace("self.inputs.poll()", "pass")
    book.save(book.kata(5).learner_file, later_loop)
    assert "You are ahead" in book.run_kata("trace", 5, "--hz", 144).stdout


def test_a_loop_that_lacks_this_katas_change_is_not_ahead(book):
    assert "You are ahead" not in book.run_kata("trace", 6, "--hz", 144).stdout


@pytest.mark.parametrize(
    ("number", "bug", "symptom"),
    [
        (1, "if_for_while", "update x3"),
        (12, "negative_sleep", "sleep(-10)"),
        (8, "nanoseconds_rounded_down", "16.666666 ms"),
        (15, "keys_stick", "but got"),
    ],
)
def test_trace_shows_a_named_bug_in_action(book, number, bug, symptom):
    result = book.run_kata("trace", number, "--bug", bug)
    assert symptom in result.stdout
    assert result.returncode == 0


def test_trace_of_a_loop_that_does_not_load_says_why(book):
    book.save(book.kata(5).learner_file, "def (")
    result = book.run_kata("trace", 5)
    assert "SyntaxError" in result.stdout
    assert result.returncode == 1


def test_trace_gives_the_error_when_the_test_cannot_run(book):
    assert "TypeError" in book.run_kata("trace", 3).stdout


@pytest.mark.parametrize(
    ("arguments", "sentence"),
    [
        ([5, "--seconds", "0"], "--seconds takes a number above 0"),
        ([2], "from kata 3 on"),
        ([5, "--bug", "previous"], "Try: previous_never_moves"),
    ],
)
def test_play_refuses_with_a_sentence(book, arguments, sentence):
    result = book.run_kata("play", *arguments)
    assert sentence in result.stdout
    assert result.returncode == 2


def updates_in_a_short_game(book, *arguments):
    output = book.run_kata("play", "--seconds", 0.3, *arguments).stdout
    totals = re.search(r"(\d+) updates, [1-9]\d* draws\n", output)
    assert totals, output
    return int(totals[1])


def save_a_loop_that_never_updates(book):
    book.solve(7, "lag_ms += now_ms - previous_ms", "pass")


def test_play_runs_the_learners_loop(book):
    save_a_loop_that_never_updates(book)
    assert updates_in_a_short_game(book, 7) == 0


def test_play_runs_the_solution_on_request(book):
    save_a_loop_that_never_updates(book)
    assert updates_in_a_short_game(book, 7, "--solution") > 0


def test_play_runs_a_named_bug(book):
    assert updates_in_a_short_game(book, 15, "--bug", "keys_stick") > 0


def test_play_saves_its_last_frame(book):
    book.run_kata("play", 7, "--solution", "--seconds", 0.1, "--screenshot", "last frame.png")
    assert (book.root / "last frame.png").exists()


def test_the_game_ends_when_the_loop_never_comes_back(book):
    book.set_time_limit(0.3)
    book.solve(5, "self.game.draw()", "while True: pass")
    result = book.run_kata("play", 5)
    assert re.search(r"endless loop.*\n.*game_loop.py, line \d+: while True", result.stdout)
    assert result.returncode == 1


def test_the_game_takes_the_keyword_that_the_spy_takes(book):
    book.solve(3, "update(self.inputs", "update(input_state=self.inputs")
    assert book.run_kata("play", 3, "--seconds", 0.1).returncode == 0


def test_the_starters_own_fault_is_not_put_down_to_the_solution(book):
    assert "bug" not in book.run_kata("play", 4, "--seconds", 0.1).stdout


def test_play_blames_no_kept_bug_for_code_that_was_only_carried(book):
    book.solve(3)
    book.edit(book.kata(3).learner_file, "class GameLoop:", "class GameLoop:  # mine")
    book.run_kata("start", 4, "--carry")
    output = book.run_kata("play", 4, "--seconds", 0.1).stdout
    assert "draws" in output
    assert "keeps a bug" not in output
