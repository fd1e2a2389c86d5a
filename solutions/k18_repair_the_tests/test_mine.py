"""The loop's tests. Each has a world of its own, and one reason to fail."""

from katas.doubles import FakeTimer, SpyGame, SpyInputs

from .game_loop import GameLoop


def play(frames_ms, **settings):
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms)
    GameLoop(game, SpyInputs(game), timer, **settings).run()
    return game


def test_exactly_one_step_of_time_gives_one_update():
    assert play([10], step_ms=10).updates == 1


def test_leftover_time_is_kept():
    assert play([10, 10], step_ms=16).updates_per_frame == [0, 0, 1]


def test_a_long_frame_is_caught_up_on():
    assert play([50], step_ms=16).updates == 3


def test_a_frame_polls_once_then_updates_then_draws():
    assert play([40], step_ms=16).calls_per_frame[1] == ["poll", "update", "update", "draw"]


def test_the_default_step_is_16_ms():
    assert play([15, 1]).updates_per_frame == [0, 0, 1]


def test_time_is_counted_once():
    assert play([20, 20], step_ms=16).updates == 2
