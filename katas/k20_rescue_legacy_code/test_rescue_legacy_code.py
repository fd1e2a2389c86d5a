"""The request: the same game on every display."""

import pytest

from .arcade import play
from .players import Eater
from .side_by_side import assert_alike

STUTTERING = [200, 200, 200, 25]  # three quick frames, and then a slow one


def seconds(game):
    return round((game.screens[-1].at_ms - game.screens[1].at_ms) / 1000, 2)


def test_a_slow_display_does_not_slow_the_snake():
    assert seconds(play("." * 7, hz=30)) == pytest.approx(1, abs=0.08)


@pytest.mark.parametrize("hz", [30, 144, STUTTERING], ids=["30", "144", "stuttering"])
def test_one_script_of_presses_gives_the_same_game_as_at_60_hz(hz):
    usual = play(Eater(3, lets_gold_fade=True), hz=60)
    game = play(usual.presses, hz)
    assert seconds(game) == pytest.approx(seconds(usual), abs=0.1)
    assert game.screens == usual.screens


def test_a_fast_display_gets_a_picture_for_every_refresh():
    game = play("." * 6, hz=144)
    assert round(game.frames / game.screens[-1].at_ms * 1000) >= 140


@pytest.mark.parametrize("hz", [30, 144])
def test_quick_turns_and_new_games_play_as_on_the_old_game(hz):
    assert_alike("UL S UL S UL D S LD RU . LD S .", hz=hz)
