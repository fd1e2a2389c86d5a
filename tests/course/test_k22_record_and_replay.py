"""Kata 22 takes any design, and its recording is of a real crash, which cannot be papered over."""

from dataclasses import replace

import pytest

from katas.k22_record_and_replay.kit import PLAYERS_RECORDING, FakeConsole
from solutions.k22_record_and_replay.starter.game import Game as StartersGame
from tests.course.proving import on_one_line
from tests.course.test_supplied_tests import all_tests, failures_in, run
from tests.releases import SECOND_WORKBOOK, unpacked, upgraded
from tests.workbooks import COURSE
from workbook.course import variants

KATA = COURSE.find("22")
UPDATE = "            self._game.update(self._keys_left.popleft())\n"
FADE = "        for place in fading:\n"
WAYS_TO_PAPER_OVER = {
    "the replay swallows it": (
        UPDATE,
        f"            try:\n    {UPDATE}            except KeyError:\n                pass\n",
    ),
    "the last key is dropped": ("deque(keys)", "deque(keys[:144])"),
    "a catch ends the update": ("self.score += 1\n", "self.score += 1\n            return\n"),
    "only her update is mended": (FADE, f"        fading *= self.updates != 145\n{FADE}"),
    "stars last one update longer": ("STAR_UPDATES = 125", "STAR_UPDATES = 126"),
}
NEAR_MISSES = {
    "only a boom is recorded": (
        "    finally:\n        store.save(_Recording(seed, recorder.keys))\n",
        "    except Boom:\n        store.save(_Recording(seed, recorder.keys))\n        raise\n"
        "    store.save(_Recording(seed, recorder.keys))\n",
    ),
    "a slow display slows the replay": (
        "recording.keys), inputs=console, timer=console).run()",
        "recording.keys), console, Mock(now_ms=lambda: "
        "min(console.now_ms() - 100_000, 64 * len(console.pictures)))).run()",
    ),
}
# Our solution has a _Recorder too, which is made otherwise.
TEST_OF_A_PART = """
from .game import _Recorder


def test_a_part_of_my_own():
    assert _Recorder.is_mine
"""


def test_the_players_recording_crashes_the_starter_with_its_last_key():
    seed, *keys, last_key, _ = PLAYERS_RECORDING.read_text().splitlines()
    game = StartersGame(FakeConsole(), int(seed.removeprefix("seed ")))
    for key in keys:
        game.update(key)
    assert last_key == "jump"
    with pytest.raises(KeyError):
        game.update(last_key)


@pytest.mark.parametrize("way", WAYS_TO_PAPER_OVER)
def test_papering_over_the_crash_fails_an_acceptance_test(way):
    old, new = WAYS_TO_PAPER_OVER[way]
    crashing = variants.find_bug(KATA, "her_crash_is_back").source
    assert crashing.text.count(old) == 1
    papered = replace(crashing, text=crashing.text.replace(old, new))
    outcomes = run([all_tests(KATA, papered, "papered")])["papered"]
    messages = [failure.message[0] for failure in failures_in(outcomes)]
    assert messages
    assert not any(message.startswith("It crashes.") for message in messages)


@pytest.mark.parametrize("miss", NEAR_MISSES)
def test_a_near_miss_fails_an_acceptance_test(miss):
    old, new = NEAR_MISSES[miss]
    text = "from unittest.mock import Mock\n" + KATA.solution.text.replace(old, new)
    outcomes = run([all_tests(KATA, replace(KATA.solution, text=text), "missed")])["missed"]
    assert [failure.verdict for failure in failures_in(outcomes)] == ["red"]


@pytest.mark.parametrize("folder", ["", "starter"])
def test_the_loop_is_kata_sevens(folder):
    sevens = COURSE.find("7").solution.text
    assert (KATA.solution_folder / folder / "game_loop.py").read_text() == sevens


def test_unit_tests_of_a_design_of_ones_own_cost_nothing(book):
    kata = book.kata(22)
    book.answer(22)
    book.edit(kata.learner_file, "class _Recorder:\n", "class _Recorder:\n    is_mine = True\n")
    book.save(kata.folder / "test_parts.py", TEST_OF_A_PART)
    book.save(kata.folder / "store.py", "class Store:\n    name = 'mine'\n")
    in_the_wrong_file = "from .store import Store\ndef test_store(): assert Store.name == 'mine'\n"
    book.save(kata.mine, kata.mine.read_text() + in_the_wrong_file)
    assert book.json("check", 22)["verdict"] == "green"


def test_a_checkout_with_crlf_can_be_finished(book):
    kata = book.kata(22)
    book.answer(22)
    for folder in (kata.folder, kata.solution_folder):
        for path in folder.glob("*.*"):
            path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert book.json("check", 22)["verdict"] == "green"


def test_a_recording_that_was_changed_is_noticed_and_restored(book):
    recording = book.kata(22).folder / PLAYERS_RECORDING.name
    book.edit(recording, "jump\nend", "wait\nend")
    assert "kata reset 22 --tests" in on_one_line(book.run_kata("check", 22).stdout)
    book.run_kata("reset", 22, "--tests", "--yes")
    assert recording.read_text() == PLAYERS_RECORDING.read_text()


def test_an_older_workbook_gains_the_kata_with_its_recording(tmp_path):
    new = upgraded(unpacked(SECOND_WORKBOOK, tmp_path).root, tmp_path)
    recording = new.kata(22).folder / PLAYERS_RECORDING.name
    assert recording.read_text() == PLAYERS_RECORDING.read_text()
