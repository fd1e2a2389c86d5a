from katas.doubles import FakeTimer, NullInputs, SpyGame

from .game_loop import GameLoop


def test_draw_learns_how_far_the_next_update_has_come():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[8, 8, 12])
    GameLoop(game, NullInputs(), timer, step_ms=16).run()
    assert game.alphas == [0, 0.5, 0, 0.75]


def test_alpha_is_what_is_left_after_catching_up():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[50])
    GameLoop(game, NullInputs(), timer, step_ms=20).run()
    assert game.alphas == [0, 0.5]


def test_alpha_is_a_float_as_drawing_libraries_expect():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[8])
    GameLoop(game, NullInputs(), timer).run()
    assert type(game.alphas[1]) is float


def test_alpha_stays_within_one_when_a_quit_leaves_updates_undone():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[88], updates=2)
    GameLoop(game, NullInputs(), timer, step_ms=16).run()
    assert game.alphas[1] <= 1
