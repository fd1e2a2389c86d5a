"""Kata 18 refuses the real clock, and takes one that a library has frozen."""

import json

import pytest

from tests.plugins.using import needs
from tests.workbooks import real_workbook

READS_A_CLOCK = """
import datetime, time, {library}

def test_it():
    with {freezing}:
        {reading}
"""
TIME_MACHINE = {"library": "time_machine", "freezing": "time_machine.travel(0, tick=False)"}
FREEZEGUN = {"library": "freezegun", "freezing": "freezegun.freeze_time('2020-01-01')"}


def clock_flaws(tmp_path, **parts):
    book = real_workbook(tmp_path)
    book.save(book.kata(18).mine, READS_A_CLOCK.format(**parts))
    # In a real process: in this one, freezegun's case fails after the rest of the quick tests.
    grade = json.loads(book.run("kata", "grade", "18", "--json").stdout)
    assert grade["passes_on_solution"]
    return [flaw for flaw in grade["flaws"] if flaw["demand"] == "avoid_the_real_clock"]


@pytest.mark.parametrize(
    "library",
    [
        pytest.param(TIME_MACHINE, marks=needs("time_machine")),
        pytest.param(FREEZEGUN, marks=needs("freezegun")),
    ],
)
def test_a_frozen_clock_is_not_the_real_one(tmp_path, library):
    assert not clock_flaws(tmp_path, reading="time.time(), datetime.datetime.now()", **library)


@needs("time_machine")
def test_a_clock_that_time_machine_leaves_running_is_real(tmp_path):
    assert clock_flaws(tmp_path, reading="time.perf_counter()", **TIME_MACHINE)


@needs("time_machine")
def test_a_clock_that_ticks_on_while_it_travels_is_real(tmp_path):
    ticking = {"library": "time_machine", "freezing": "time_machine.travel(0)"}
    [flaw] = clock_flaws(tmp_path, reading="time.time()", **ticking)
    assert "lacks tick=False" in flaw["message"]
