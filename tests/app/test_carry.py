"""`kata start --carry` takes the learner's own code along to another kata."""

import pytest

from tests.baskets import ONE_PRICE_TEST, SYNTAX_ERROR
from tests.in_process import IsolatedRunner
from tests.workbooks import check_with_kata, check_with_ptw
from workbook.app import commands
from workbook.app.answers import Question
from workbook.app.app import App
from workbook.app.moving import Moved
from workbook.text.calls import Call

BACKUPS = ".kata/backups/k02_give_a_discount"
DISCOUNT_TEST = """
def test_a_discount():
    assert total([200]) == 190
"""


def get_ahead_in_kata_1(book, first_lines=""):
    """Save code in kata 1 that already passes kata 2."""
    book.save(book.kata(1).learner_file, first_lines + book.kata(2).solution.text)


def carry_to_kata_2(book):
    return book.run_kata("start", 2, "--carry").stdout


@pytest.fixture
def green_on_arrival(book):
    get_ahead_in_kata_1(book)
    carry_to_kata_2(book)


def test_with_no_earlier_code_nothing_is_carried(book):
    assert "nothing was carried" in carry_to_kata_2(book)


def test_a_script_is_asked_nothing_and_gets_a_backup_of_what_was_there(book):
    book.solve(1, "sum(prices)", "sum(prices)  # mine")
    book.save(book.kata(2).learner_file, "# half done")

    output = carry_to_kata_2(book)

    assert book.kata(2).learner_file.read_text() == book.kata(1).learner_file.read_text()
    assert f"kept in {BACKUPS}/basket.1.py" in output
    assert (book.root / BACKUPS / "basket.1.py").read_text() == "# half done"


class TestAskingFirst:
    CARRY = Call.of("start", 2, carry=True)

    @pytest.fixture
    def app(self, book):
        book.solve(1, "sum(prices)", "sum(prices)  # mine")
        app = App(book.catalogue, IsolatedRunner(book.root), checks_every_save=True)
        app.store.choose(book.kata(1).name)
        return app

    @pytest.mark.parametrize("call", [CARRY, Call.of("next", 1, carry=True)], ids=["start", "next"])
    def test_nothing_is_replaced_until_the_answer_is_yes(self, book, app, call):
        book.save(book.kata(2).learner_file, "# half done")

        question = commands.answer(app, call)

        assert isinstance(question, Question)
        assert "Kata 2 has work of yours in basket.py" in question.sentence
        assert book.kata(2).learner_file.read_text() == "# half done"
        assert app.store.progress.current == book.kata(1).name

        assert commands.answer(app, question.if_yes).kata == book.kata(2)
        assert "# mine" in book.kata(2).learner_file.read_text()

    def test_a_module_that_would_be_replaced_is_named(self, book, app):
        book.save(book.kata(1).folder / "parts/core.py", "# finished")
        book.save(book.kata(2).folder / "parts/core.py", "# begun")
        assert "work of yours in parts/core.py." in commands.answer(app, self.CARRY).sentence

    def test_a_starter_is_replaced_without_a_question(self, book, app):
        starter = book.catalogue.starter(book.kata(2)).text
        book.save(book.kata(2).learner_file, f"{starter}\n")
        book.write_tests(2, ONE_PRICE_TEST)
        assert isinstance(commands.answer(app, self.CARRY), Moved)

    def test_carrying_the_same_code_again_asks_nothing(self, app):
        commands.answer(app, self.CARRY)
        assert isinstance(commands.answer(app, self.CARRY), Moved)


def test_it_says_when_the_code_already_passes(book):
    get_ahead_in_kata_1(book)
    output = carry_to_kata_2(book)
    assert "already passes" in output
    assert "Write a test that fails on the starter code" in output


def test_a_helper_module_is_carried_and_a_change_to_what_it_imports_is_seen(book):
    shared = book.root / "katas/shared.py"
    book.save(shared, "FIRST = 1")
    book.save(book.kata(1).folder / "names.py", "from katas.shared import FIRST")
    get_ahead_in_kata_1(book, "from .names import FIRST\n")
    assert "already passes" in carry_to_kata_2(book)

    book.save(shared, SYNTAX_ERROR)

    assert "not solved yet" in book.run_kata("diff", 2).stdout


def test_subfolders_are_carried_with_the_data_that_the_code_names(book):
    reads_its_data = """
from pathlib import Path
TAX = Path(__file__).with_name("tax.txt").read_text()
"""
    book.save(book.kata(1).folder / "parts/core.py", reads_its_data)
    book.save(book.kata(1).folder / "parts/tax.txt", "20")
    book.save(book.kata(1).folder / "NOTES.md", "about kata 1")
    book.save(book.kata(2).folder / "parts/core.py", "# begun")
    get_ahead_in_kata_1(book, "from .parts.core import TAX\n")

    assert "already passes" in carry_to_kata_2(book)
    assert not (book.kata(2).folder / "NOTES.md").exists()
    assert (book.root / BACKUPS / "parts/core.1.py").read_text() == "# begun"


@pytest.mark.parametrize("check", [check_with_kata, check_with_ptw])
@pytest.mark.usefixtures("green_on_arrival")
class TestCodeThatIsGreenOnArrival:
    def test_the_task_is_to_catch_the_starter(self, book, check):
        result = check(book)
        assert result.returncode == 0
        assert "Write a test that fails on the starter code" in result.stdout

    def test_a_test_that_the_starter_passes_is_not_enough(self, book, check):
        book.write_tests(2, ONE_PRICE_TEST)
        assert "None of your tests fails on the starter code yet" in check(book).stdout

    def test_a_test_that_catches_the_starter_shows_how_it_fails_there(self, book, check):
        book.write_tests(2, DISCOUNT_TEST)
        output = check(book).stdout
        assert "Your test fails on the starter code" in output
        assert "but got  200" in output
        assert "Write a test" not in output
