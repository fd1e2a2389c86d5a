"""A plugin that the learner has installed loads, and those that our dependencies bring do not."""

import pytest

from tests.plugins.using import (
    add_options,
    assert_done,
    caught,
    each_front_end,
    needs,
    use_the_settings_of_an_earlier_release,
)
from workbook.cli import doctor

USES_MOCKER = """
def test_two_prices(mocker):
    till = mocker.Mock()
    till(total([7, 2]))
    till.assert_called_once_with(9)
"""
LISTS_PLUGINS = """
def test_it(pytestconfig):
    assert pytestconfig.pluginmanager.has_plugin({!r}) == {}
"""


@needs("pytest_mock")
@each_front_end
def test_a_plugins_fixture_works(book, check):
    book.write_tests(1, USES_MOCKER)
    assert "expected call not found" in check(book).stdout
    book.solve(1)
    assert_done(check(book))


@needs("pytest_mock")
def test_a_test_with_a_plugins_fixture_is_graded_like_a_plain_one(book):
    book.write_tests(1, "def test_two_prices():\n    assert total([7, 2]) == 9")
    by_a_plain_test = caught(book, 1)
    book.write_tests(1, USES_MOCKER)
    assert by_a_plain_test
    assert caught(book, 1) == by_a_plain_test


@needs("pytest_mock")
def test_kata_loads_plugins_in_a_workbook_of_an_earlier_release(book):
    use_the_settings_of_an_earlier_release(book)
    book.write_tests(1, USES_MOCKER)
    book.solve(1)
    assert_done(book.run_kata("check"))


@needs("pytest_mock")
def test_the_doctor_says_that_ptw_lacks_them_there(book, monkeypatch):
    monkeypatch.setattr(doctor, "_run_python", lambda *arguments: None)
    assert "ok    your plugins: " in book.run_kata("doctor").stdout
    use_the_settings_of_an_earlier_release(book)
    said = book.run_kata("doctor").stdout
    assert "FAIL  your plugins: ptw and pytest do not load" in said
    assert "kata init ../new-katas --from ." in said


@each_front_end
@pytest.mark.parametrize("name", ["nbval", "xdist", "gremlins", "anyio"])
def test_a_plugin_of_our_dependencies_is_not_loaded(book, check, name):
    book.write_tests(1, LISTS_PLUGINS.format(name, False))
    book.solve(1)
    assert_done(check(book))


@each_front_end
@pytest.mark.parametrize(("option", "name"), [("-p anyio", "anyio"), ("-n 2", "xdist")])
def test_it_is_loaded_once_it_or_one_of_its_options_is_named(book, check, option, name):
    add_options(book, option)
    book.write_tests(1, LISTS_PLUGINS.format(name, True))
    book.solve(1)
    assert_done(check(book))


@needs("pytest_randomly")
@each_front_end
@pytest.mark.parametrize("option", ["-p randomly", "-p pytest_randomly"])
def test_an_installed_plugin_may_also_be_named(book, check, option):
    add_options(book, option)
    book.solve(1)
    assert_done(check(book))


@needs("pytest_randomly")
@each_front_end
def test_a_plugin_can_be_switched_off(book, check):
    add_options(book, "-p no:randomly")
    book.write_tests(1, LISTS_PLUGINS.format("randomly", False))
    book.solve(1)
    assert_done(check(book))
