import pytest

from katas.doubles import FakeTimer, NullInputs, SpyGame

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


def test_there_is_no_tolerance_unless_asked_for():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[15, 17])
    GameLoop(game, NullInputs(), timer, step_ms=16).run()
    assert game.updates_per_frame == [0, 0, 2]


@pytest.mark.parametrize(("frame_ms", "updates"), [(15, 150), (17, 170)])
def test_a_display_that_is_slightly_off_causes_no_drift(frame_ms, updates):
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[frame_ms] * 160)
    GameLoop(game, NullInputs(), timer, step_ms=16, jitter_ms=2).run()
    assert game.updates == pytest.approx(updates, abs=1)


@pytest.mark.parametrize("phase_ms", [0, 2, 8, 14.7])
def test_a_noisy_display_settles_on_one_update_a_frame_at_any_phase(phase_ms):
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[phase_ms, *NOISY_SIXTY_HZ_MS * 3])
    GameLoop(game, NullInputs(), timer, jitter_ms=2).run()
    assert game.updates_per_frame[-20:] == [1] * 20


def test_a_noisy_display_of_half_the_rate_gets_two_updates_a_frame():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[31, 33, 31, 33])
    GameLoop(game, NullInputs(), timer, step_ms=16, jitter_ms=2).run()
    assert game.updates_per_frame == [0, 2, 2, 2, 2]


def test_an_update_waits_no_longer_than_the_tolerance():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[7, 7, 3, 2])
    GameLoop(game, NullInputs(), timer, step_ms=16, jitter_ms=2).run()
    assert game.updates_per_frame == [0, 0, 0, 0, 1]  # due at 16 ms: held at 17, run at 19


def test_alpha_is_not_negative_after_an_early_update():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[15])
    GameLoop(game, NullInputs(), timer, step_ms=16, jitter_ms=2).run()
    assert game.alphas == [0, 0]


def test_alpha_is_not_above_one_while_an_update_is_held_back():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[7, 7, 3])
    GameLoop(game, NullInputs(), timer, step_ms=16, jitter_ms=2).run()
    assert game.alphas[3] == 1


def test_a_negative_tolerance_is_refused():
    with pytest.raises(ValueError, match="jitter_ms"):
        GameLoop(SpyGame(frames=0), NullInputs(), FakeTimer(), jitter_ms=-1)
