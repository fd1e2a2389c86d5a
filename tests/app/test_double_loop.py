"""The double loop: an acceptance test stays red while smaller cycles go green."""

import pytest

from tests.workbooks import Workbook, check_with_kata
from workbook.judge.cache import grade_fingerprint
from workbook.learner.history import History
from workbook.learner.review import lately_without_green
from workbook.text.lights import light

ACCEPTANCE_TEST = """
def test_a_whole_receipt():
    assert receipt([30, 20]) == ["item 30", "item 20", "total 50"]
"""
SMALLER_TEST = """
def test_the_first_line():
    assert receipt([30])[:1] == ["item 30"]
"""
UNIT_TEST = """
from .receipt import line


def test_a_line():
    assert line(30) == "item 30"
"""
SECOND_UNIT_TEST = """
def test_another_line():
    assert line(0) == "item 0"
"""
CONTRACT_TEST = """
import pytest

from .receipt import line


@pytest.mark.parametrize("make_line", ["item {}".format, line], ids=["fake", "real"])
def test_a_line(make_line):
    assert make_line(30) == "item 30"
"""
TEST_OF_A_FILE = """
def test_a_copy_is_kept(tmp_path):
    receipt([30])
    assert (tmp_path / "copy.txt").read_text() == "item 30"
"""
NO_LINE = "def line(price): return ''\ndef receipt(prices): return []\n"
LINE = "def line(price): return f'item {price}'\ndef receipt(prices): return []\n"
ITEMS = LINE.replace("[]", "[line(price) for price in prices]")
WHOLE = LINE.replace("[]", "[*map(line, prices), f'total {sum(prices)}']")


def check_with_ptw(book):
    return book.run_pytest("-x", "--current")


class Learner:
    """Works on kata 3, and gets a verdict after each save."""

    def __init__(self, book, check):
        self.book = book
        self.kata = book.kata(3)
        self._check = check

    def save(self, *, code=None, acceptance=None, units=None):
        """Returns the screen, on one line."""
        if code is not None:
            self.book.save(self.kata.learner_file, code)
        if acceptance is not None:
            self.book.write_tests(3, acceptance)
        if units is not None:
            self.book.save(self.kata.folder / "test_parts.py", units)
        self.result = self._check(self.book)
        return " ".join(self.result.stdout.split())

    @property
    def runs(self):
        return History(self.book.root).runs(self.kata.name)

    @property
    def lights(self):
        return "".join(light(run) for run in self.runs)

    @property
    def steps(self):
        return [step["name"] for step in self.book.json("review", 3)["steps"]]


def with_a_double_loop(book):
    settings = book.kata(3).folder / "kata.toml"
    book.edit(settings, "lasting", 'unit_tests = "test_parts.py"\nlasting')
    book.run_kata("start", 3)
    return Workbook(book.root)


@pytest.fixture
def learner(book):
    return Learner(with_a_double_loop(book), check_with_kata)


@pytest.mark.parametrize("check", [check_with_kata, check_with_ptw])
def test_a_small_cycle_inside_a_red_acceptance_test(book, check):
    learner = Learner(with_a_double_loop(book), check)

    outer_red = learner.save(acceptance=ACCEPTANCE_TEST)
    assert "test one part of it in katas/k03_print_a_receipt/test_parts.py" in outer_red

    inner_red = learner.save(units=UNIT_TEST, code=NO_LINE)
    assert "assert line(30)" in inner_red
    assert "assert receipt(" not in inner_red

    small_green = learner.save(code=LINE)
    assert "SMALL GREEN." in small_green
    assert "The acceptance test may stay red" in small_green
    assert learner.result.returncode == 1

    learner.save(code=WHOLE)
    assert learner.lights == "RRgG"
    assert learner.steps == ["test first", "test first"]


@pytest.mark.parametrize("check", [check_with_kata, check_with_ptw])
def test_a_newer_test_in_the_same_file_is_the_one_that_is_shown(book, check):
    learner = Learner(with_a_double_loop(book), check)
    learner.save(acceptance=ACCEPTANCE_TEST)
    assert "assert receipt([30])[:1]" in learner.save(acceptance=ACCEPTANCE_TEST + SMALLER_TEST)
    learner.save(code=ITEMS)
    assert learner.lights == "RRg"


def test_a_small_green_names_what_is_still_red_and_so_does_the_review(learner):
    learner.save(acceptance=ACCEPTANCE_TEST, units=UNIT_TEST, code=NO_LINE)
    assert "SMALL GREEN. Still red: a whole receipt" in learner.save(code=LINE)
    assert "SMALL GREEN. Still red: a whole receipt" in learner.book.run_kata("review").stdout
    assert lately_without_green(learner.runs) == 0


def test_a_new_acceptance_test_is_red_though_the_unit_tests_pass(learner):
    learner.save(units=UNIT_TEST, code=LINE)
    assert "RED: a whole receipt" in learner.save(acceptance=ACCEPTANCE_TEST)
    learner.save(code=ITEMS)
    assert learner.lights == "gRR"


def test_a_second_acceptance_test_is_red_though_it_follows_a_small_green(learner):
    learner.save(acceptance=ACCEPTANCE_TEST, units=UNIT_TEST, code=NO_LINE)
    learner.save(code=LINE)
    learner.save(acceptance=ACCEPTANCE_TEST + SMALLER_TEST)
    assert learner.lights == "RgR"


def test_the_review_names_every_kind_of_step_inside_the_outer_red(learner):
    learner.save(acceptance=ACCEPTANCE_TEST)
    learner.save(code=NO_LINE, units=UNIT_TEST)
    learner.save(code=LINE)
    learner.save(code=LINE.replace("f'item {price}'", "'item ' + str(price)"))
    learner.save(units=UNIT_TEST + SECOND_UNIT_TEST)
    assert learner.steps == ["test first", "refactoring", "test after"]


