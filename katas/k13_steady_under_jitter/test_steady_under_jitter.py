import pytest

from katas.doubles import FakeKeyboard, FakeTimer, NullInputs, SpyGame

from .game_loop import GameLoop

NOISY_SIXTY_HZ_MS = [16.2, 17.0, 16.5, 17.3, 16.1, 16.9, 16.4, 17.2, 16.6, 16.5]


def test_a_frame_that_is_a_little_early_still_gets_its_update():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[14, 18])
    GameLoop(game, NullInputs(), timer, step_ms=16, jitter_ms=2).run()
    assert game.updates_per_frame == [0, 1, 1]


def test_a_frame_that_is_earlier_than_the_tolerance_gets_none():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[13])
    GameLoop(game, NullInputs(), timer, step_ms=16, jitter_ms=2).run()
    assert game.updates_per_frame == [0, 0]


def test_the_tolerance_can_be_chosen():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[12.5])
    GameLoop(game, NullInputs(), timer, step_ms=16, jitter_ms=3.5).run()
    assert game.updates_per_frame == [0, 1]


def test_there_is_no_tolerance_unless_asked_for():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[15, 17])
    GameLoop(game, NullInputs(), timer, step_ms=16).run()
    assert game.updates_per_frame == [0, 0, 2]


def test_no_update_is_earlier_than_the_tolerance_when_frames_keep_being_short():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[15, 15, 15, 15])
    GameLoop(game, NullInputs(), timer, step_ms=16, jitter_ms=2).run()
    assert game.updates_per_frame == [0, 1, 1, 0, 1]  # a third in a row would be 3 ms early


def test_an_update_is_held_back_for_the_tolerance_and_no_longer():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[17] * 17 + [18])
    GameLoop(game, NullInputs(), timer, step_ms=16, jitter_ms=2).run()
    assert game.updates_per_frame[1:] == [1] * 17 + [2]  # 1 ms overdue, and then 3


def test_on_a_fast_display_too_no_update_is_held_back_for_longer():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[2] * 10)
    GameLoop(game, NullInputs(), timer, step_ms=16, jitter_ms=2).run()
    assert game.updates == 1


@pytest.mark.parametrize(("frame_ms", "updates"), [(15, 150), (17, 170)])
def test_a_display_that_is_slightly_off_causes_no_drift(frame_ms, updates):
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[frame_ms] * 160)
    GameLoop(game, NullInputs(), timer, step_ms=16, jitter_ms=2).run()
    assert game.updates == pytest.approx(updates, abs=1)


def test_an_early_update_is_paid_for_whatever_frames_follow():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[14, -5, 7, 8])
    GameLoop(game, NullInputs(), timer, step_ms=16, jitter_ms=2).run()
    assert game.alphas[-1] == 13 / 16


@pytest.mark.parametrize("phase_ms", [0, 2, 8, 14.7])
def test_a_noisy_display_settles_on_one_update_a_frame_at_any_phase(phase_ms):
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[phase_ms, *NOISY_SIXTY_HZ_MS * 3])
    GameLoop(game, NullInputs(), timer, jitter_ms=2).run()
    assert game.updates_per_frame[-20:] == [1] * 20


def test_a_slower_display_gets_as_many_updates_as_its_frames_have_steps():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[31, 33, 31, 33, 47, 49])
    GameLoop(game, NullInputs(), timer, step_ms=16, jitter_ms=2).run()
    assert game.updates_per_frame == [0, 2, 2, 2, 2, 3, 3]


def test_alpha_is_not_negative_after_an_early_update():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[15])
    GameLoop(game, NullInputs(), timer, step_ms=16, jitter_ms=2).run()
    assert game.alphas == [0, 0]


def test_alpha_is_not_above_one_while_an_update_is_held_back():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[17] * 17)
    GameLoop(game, NullInputs(), timer, step_ms=16, jitter_ms=2).run()
    assert game.alphas[-1] == 1


def test_presses_and_quits_work_as_before():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[15, 47], updates=3)  # stops with one more update due
    GameLoop(game, FakeKeyboard(game, jump_in_frames=[1]), timer, step_ms=16, jitter_ms=2).run()
    assert game.states == ["jump", None, None]


def test_a_negative_tolerance_is_refused():
    with pytest.raises(ValueError, match="jitter_ms"):
        GameLoop(SpyGame(frames=0), NullInputs(), FakeTimer(), jitter_ms=-1)
