"""The request: the same game on every display."""

import pytest

from .arcade import play
from .players import Eater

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
