from katas.doubles import FakeTimer, NullInputs, SpyGame

from .game_loop import GameLoop


def test_two_frames_of_one_step_give_two_updates():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[16, 16])
    GameLoop(game, NullInputs(), timer, step_ms=16).run()
    assert game.updates == 2


def test_a_slow_frame_is_caught_up_on_only_once():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[48, 16, 16])
    GameLoop(game, NullInputs(), timer, step_ms=16).run()
    assert game.updates_per_frame == [0, 3, 1, 1]


def test_time_spent_inside_update_is_not_lost():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[16, 16], update_ms=16)
    GameLoop(game, NullInputs(), timer, step_ms=16).run()
    assert game.updates_per_frame == [0, 1, 2]  # frame 1 took 16 to update and 16 to draw
