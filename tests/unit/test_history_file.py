"""The file that keeps the runs survives damage, a full disk, two writers and old age."""

import errno
import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from tests.runs import KATA, a_run
from workbook.learner.history import History

DAMAGE = {
    "cut off": lambda line: line[:-20],
    "garbled": lambda line: b"\xff\x00" + line,
    "edited": lambda line: line.replace(b'"red"', b"7"),
    "a newer format": lambda line: line.replace(b'"format": 1', b'"format": 2'),
}


@pytest.fixture
def history(tmp_path):
    return History(tmp_path)


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_bad_line_loses_no_other_run(history, damage):
    history.add(a_run(0))
    first_line = history.path.read_bytes()
    second_line = first_line.replace(b"# 0", b"# 1")
    history.path.write_bytes(first_line + damage(second_line))

    history.add(a_run(2))

    assert history.runs(KATA) == [a_run(0), a_run(2)]
    assert history.recent(KATA) == [a_run(0), a_run(2)]


def test_a_full_disk_loses_only_the_new_run(history, monkeypatch):
    real_open = Path.open

    def open_on_a_full_disk(path, mode="r", *arguments, **keywords):
        if "a" in mode:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real_open(path, mode, *arguments, **keywords)

    history.add(a_run(0))
    monkeypatch.setattr(Path, "open", open_on_a_full_disk)

    shown = history.add(a_run(1))

    assert shown == [a_run(0), a_run(1)]
    assert history.runs(KATA) == [a_run(0)]


def test_two_writers_lose_nothing(tmp_path):
    def write(numbers):
        for number in numbers:
            History(tmp_path).add(a_run(number))

    with ThreadPoolExecutor() as pool:
        pool.submit(write, range(100))
        pool.submit(write, range(100, 200))

    assert len(History(tmp_path).runs(KATA)) == 200


def test_at_its_limit_the_oldest_runs_go(history, monkeypatch):
    monkeypatch.setattr("workbook.learner.history.MOST_BYTES", 2000)
    runs = [a_run(number) for number in range(100)]

    for run in runs:
        history.add(run)
        assert history.path.stat().st_size <= 2000

    kept = history.runs(KATA)
    assert len(kept) >= 5
    assert kept == runs[-len(kept) :]
    for line in history.path.read_text().splitlines():
        assert json.loads(line)["format"] == 1


def test_a_run_keeps_its_grade_and_whether_it_was_done(history):
    run = replace(a_run(0), done=True, bugs=(2, 5))
    history.add(run)
    assert history.runs(KATA) == [run]


@pytest.mark.parametrize("bugs", [[6, 5], [-1, 5], [1, 10**30], [True, True], [1.0, 5], "25", [1]])
def test_a_damaged_grade_is_no_grade(history, bugs):
    history.add(replace(a_run(0), done="yes", bugs=bugs))
    assert history.runs(KATA) == [a_run(0)]


def test_a_repeat_is_stored_once_for_its_grade_and_shows_as_no_run(history):
    graded = replace(a_run(0, minute=1), bugs=(2, 5))
    history.add(a_run(0))

    shown = history.add(graded)
    history.add(a_run(0))
    history.add(graded)

    assert len(history.path.read_bytes().splitlines()) == 2
    assert shown == [a_run(0)]
    assert history.recent(KATA) == [a_run(0)]
    assert history.runs(KATA) == [a_run(0)]
