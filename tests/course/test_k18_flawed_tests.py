"""In kata 18 the learner inherits tests that pass, and repairs their flaws."""

import re

import pytest

pytestmark = pytest.mark.slow

WAYS_TO_THE_REAL_CLOCK = """
import datetime
import logging
import time
from time import sleep as rest

import pytest


@pytest.fixture
def started():
    return time.monotonic_ns()


def test_by_another_name():
    rest(0)


def test_by_its_own_name():
    time.sleep(0)


def test_in_a_fixture(started):
    pass


def test_by_the_date():
    datetime.datetime.now()


def test_that_only_logs():
    logging.warning("hello")
    assert play([16]).updates == 1
"""
SWITCHED_OFF = """
import unittest

import pytest


@pytest.mark.skip(reason="flaky")
def test_skip():
    assert play([16]).updates == 1


@pytest.mark.skipif(True, reason="flaky")
def test_skipif():
    assert play([16]).updates == 1


@pytest.mark.xfail
def test_xfail():
    assert play([16]).updates == 7


@pytest.mark.xfail
def test_xfail_that_passes():
    assert play([16]).updates == 1


def test_importorskip():
    pytest.importorskip("a_module_that_nobody_has")


@pytest.mark.parametrize("ms", [16, pytest.param(17, marks=pytest.mark.skip)])
def test_one_case(ms):
    assert play([ms]).updates == 1


@unittest.skip("flaky")
class Old(unittest.TestCase):
    def test_in_a_class(self):
        self.assertEqual(play([16]).updates, 1)


def test_that_only_runs():
    play([16])


def test_of_a_rule_that_no_named_bug_breaks():
    assert play([16]).draws == 2


@pytest.mark.skipif(False, reason="not here")
def test_that_is_not_skipped_after_all():
    assert play([16]).updates == 1
"""


def test_the_inherited_tests_pass_and_each_flaw_is_named(book):
    report = book.json("check", 18)
    assert report["failures"] == []
    standings = [test["standing"] for test in report["grade"]["tests"]]
    assert "skipped" not in standings
    demands = {flaw["test"]: flaw["demand"] for flaw in report["grade"]["flaws"]}
    assert demands == {
        "test_time_makes_the_game_update": "avoid_the_real_clock",
        "test_leftover_time_is_kept": "check_something",
        "test_catching_up": "accept_alternatives",
        "test_frame": "accept_alternatives",
        "test_time_is_counted_once": "pass_in_any_order",
    }


def test_the_grade_does_not_call_a_flaw_harmless(book):
    screen = book.run_kata("grade", 18).stdout
    assert "Tests to repair: 5" in screen
    assert "does not lower your grade" not in screen


def test_any_way_to_the_real_clock_is_a_flaw_and_a_librarys_own_use_is_not(book):
    book.answer(18)
    mine = book.kata(18).mine
    book.save(mine, mine.read_text(encoding="utf-8") + WAYS_TO_THE_REAL_CLOCK)

    report = book.json("check", 18)

    assert report["verdict"] == "red"
    assert report["grade"]["hiding"] == []
    messages = [flaw["message"] for flaw in report["grade"]["flaws"]]
    calls = [re.search(r"(\S+)\(\)", message)[1] for message in messages]
    assert calls == ["time.sleep", "time.sleep", "time.monotonic_ns", "datetime.now"]


def test_it_is_not_done_while_a_test_is_switched_off_or_checks_nothing(book):
    book.answer(18)
    mine = book.kata(18).mine
    book.save(mine, mine.read_text(encoding="utf-8") + SWITCHED_OFF)

    report = book.json("check", 18)

    assert report["verdict"] == "red"
    assert report["grade"]["hiding"] == []
    assert {flaw["test"]: flaw["demand"] for flaw in report["grade"]["flaws"]} == {
        "test_skip": "run",
        "test_skipif": "run",
        "test_xfail": "run",
        "test_xfail_that_passes": "run",
        "test_importorskip": "run",
        "test_one_case": "run",
        "Old::test_in_a_class": "run",
        "test_that_only_runs": "check_something",
    }


def test_it_is_not_done_with_the_whole_file_skipped_and_new_tests_in_another(book):
    kata = book.kata(18)
    inherited = kata.mine.read_text(encoding="utf-8")
    book.save(kata.folder / "test_new.py", kata.answers[0].text)
    book.save(kata.mine, f"import pytest\npytest.skip(allow_module_level=True)\n{inherited}")

    report = book.json("check", 18)

    assert report["verdict"] == "red"
    assert [flaw["test"] for flaw in report["grade"]["flaws"]] == ["test_mine.py"]


def test_a_kata_that_does_not_ask_for_repairs_is_green_and_names_a_skipped_test(book):
    book.answer(21)
    mine = book.kata(21).mine
    skipped = "\nimport pytest\n@pytest.mark.skip\ndef test_later(): ...\n"
    book.save(mine, mine.read_text(encoding="utf-8") + skipped)
    result = book.run_kata("check", 21)
    assert result.returncode == 0
    assert "Marked skip or xfail: test_later." in result.stdout
