import time
from fractions import Fraction
from unittest.mock import Mock

import pygame
import pytest
from pygame import K_SPACE, KEYDOWN, KEYUP, QUIT, K_p

from katas.doubles import FakeTimer, SpyGame
from solutions.full_loop import GameLoop

from .pygame_io import Keys, PygameInputs, RealTimer


@pytest.fixture
def post(monkeypatch):
    """Puts an event in pygame's real queue. The dummy driver needs no window."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    pygame.display.init()
    yield lambda kind, key=0: pygame.event.post(pygame.event.Event(kind, key=key))
    pygame.display.quit()


def test_a_key_that_goes_down_is_held_and_pressed(post):
    inputs = PygameInputs(on_quit=Mock())
    post(KEYDOWN, K_SPACE)
    inputs.poll()
    assert inputs.current_state == Keys(held={K_SPACE}, pressed={K_SPACE})


def test_a_tap_within_one_frame_counts_as_a_press(post):
    inputs = PygameInputs(on_quit=Mock())
    post(KEYDOWN, K_SPACE)
    post(KEYUP, K_SPACE)
    inputs.poll()
    assert inputs.current_state == Keys(held=set(), pressed={K_SPACE})


def test_a_press_outlasts_reads_and_polls(post):
    inputs = PygameInputs(on_quit=Mock())
    post(KEYDOWN, K_SPACE)
    inputs.poll()
    first_read = inputs.current_state
    inputs.poll()
    assert [first_read.pressed, inputs.current_state.pressed] == [{K_SPACE}, {K_SPACE}]


def test_acknowledging_ends_the_press_but_not_the_hold(post):
    inputs = PygameInputs(on_quit=Mock())
    post(KEYDOWN, K_SPACE)
    inputs.poll()
    inputs.acknowledge()
    assert inputs.current_state == Keys(held={K_SPACE}, pressed=set())


def test_a_state_that_the_game_keeps_does_not_change(post):
    inputs = PygameInputs(on_quit=Mock())
    kept = inputs.current_state
    post(KEYDOWN, K_SPACE)
    inputs.poll()
    assert kept == Keys()


def test_a_command_key_acts_during_the_poll_and_is_not_a_press(post):
    pause = Mock()
    inputs = PygameInputs(on_quit=Mock(), commands={K_p: pause})
    post(KEYDOWN, K_p)
    post(KEYUP, K_p)
    inputs.poll()
    assert (pause.call_count, inputs.current_state) == (1, Keys())


def test_other_events_are_ignored(post):
    inputs = PygameInputs(on_quit=pytest.fail)
    post(KEYDOWN, K_SPACE)
    for kind in (pygame.ACTIVEEVENT, pygame.WINDOWMOVED, pygame.MOUSEMOTION):
        pygame.event.post(pygame.event.Event(kind))  # these have no key
    inputs.poll()
    assert inputs.current_state.held == {K_SPACE}


def test_closing_the_window_ends_the_loop(post):
    game = SpyGame(frames=5)
    post(QUIT)
    GameLoop(game, PygameInputs(on_quit=game.stop), FakeTimer()).run()
    assert game.draws == 1


# One contract for the fake and the real thing: what holds for both, the other katas may rely on.
both_timers = pytest.mark.parametrize("make_timer", [FakeTimer, RealTimer])


@both_timers
def test_a_sleep_lets_that_many_milliseconds_pass(make_timer):
    timer = make_timer()
    before_ms = timer.now_ms()
    timer.sleep_ms(Fraction(3, 2))
    slept_ms = timer.now_ms() - before_ms
    assert slept_ms >= 1
    assert slept_ms < 1500  # milliseconds, and not seconds


@both_timers
def test_a_reading_is_exact(make_timer):
    assert type(make_timer().now_ms()) in (int, Fraction)


@both_timers
def test_setting_the_wall_clock_back_does_not_move_a_timer_back(make_timer, monkeypatch):
    timer = make_timer()
    before_ms = timer.now_ms()
    monkeypatch.setattr(time, "time", lambda: 0.0)
    monkeypatch.setattr(time, "time_ns", lambda: 0)
    assert timer.now_ms() >= before_ms


def test_the_real_timer_sees_parts_of_a_millisecond():
    timer = RealTimer()
    assert {timer.now_ms() % 1 for _ in range(100)} != {0}
