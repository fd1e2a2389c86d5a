"""A kata is ordinary pytest. ptw runs `pytest --current`."""

import sys

from tests.baskets import SYNTAX_ERROR


def test_a_kata_runs_with_its_earlier_tests_and_ends_by_naming_the_file(book):
    result = book.run_pytest("katas/k02_give_a_discount")
    assert result.returncode == 1
    assert "2 failed, 3 passed" in result.stdout
    assert "E       expected 140\n" in result.stdout
    assert result.stdout.endswith("\nRED. Edit katas/k02_give_a_discount/basket.py and save.\n")


def test_green_inside_the_folder_names_the_next_things_to_do(book):
    book.solve(1)
    result = book.run_pytest(cwd=book.kata(1).folder)
    assert result.returncode == 0
    assert "Refactor: Give each number a name." in result.stdout
    assert "kata diff 1" in result.stdout
    assert "run ptw in ../.., and edit ../k02_give_a_discount/basket.py" in result.stdout


def test_no_bytecode_is_left_in_the_katas_folder(book, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    book.save(book.kata(1).folder / "names.py", "FIRST = 1")
    book.solve(1, "def total", "from .names import FIRST\ndef total")
    assert book.run_pytest(cwd=book.kata(1).folder).returncode == 0
    assert not (book.kata(1).folder / "__pycache__").exists()


def test_after_green_bare_ptw_says_only_which_file_to_edit(book):
    book.solve(1)
    output = book.run_pytest("--current").stdout
    assert "edit katas/k02_give_a_discount/basket.py" in output
    assert "run ptw" not in output
    assert "ptw katas" not in output


def test_after_green_ptw_that_was_given_a_folder_says_to_run_it_without_one(book):
    book.solve(1)
    output = book.run_pytest("--current", book.kata(1).folder).stdout
    assert "run ptw, and edit katas/k02_give_a_discount/basket.py" in output
    assert "ptw katas" not in output


def test_a_broken_kata_fails_alone(book):
    book.save(book.kata(1).learner_file, SYNTAX_ERROR)
    book.solve(2)
    assert "1 failed, 5 passed" in book.run_pytest(book.kata(1).folder, book.kata(2).folder).stdout


def write_tests_in_three_files(book):
    book.write_tests(1, "def test_mine_from_kata_1(): assert total([1]) == 1")
    book.write_tests(2, "def test_mine_from_kata_2(): assert total([2]) == 2")
    book.save(book.kata(2).folder / "test_more.py", "def test_in_another_file(): assert 1 + 1 == 2")


def test_the_learners_tests_run_between_the_earlier_and_the_new(book):
    write_tests_in_three_files(book)
    ids = book.listed_ids(book.kata(2).folder)
    assert [test_id.rpartition("::")[2] for test_id in ids] == [
        "test_an_empty_basket_costs_nothing",
        "test_one_item_costs_its_price",
        "test_two_prices_are_added",
        "test_mine_from_kata_1",
        "test_mine_from_kata_2",
        "test_in_another_file",
        "test_a_big_basket_gets_ten_off",
        "test_exactly_a_hundred_gets_ten_off",
    ]


def test_mine_leaves_out_only_the_new_tests(book):
    write_tests_in_three_files(book)
    output = book.run_pytest("--mine").stdout
    assert "6 passed" in output
    assert "Your tests pass already, even on the starter code" in output


def test_mine_with_no_tests_asks_for_one(book):
    assert "Kata 1 has no test of yours yet" in book.run_pytest("--mine").stdout


def test_a_solutions_folder_runs_the_katas_tests_against_the_solution(book):
    book.edit(book.kata(2).solution.path, ">= 100", "> 100")
    assert "1 failed, 4 passed" in book.run_pytest("solutions/k02_give_a_discount").stdout


def test_bare_pytest_says_that_it_runs_the_projects_tests(book):
    lines = book.run_pytest("-k", "k01", UV="uv").stdout.splitlines()
    assert lines[-2:] == [
        "These are the project's own tests, not the katas.",
        "To start the katas: uv run kata  (or: uv run ptw)",
    ]


def test_an_endless_loop_in_a_later_test_does_not_hide_the_first_failure(book):
    tests = """
def test_first():
    assert total([]) == 1

def test_second():
    while True:
        pass
"""
    book.write_tests(1, tests)
    book.set_time_limit(0.1)
    result = book.run_pytest(book.kata(1).folder)
    assert result.returncode == 1
    assert "_ test_first _" in result.stdout
