"""In kata 21 the learner works from a story. Our tests are hidden, and the design is theirs."""

import re

import pytest

from tests.course.proving import on_one_line
from workbook.course import variants

TEST_OF_A_PART = """
from .parts import _Recent


def test_nothing_is_recent_at_first():
    assert not _Recent().counts
"""
ONE_STATE_FOR_ALL = """

class Jumper(Jumper):
    shared = {}

    def __init__(self):
        self.__dict__ = self.shared
        super().__init__()
"""


@pytest.fixture
def _double_jump(book):
    """The learner's jumper has a bug, and they have no tests."""
    kata = book.kata(21)
    book.save(kata.mine, "")
    book.save(kata.learner_file, variants.find_bug(kata, "double_jump").source.text)


@pytest.fixture
def _own_design(book):
    """The learner has finished, with one class in a module of its own, and a test of that."""
    kata = book.kata(21)
    book.answer(21)
    jumper, rest_of_the_class = kata.solution.text.split("class _Recent")
    book.save(kata.learner_file, f"from .parts import _Recent\n{jumper}")
    book.save(kata.folder / "parts.py", f"_GRACE_UPDATES = 6\nclass _Recent{rest_of_the_class}")
    book.save(kata.folder / "test_parts.py", TEST_OF_A_PART)


@pytest.mark.usefixtures("_double_jump")
def test_a_hidden_test_that_fails_is_told_as_a_sentence(book):
    screen = on_one_line(book.run_kata("check", 21).stdout)
    assert "Not yet true: there is no second jump in the air" in screen
    assert "assert" not in screen


@pytest.mark.usefixtures("_double_jump")
def test_a_hidden_test_is_shown_on_request_and_stays_out_of_the_katas_folder(book):
    assert "assert jumps_at(" in book.run_kata("check", 21, "--show").stdout
    test_files = [path.name for path in book.kata(21).folder.glob("test_*")]
    assert test_files == ["test_mine.py"]


@pytest.mark.usefixtures("_own_design")
def test_a_design_of_ones_own_finishes_the_kata_and_the_diff_names_its_module(book):
    assert book.json("check", 21)["verdict"] == "green"
    assert "no such file: your own parts.py" in book.run_kata("diff", 21).stdout


@pytest.mark.usefixtures("_own_design")
def test_a_slip_in_a_module_of_ones_own_sends_the_learner_there(book):
    book.edit(book.kata(21).folder / "parts.py", "> 0", ">= 0")
    result = book.run_kata("check", 21, COLUMNS="200")
    assert re.search(r"edit .*parts.py\n", result.stdout)


def test_state_that_a_new_hero_clears_for_all_the_others_fails_a_hidden_test(book):
    kata = book.kata(21)
    book.answer(21)
    book.save(kata.learner_file, kata.solution.text + ONE_STATE_FOR_ALL)
    screen = on_one_line(book.run_kata("check", 21).stdout)
    assert "Not yet true: one hero does not stand on the ground of another" in screen


def test_an_import_without_its_dot_gets_a_guess(book):
    book.save(book.kata(21).mine, "from jumper import Jumper")
    assert "from .jumper import" in on_one_line(book.run_kata("check", 21).stdout)
