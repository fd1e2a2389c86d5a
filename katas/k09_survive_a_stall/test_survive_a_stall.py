import pytest

from katas.doubles import FakeTimer, NullInputs, SpyGame, SpyInputs

from .game_loop import GameLoop


def test_a_stall_counts_as_250_ms():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[10_000])
    GameLoop(game, NullInputs(), timer, step_ms=1).run()
    assert game.updates_per_frame == [0, 250]


def test_a_stall_leaves_no_debt():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[10_000, 17, 17])
    GameLoop(game, NullInputs(), timer).run()
    assert game.updates_per_frame == [0, 15, 1, 1]


def test_the_limit_can_be_chosen():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[100])
    GameLoop(game, NullInputs(), timer, step_ms=10, max_elapsed_ms=30).run()
    assert game.updates_per_frame == [0, 3]


@pytest.mark.parametrize("stall_ms", [250, 1000])
def test_the_limit_takes_nothing_from_earlier_frames(stall_ms):
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[8, stall_ms])
    GameLoop(game, NullInputs(), timer, step_ms=16).run()
    assert game.updates_per_frame == [0, 0, 16]  # 258 ms of lag


def test_time_spent_catching_up_on_a_stall_counts():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[1000, 0], update_ms=2)
    GameLoop(game, NullInputs(), timer, step_ms=10).run()
    assert game.updates_per_frame == [0, 25, 5]


def test_updates_slower_than_the_step_cannot_starve_drawing():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[17] * 15, update_ms=20)
    GameLoop(game, NullInputs(), timer).run()
    assert max(game.updates_per_frame) <= 15


def test_a_clock_that_goes_back_counts_as_no_time():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[-1000, 15, 1])
    GameLoop(game, NullInputs(), timer, step_ms=16).run()
    assert game.updates_per_frame == [0, 0, 0, 1]


def test_a_clock_that_goes_back_costs_no_lag_and_no_poll():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[8, -5, 8])
    GameLoop(game, SpyInputs(game), timer, step_ms=16).run()
    assert game.calls_per_frame[2:] == [["poll", "draw"], ["poll", "update", "draw"]]


def test_no_update_follows_a_quit_but_the_frame_is_drawn():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[80], updates=2)  # stops in the second of five due updates
    GameLoop(game, NullInputs(), timer, step_ms=16).run()
    assert game.calls == ["draw", "update", "update", "draw"]


def test_no_update_follows_a_quit_during_the_poll():
    class QuitsInFrameOne(NullInputs):
        def poll(self):
            if game.draws == 1:
                game.stop()

    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[80])
    GameLoop(game, QuitsInFrameOne(), timer, step_ms=16).run()
    assert game.calls == ["draw", "draw"]


@pytest.mark.parametrize("step_ms", [0, -1, 251])
def test_a_step_that_cannot_work_is_refused(step_ms):
    with pytest.raises(ValueError, match="step_ms"):
        GameLoop(SpyGame(frames=0), NullInputs(), FakeTimer(), step_ms=step_ms)


def test_a_limit_below_the_default_step_is_refused():
    with pytest.raises(ValueError, match="step_ms"):
        GameLoop(SpyGame(frames=0), NullInputs(), FakeTimer(), max_elapsed_ms=10)


def test_a_step_may_be_as_long_as_the_limit():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[300])
    GameLoop(game, NullInputs(), timer, step_ms=300, max_elapsed_ms=300).run()
    assert game.updates_per_frame == [0, 1]