def test_a_unit_test_that_passes_at_once_is_named_though_older_tests_wait_behind_the_red(learner):
    learner.save(acceptance=SMALLER_TEST, code=ITEMS)
    learner.save(acceptance=SMALLER_TEST + ACCEPTANCE_TEST)
    learner.save(units=UNIT_TEST)
    assert learner.lights == "gRg"
    assert learner.steps[-1:] == ["test after"]


def test_breaking_an_acceptance_test_that_passed_is_red_and_stays_red(learner):
    learner.save(acceptance=ACCEPTANCE_TEST, units=UNIT_TEST, code=WHOLE)
    learner.save(code=NO_LINE)
    learner.save(code=LINE)
    learner.save(code=ITEMS)
    assert learner.lights == "GRRR"


def test_a_slip_in_the_acceptance_test_itself_is_no_small_green(learner):
    learner.save(acceptance=ACCEPTANCE_TEST, units=UNIT_TEST, code=NO_LINE)
    learner.save(code=LINE)
    learner.save(acceptance=ACCEPTANCE_TEST.replace("receipt([", "reciept(["))
    learner.save(acceptance=ACCEPTANCE_TEST)
    assert learner.lights == "Rg?g"


def test_own_tests_that_pass_are_a_green_while_hidden_ones_fail(learner):
    screen = learner.save(acceptance=SMALLER_TEST, code=ITEMS)
    assert "YOUR TESTS PASS." in screen
    assert "Not yet true: the last line is the total" in screen
    assert learner.lights == "g"


def test_hunting_the_last_bugs_is_not_being_stuck(learner):
    screen = learner.save(acceptance=SMALLER_TEST, code=WHOLE)
    assert "Next to catch:" in screen
    assert learner.lights == "g"
    assert not learner.book.is_done(3)


@pytest.mark.parametrize("check", [check_with_kata, check_with_ptw])
def test_a_crash_that_an_acceptance_test_brings_out_is_the_red_of_a_cycle(book, check):
    learner = Learner(with_a_double_loop(book), check)
    screen = learner.save(acceptance=ACCEPTANCE_TEST, code="def receipt(prices): return prices[9]")
    assert "IndexError" in screen
    assert "never reached its assertion" not in screen
    learner.save(code=WHOLE)
    assert learner.lights == "RG"
    assert learner.steps == ["test first"]


def test_a_crash_that_a_unit_test_brings_out_is_the_red_of_a_cycle_too(learner):
    learner.save(acceptance=ACCEPTANCE_TEST)
    learner.save(units=UNIT_TEST, code=NO_LINE.replace("''", "''[0]"))
    learner.save(code=LINE)
    assert learner.lights == "RRg"
    assert learner.steps == ["test first"]


def test_a_file_that_the_code_has_not_written_is_a_red(learner):
    learner.save(acceptance=TEST_OF_A_FILE)
    assert learner.lights == "R"


def test_a_contract_test_that_passes_on_the_fake_alone_is_one_cycle(learner):
    learner.save(acceptance=ACCEPTANCE_TEST, code=NO_LINE)
    learner.save(units=CONTRACT_TEST)
    learner.save(code=LINE)
    assert learner.steps == ["test first"]


def test_a_module_that_is_still_to_be_written_is_asked_for(learner):
    screen = learner.save(units="from .till import Till")
    assert "leave the import as it is, and make till.py" in screen


def test_a_part_that_is_still_to_be_written_is_not_taken_for_a_misnamed_one(learner):
    screen = learner.save(units=UNIT_TEST, code="class Till: pass\ndef receipt(prices): return []")
    assert "receipt.py has no line" in screen
    assert "Till" not in screen
    assert "Edit katas/k03_print_a_receipt/receipt.py and save." in screen


def test_a_small_cycle_needs_no_new_grade(learner):
    learner.save(acceptance=ACCEPTANCE_TEST)
    before = grade_fingerprint(learner.kata)
    learner.book.save(learner.kata.folder / "test_parts.py", "from .parts import *")
    learner.book.save(learner.kata.folder / "parts.py", "PRICE = 1")
    assert grade_fingerprint(learner.kata) == before


def test_a_grade_rests_on_a_module_that_the_acceptance_tests_import(learner):
    learner.book.write_tests(3, "from .parts import PRICE")
    learner.book.save(learner.kata.folder / "parts.py", "PRICE = 1")
    before = grade_fingerprint(learner.kata)
    learner.book.save(learner.kata.folder / "parts.py", "PRICE = 2")
    assert grade_fingerprint(learner.kata) != before


def test_breaking_one_of_our_tests_is_red(learner):
    learner.save(units=UNIT_TEST, code=ITEMS)
    learner.save(code=LINE)
    assert learner.lights == "gR"


def test_with_no_test_of_ones_own_there_is_no_small_green(learner):
    learner.save(code=ITEMS)
    assert learner.lights == "R"


def test_an_acceptance_test_of_ours_that_is_on_show_may_stay_red_too(book):
    book.edit(book.kata(1).folder / "kata.toml", "lasting", 'unit_tests = "test_a.py"\nlasting')
    book.save(book.kata(1).folder / "test_a.py", "def test_a_part():\n    assert sum([]) == 0\n")
    assert "SMALL GREEN. Still red:" in book.run_kata("check", 1).stdout


def test_a_kata_that_does_not_ask_for_it_has_no_double_loop(book):
    book.run_kata("start", 3)
    learner = Learner(book, check_with_kata)
    learner.save(acceptance=ACCEPTANCE_TEST, units=UNIT_TEST, code=NO_LINE)
    learner.save(code=LINE)
    assert learner.lights == "RR"
