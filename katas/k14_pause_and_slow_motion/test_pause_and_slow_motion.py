from fractions import Fraction

import pytest

from katas.doubles import FakeTimer, NullInputs, SpeedDial, SpyGame, SpyInputs

from .game_loop import GameLoop


def run_with_speeds(game, speeds, **settings):
    """Run the game while a player sets one speed in each frame's poll."""
    dial = SpeedDial(game, speeds)
    dial.loop = GameLoop(game, dial, game.timer, **settings)
    dial.loop.run()


def test_a_paused_game_is_polled_and_drawn_but_not_updated():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[16])
    loop = GameLoop(game, SpyInputs(game), timer, step_ms=16)
    loop.speed = 0
    loop.run()
    assert game.calls_per_frame == [["poll", "draw"], ["poll", "draw"]]


def test_the_speed_is_one_to_begin_with():
    assert GameLoop(SpyGame(frames=0), NullInputs(), FakeTimer()).speed == 1


def test_pausing_works_at_once_and_no_burst_follows_resuming():
    game = SpyGame(FakeTimer(), frames_ms=[16, 16, 16, 16])
    run_with_speeds(game, [1, 1, 0, 0, 1], step_ms=16)
    assert game.updates_per_frame == [0, 1, 0, 0, 1]


def test_the_picture_stands_still_during_a_pause():
    game = SpyGame(FakeTimer(), frames_ms=[8, 5, 5])
    run_with_speeds(game, [1, 1, 0, 0], step_ms=16)
    assert game.alphas == [0, 0.5, 0.5, 0.5]


def test_half_speed_halves_the_updates():
    game = SpyGame(FakeTimer(), frames_ms=[16, 16, 16, 16])
    run_with_speeds(game, [Fraction(1, 2)], step_ms=16)
    assert game.updates_per_frame == [0, 0, 1, 0, 1]


def test_a_speed_that_is_a_float_loses_no_update():
    game = SpyGame(FakeTimer(), frames_ms=[20] * 50)
    run_with_speeds(game, [0.5])
    assert game.updates == 30


def test_a_stall_is_limited_first_and_scaled_afterwards():
    game = SpyGame(FakeTimer(), frames_ms=[10_000])
    run_with_speeds(game, [2])
    assert game.updates_per_frame == [0, 30]


def test_the_jitter_rule_lets_no_update_into_a_pause():
    game = SpyGame(FakeTimer(), frames_ms=[7, 7, 16])
    run_with_speeds(game, [1, 1, 1, 0], step_ms=16, jitter_ms=2)
    assert game.updates == 0


def test_a_negative_speed_is_refused():
    loop = GameLoop(SpyGame(frames=0), NullInputs(), FakeTimer())
    with pytest.raises(ValueError, match="speed"):
        loop.speed = -1
