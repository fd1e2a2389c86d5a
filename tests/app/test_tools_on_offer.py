"""The page's tools whose use rests on the learner's files, or on their whole history."""

import pytest

from tests.baskets import FAILING_TEST, FIRST_PRICE_ONLY, ONE_PRICE_TEST
from tests.in_process import IsolatedRunner
from tests.runs import a_run
from workbook.app import commands
from workbook.app.app import App
from workbook.app.offering import useful_tools
from workbook.learner.history import RECENT_RUNS, History
from workbook.text.calls import Call


@pytest.fixture
def app(book):
    return App(book.catalogue, IsolatedRunner(book.root), checks_every_save=True)


def tools_after_a_run(app):
    return useful_tools(commands.answer(app, Call.of("check", 1)).report)


@pytest.mark.parametrize("test_first", [False, True])
def test_back_to_green_comes_when_a_change_breaks_a_green(book, app, test_first):
    app.switch_test_first(test_first)
    book.write_tests(1, ONE_PRICE_TEST)
    assert "reset_green" not in tools_after_a_run(app)

    book.solve(1)
    assert "reset_green" not in tools_after_a_run(app)

    book.save(book.kata(1).learner_file, FIRST_PRICE_ONLY)
    assert "reset_green" in tools_after_a_run(app)


@pytest.mark.parametrize("light", ["G", "g"])
def test_back_to_green_stays_however_many_runs_ago_that_was(book, app, light):
    history = History(book.root)
    history.add(a_run(0, light))
    for number in range(1, RECENT_RUNS + 2):
        history.add(a_run(number))
    assert "reset_green" in tools_after_a_run(app)


def test_back_to_green_is_not_offered_where_it_would_change_nothing(book, app):
    book.solve(1)
    tools_after_a_run(app)
    book.save(book.kata(1).folder / "test_more.py", f"from .basket import total\n{FAILING_TEST}")
    assert "reset_green" not in tools_after_a_run(app)


def test_restoring_our_files_is_offered_once_one_has_been_changed(book, app):
    book.solve(1)
    book.save(book.kata(1).new_tests, "def test_nothing(): pass")
    assert "reset_tests" in tools_after_a_run(app)


def test_a_hidden_test_can_be_shown_and_code_that_was_set_aside_brought_back(book, app):
    app.switch_test_first(True)
    book.write_tests(1, ONE_PRICE_TEST)
    book.save(book.kata(1).learner_file, FIRST_PRICE_ONLY)
    assert "check_show" not in tools_after_a_run(app)  # a kata's first screen stays quiet

    book.save(book.kata(1).learner_file, f"{FIRST_PRICE_ONLY}# stuck")
    tools = tools_after_a_run(app)
    assert "check_show" in tools
    assert "stepback_undo" not in tools

    commands.answer(app, Call.of("stepback", 1))

    assert "stepback_undo" in tools_after_a_run(app)
