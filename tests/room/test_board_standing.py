"""How each pair is doing, and who comes first."""

import pytest

from tests.boards import NOW, a_green, a_red, a_row, ago, kata_name
from workbook.room.board.standing import most_in_need_first, standing_of


@pytest.mark.parametrize(
    ("row", "state", "words"),
    [
        (a_row(), "not-begun", "Not begun"),
        (a_row(latest=a_green(1)), "green", "Green"),
        (a_row(latest=a_green(1), done={kata_name(4)}), "done", "Done"),
        (a_row(latest=a_green(7), done={kata_name(4)}), "done", "Done, 7 min ago"),
        (a_row(latest=a_red(1, red_for=1)), "working", "Working"),
        (a_row(latest=a_red(1, red_for=2)), "stuck", "Stuck"),
        (a_row(latest=a_red(6, red_for=9)), "quiet", "Quiet for 6 min"),
        (a_row(latest=a_green(6)), "quiet", "Quiet for 6 min"),
        (a_row(latest=a_red(150)), "away", "Away for 2 h"),
        (a_row(latest=a_red(1, red_for=9), has_left=True), "left", "Left"),
    ],
)
def test_each_state_has_its_own_words(row, state, words):
    standing = standing_of(row, NOW)
    assert standing.state == state
    assert standing.words == words


def test_a_pair_that_is_thinking_about_its_first_red_is_not_stuck():
    assert standing_of(a_row(latest=a_red(4)), NOW).state == "working"


def test_the_time_without_green_grows_between_runs():
    row = a_row(latest=a_red(0, red_for=2))
    assert standing_of(row, NOW + 180).minutes_without_green == 5


def test_a_green_pair_has_no_time_without_green():
    assert standing_of(a_row(latest=a_green(9)), NOW).minutes_without_green == 0


def test_a_run_from_the_future_counts_as_just_made():
    assert standing_of(a_row(latest=a_red(-9, red_for=2)), NOW).minutes_without_green == 2


def names_in_order(*rows):
    return [row.name for row in most_in_need_first(rows, NOW)]


def test_hands_come_first_in_the_order_in_which_they_went_up():
    stuck = a_row("stuck", a_red(red_for=20))
    second = a_row("a second", a_red(red_for=9), hand_since=ago(1))
    first = a_row("the first", a_green(), hand_since=ago(2))
    assert names_in_order(stuck, second, first) == ["the first", "a second", "stuck"]


def test_the_longest_red_comes_before_a_shorter_one_and_a_green():
    green = a_row("a green", a_green())
    short = a_row("b short", a_red(red_for=4))
    long = a_row("c long", a_red(red_for=9))
    assert names_in_order(green, short, long) == ["c long", "b short", "a green"]


def test_the_brief_red_of_a_cycle_moves_no_row():
    assert names_in_order(a_row("Bo", a_red(0.5)), a_row("al", a_green())) == ["al", "Bo"]


def test_those_who_are_away_or_have_left_come_last():
    left = a_row("a left", a_red(red_for=20), has_left=True)
    away = a_row("b away", a_red(90, red_for=20))
    assert names_in_order(left, away, a_row("c here", a_green())) == ["c here", "b away", "a left"]
