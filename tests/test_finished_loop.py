"""Situations with known answers. Counts leave out the opening frame."""

from fractions import Fraction

import pytest

from katas.doubles import FakeKeyboard, FakeTimer, NullInputs, SpeedDial, SpyGame
from solutions.full_loop import GameLoop


def play(frames_ms, *, timer=None, update_ms=0, updates=None, presses=(), **settings):
    game = SpyGame(timer or FakeTimer(), frames_ms, update_ms=update_ms, updates=updates)
    GameLoop(game, FakeKeyboard(game, presses), game.timer, **settings).run()
    return game


@pytest.mark.parametrize("hz", [30, 50, 60, 75, 144, 1000])
def test_ten_seconds_give_600_updates_on_any_display(hz):
    assert play([Fraction(1000, hz)] * (10 * hz)).updates == 600


@pytest.mark.parametrize("number", [int, float])
def test_500_frames_of_ten_give_300_updates(number):
    assert play([number(10)] * 500, timer=FakeTimer(number(100_000))).updates == 300


def test_an_hour_gives_216_000_updates():
    assert play([125] * 28_800).updates == 216_000


def test_time_before_run_causes_no_burst():
    game = SpyGame(timer := FakeTimer(), [17])
    loop = GameLoop(game, NullInputs(), timer)
    timer.advance(5000)
    loop.run()
    assert game.updates_per_frame == [0, 1]


def test_a_stall_gives_15_updates_and_then_the_normal_rate():
    assert play([10_000, 17, 17]).updates_per_frame[1:] == [15, 1, 1]


def test_slow_updates_slow_the_game_and_frames_keep_coming():
    game = play([17] * 100, update_ms=20)
    assert (game.draws, max(game.updates_per_frame)) == (101, 15)
    assert game.updates * Fraction(1000, 60) < sum(game.frame_lengths_ms)


def test_a_clock_that_reads_100_90_107():
    assert play([-10, 17], timer=FakeTimer(100), step_ms=16).updates_per_frame[1:] == [0, 1]


def test_a_game_that_stops_in_the_second_of_five_updates_gets_two():
    assert play([84], updates=2).updates == 2


def test_a_press_in_a_frame_with_no_update_reaches_the_next():
    assert play([10, 10], presses=[1]).states_per_frame[1:] == [[], ["jump"]]


def test_a_press_in_a_frame_with_three_updates_reaches_only_the_first():
    assert play([50], presses=[1]).states == ["jump", None, None]


def test_a_key_down_and_up_between_two_polls_is_one_press(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    import pygame

    from solutions.k15_drive_pygame.pygame_io import PygameInputs

    pygame.display.init()
    for kind in (pygame.KEYDOWN, pygame.KEYUP):
        pygame.event.post(pygame.event.Event(kind, key=pygame.K_SPACE))
    game = SpyGame(FakeTimer(), [50])
    GameLoop(game, PygameInputs(game.stop), game.timer).run()
    pygame.display.quit()
    assert [keys.pressed for keys in game.states] == [{pygame.K_SPACE}, set(), set()]


def test_a_noisy_sixty_hertz_gets_one_update_in_every_frame():
    assert set(play([16.5, 16.84] * 500, jitter_ms=2).updates_per_frame[1:]) == {1}


def test_five_seconds_of_pause_bring_draws_but_no_updates_and_no_burst():
    game = SpyGame(FakeTimer(), [20] * 252)
    dial = SpeedDial(game, [0] * 251 + [1])
    dial.loop = GameLoop(game, dial, game.timer)
    dial.loop.run()
    assert game.updates_per_frame[1:] == [0] * 250 + [1, 1]


def test_a_speed_of_three_tenths_as_a_float_loses_no_update():
    game = SpyGame(FakeTimer(), [20] * 50)
    loop = GameLoop(game, NullInputs(), game.timer)
    loop.speed = 0.3
    loop.run()
    assert game.updates == 18


def test_a_clock_that_goes_back_an_hour_causes_no_long_sleep():
    assert max(play([5, -3_600_000, 5, 5], max_fps=50).timer.sleeps_ms) <= 20


def test_work_and_oversleep_cause_no_drift():
    game = play([5] * 100, timer=FakeTimer(oversleep_ms=1), max_fps=50)
    assert sum(game.frame_lengths_ms) == pytest.approx(2000, abs=1)


@pytest.mark.parametrize("setting", ["step_ms", "max_elapsed_ms", "max_fps", "jitter_ms"])
@pytest.mark.parametrize("value", [-1, float("nan")])
def test_a_refusal_names_the_setting(setting, value):
    with pytest.raises(ValueError, match=setting):
        play([], **{setting: value})
