"""In kata 17 the learner builds the doubles, in a file of their own."""

import re

import pytest

from tests.course.proving import on_one_line


def test_the_diff_compares_each_file_that_there_is_to_edit(book):
    result = book.run_kata("diff", 17, "--yes", COLUMNS="200")
    names = re.findall(r"--- yours: \S+/(\S+)", result.stdout)
    assert names == ["my_doubles.py", "test_mine.py"]


def test_the_supplied_doubles_do_not_count(book):
    book.answer(17)
    our_import = "from katas.doubles import FakeTimer"
    book.edit(book.kata(17).mine, "\n\ndef states_per", f"{our_import}\ndef states_per")
    screen = on_one_line(book.run_kata("check", 17).stdout)
    assert "RED" in screen
    assert "uses our FakeTimer. Use a double of your own." in screen


def test_kata_grade_finds_no_flaw_in_the_learners_own_doubles(book):
    book.answer(17)
    assert book.json("grade", 17)["complete"]


def test_a_clock_read_too_early_is_offered_as_a_bug_and_takes_no_green_away(book):
    book.answer(17)
    book.edit(book.kata(17).mine, "timer.advance(500)", "timer.advance(0)")
    assert "counts_from_its_making" in book.run_kata("grade", 17).stdout
    assert book.json("check", 17)["verdict"] == "green"


def test_a_timer_that_moves_when_it_is_read_fails_the_supplied_tests(book):
    kata = book.kata(17)
    book.answer(17)
    moving = "self._now_ms += 1\n        return self._now_ms - 1"
    book.edit(kata.first_file, "return self._now_ms", moving)
    book.save(kata.mine, "")
    first_failure = book.json("check", 17)["failures"][0]
    assert first_failure["test"] == "test_reading_the_timer_does_not_move_it"


def test_a_spy_that_forgets_when_it_is_asked_fails_the_supplied_tests(book):
    kata = book.kata(17)
    book.answer(17)
    forgetful = """
class SpyGame(SpyGame):
    def __getattribute__(self, name):
        value = super().__getattribute__(name)
        if name == "states_per_frame" and sys._getframe(1).f_code.co_name != "draw":
            self.states_per_frame = []
        return value
"""
    doubles = kata.first_file.read_text(encoding="utf-8")
    book.save(kata.first_file, f"import sys\n{doubles}{forgetful}")
    book.save(kata.mine, "")
    failures = book.json("check", 17)["failures"]
    assert [failure["test"] for failure in failures] == ["test_asking_the_spy_does_not_change_it"]


@pytest.mark.parametrize(
    ("doubles", "advice"),
    [("class Timer: ...", "my_doubles.py and save"), ("", "kata reset 17")],
    ids=["misnamed", "empty"],
)
def test_a_fault_in_the_doubles_is_blamed_on_the_doubles(book, doubles, advice):
    kata = book.kata(17)
    book.save(kata.first_file, doubles)
    first_failure = book.json("check", 17)["failures"][0]
    assert book.root / first_failure["file"] == kata.first_file
    assert advice in on_one_line(book.run_kata("check", 17).stdout)


def test_doubles_that_notepad_saved_as_utf_16_work(book):
    book.answer(17)
    doubles = book.kata(17).first_file
    doubles.write_text(doubles.read_text(encoding="utf-8"), encoding="utf-16")
    assert book.json("check", 17)["verdict"] == "green"
