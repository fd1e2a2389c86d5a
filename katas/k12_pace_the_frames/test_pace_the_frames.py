import pytest

from katas.doubles import FakeTimer, NullInputs, SpyGame, SpyInputs

from .game_loop import GameLoop


def test_a_quick_frame_sleeps_until_the_next_is_due():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[5, 15, 0])
    GameLoop(game, NullInputs(), timer, max_fps=50).run()
    assert game.frame_lengths_ms == pytest.approx([20, 20, 20])


def test_without_max_fps_the_loop_never_sleeps():
    timer = FakeTimer()
    GameLoop(SpyGame(timer, frames_ms=[5]), NullInputs(), timer).run()
    assert timer.sleeps_ms == []


def test_the_wait_comes_after_the_draw_and_allows_for_the_updates():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[5, 5], update_ms=3)
    GameLoop(game, SpyInputs(game), timer, step_ms=20, max_fps=50).run()
    assert game.frame_lengths_ms == pytest.approx([20, 20])


def test_the_pace_is_kept_from_the_start_of_run():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[5, 5])
    loop = GameLoop(game, NullInputs(), timer, max_fps=50)
    timer.advance(5000)  # the level is loading
    loop.run()
    assert game.frame_lengths_ms == pytest.approx([20, 20])


def test_the_timer_is_given_floats_as_a_real_sleep_needs():
    timer = FakeTimer()
    GameLoop(SpyGame(timer, frames_ms=[5]), NullInputs(), timer, max_fps=60).run()
    assert {type(sleep_ms) for sleep_ms in timer.sleeps_ms} == {float}


def test_sixty_frames_take_one_second():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[5] * 60)
    GameLoop(game, NullInputs(), timer, max_fps=60).run()
    assert sum(game.frame_lengths_ms) == pytest.approx(1000)


def test_parts_of_a_frame_a_second_and_of_a_millisecond_count():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[15.5] * 20)
    GameLoop(game, NullInputs(), timer, max_fps=62.5).run()
    assert sum(game.frame_lengths_ms) == pytest.approx(20 * 16, abs=1)


def test_oversleeping_causes_no_drift():
    timer = FakeTimer(oversleep_ms=1)
    game = SpyGame(timer, frames_ms=[5] * 100)
    GameLoop(game, NullInputs(), timer, max_fps=50).run()
    assert sum(game.frame_lengths_ms) == pytest.approx(2000, abs=1)
    assert game.updates == 120


def test_a_late_frame_does_not_wait_and_asks_for_no_negative_sleep():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[30])
    GameLoop(game, NullInputs(), timer, max_fps=50).run()
    assert game.frame_lengths_ms == [30]
    assert min(timer.sleeps_ms, default=0) >= 0


@pytest.mark.parametrize("stall_ms", [100, 1000])
def test_no_rush_follows_a_stall(stall_ms):
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[stall_ms, 5, 5])
    GameLoop(game, NullInputs(), timer, max_fps=50).run()
    assert game.frame_lengths_ms == pytest.approx([stall_ms, 20, 20])


def test_no_sleep_is_longer_than_a_frame_when_the_clock_goes_back():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[-3_600_000, 5, 5])
    GameLoop(game, NullInputs(), timer, max_fps=50).run()
    assert max(timer.sleeps_ms) <= 20


@pytest.mark.parametrize("back_ms", [15, 3_600_000])
def test_the_pace_is_normal_again_after_the_clock_has_gone_back(back_ms):
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[-back_ms, 5, 5])
    GameLoop(game, NullInputs(), timer, max_fps=50).run()
    assert game.frame_lengths_ms[1:] == pytest.approx([20, 20])


@pytest.mark.parametrize("max_fps", [0, -60, 3.999])  # the last makes frames of over 250 ms
def test_a_frame_rate_that_cannot_work_is_refused(max_fps):
    with pytest.raises(ValueError, match="max_fps"):
        GameLoop(SpyGame(frames=0), NullInputs(), FakeTimer(), max_fps=max_fps)


def test_the_slowest_frame_rate_depends_on_the_limit():
    with pytest.raises(ValueError, match="max_fps"):
        GameLoop(SpyGame(frames=0), NullInputs(), FakeTimer(), max_fps=5, max_elapsed_ms=100)


def test_time_asleep_is_game_time_up_to_the_slowest_frame_rate():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[5, 5])
    GameLoop(game, NullInputs(), timer, max_fps=4).run()
    assert game.updates_per_frame == [0, 15, 15]
