"""Katas 17 to 22 each stand alone, and some commands do not apply to them."""

import pytest

from tests.course.proving import for_each
from tests.workbooks import COURSE

PART_THREE = [kata for kata in COURSE.katas if 17 <= kata.number <= 22]


@for_each(PART_THREE)
def test_no_code_is_carried_into_a_kata_of_part_three(kata):
    grown_from = [earlier.name for earlier in COURSE.before(kata) if kata.grows(earlier)]
    assert grown_from == []


@pytest.mark.parametrize(
    ("command", "sentence"),
    [
        ("trace 17", "does not run game_loop.py on our doubles, so it has no trace."),
        ("trace 19 --bug no_walls", "so it has no trace."),
        ("trace 21", "about jumper.py, and has no loop to trace."),
        ("grade 20", "Try: kata mutate 20"),
        ("play 21", "Kata 21 has nothing to play.\n"),
        ("notebook 20", "Kata 20 has no notebook"),
        ("mutate 18 --solutions", "no supplied tests"),
    ],
)
def test_a_command_that_does_not_apply_says_so(book, command, sentence):
    result = book.run_kata(*command.split())
    assert result.returncode == 2
    assert sentence in result.stdout
