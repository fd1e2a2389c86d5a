import pytest

from katas.doubles import FakeTimer, NullInputs, SpyGame, frames_at

from .game_loop import GameLoop


def test_two_half_steps_add_up_to_one_update():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[8, 8])
    GameLoop(game, NullInputs(), timer, step_ms=16).run()
    assert game.updates_per_frame == [0, 0, 1]


def test_what_is_left_after_an_update_counts_in_the_next_frame():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[24, 24])
    GameLoop(game, NullInputs(), timer, step_ms=16).run()
    assert game.updates_per_frame == [0, 1, 2]


@pytest.mark.parametrize("hz", [30, 60, 144])  # runs the test once for each of these
def test_four_seconds_give_the_same_updates_on_any_display(hz):
    timer = FakeTimer()
    game = SpyGame(timer, frames_at(hz, seconds=4))
    GameLoop(game, NullInputs(), timer, step_ms=16).run()
    assert game.updates == 250  # 4000 / 16
