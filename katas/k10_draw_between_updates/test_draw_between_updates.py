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


def test_alpha_is_not_rounded_and_leaves_out_the_time_in_update():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[16.5], update_ms=4)
    GameLoop(game, NullInputs(), timer, step_ms=16).run()
    assert game.alphas == [0, 1 / 32]


def test_alpha_follows_the_lag_through_a_stall_and_a_clock_that_goes_back():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[1000, -5])
    GameLoop(game, NullInputs(), timer, step_ms=100).run()
    assert game.alphas == [0, 0.5, 0.5]


def test_alpha_is_a_float_as_drawing_libraries_expect():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[8])
    GameLoop(game, NullInputs(), timer).run()
    assert type(game.alphas[1]) is float


def test_alpha_stays_within_one_when_a_quit_leaves_updates_undone():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[88], updates=2)
    GameLoop(game, NullInputs(), timer, step_ms=16).run()
    assert 0 <= game.alphas[1] <= 1


def test_alpha_stays_within_one_after_a_quit_during_the_poll():
    class QuitsInFrameOne(NullInputs):
        def poll(self):
            if game.draws == 1:
                game.stop()

    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[88])
    GameLoop(game, QuitsInFrameOne(), timer, step_ms=16).run()
    assert 0 <= game.alphas[1] <= 1
