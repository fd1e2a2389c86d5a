"""Contract tests: what any timer, inputs and spy must do before a test may trust them."""

import pytest

from .my_doubles import FakeTimer, SpyGame, StubInputs


def test_the_timer_starts_where_it_is_told_to():
    assert FakeTimer(start_ms=500).now_ms() == 500


def test_the_timer_adds_up_its_advances():
    timer = FakeTimer(start_ms=500)
    timer.advance(16)
    timer.advance(4)
    assert timer.now_ms() == 520


def test_reading_the_timer_does_not_move_it():
    timer = FakeTimer(start_ms=0)
    assert [timer.now_ms(), timer.now_ms()] == [0, 0]


def test_the_inputs_have_no_state_before_the_first_poll():
    assert StubInputs(["left"]).current_state is None


def test_each_poll_brings_the_next_state():
    inputs = StubInputs(["left", "right", "jump"])
    inputs.poll()
    inputs.poll()
    assert inputs.current_state == "right"


def test_reading_the_state_does_not_change_it():
    inputs = StubInputs(["left", "right"])
    inputs.poll()
    assert [inputs.current_state, inputs.current_state] == ["left", "left"]


def test_the_last_state_stays_when_there_are_no_more():
    inputs = StubInputs(["left"])
    inputs.poll()
    inputs.poll()
    assert inputs.current_state == "left"


def test_each_draw_takes_the_next_frame_time():
    timer = FakeTimer(start_ms=0)
    game = SpyGame(timer, frames_ms=[32, 8, 100])
    game.draw()
    game.draw()
    assert timer.now_ms() == 40


def test_an_update_takes_no_time():
    timer = FakeTimer(start_ms=0)
    SpyGame(timer, frames_ms=[32]).update(None)
    assert timer.now_ms() == 0


def test_the_game_runs_for_one_more_draw_than_it_has_frame_times():
    game = SpyGame(FakeTimer(start_ms=0), frames_ms=[32])
    game.draw()
    assert [game.running, game.running] == [True, True]
    game.draw()
    assert game.running is False


def test_the_spy_lists_the_states_that_came_before_each_draw():
    game = SpyGame(FakeTimer(start_ms=0), frames_ms=[32])
    game.draw()
    game.update("left")
    game.update("right")
    game.draw()
    assert game.states_per_frame == [[], ["left", "right"]]


def test_a_frame_is_listed_only_once_it_is_drawn():
    game = SpyGame(FakeTimer(start_ms=0), frames_ms=[32])
    game.update("left")
    assert game.states_per_frame == []


def test_asking_the_spy_does_not_change_it():
    game = SpyGame(FakeTimer(start_ms=0), frames_ms=[32])
    game.update("left")
    game.draw()
    assert [game.states_per_frame, game.states_per_frame] == [[["left"]], [["left"]]]


def test_two_spies_share_nothing():
    SpyGame(FakeTimer(start_ms=0), frames_ms=[32]).draw()
    assert SpyGame(FakeTimer(start_ms=0), frames_ms=[32]).states_per_frame == []


def test_the_spy_stops_a_loop_that_would_update_for_ever():
    game = SpyGame(FakeTimer(start_ms=0), frames_ms=[32])
    with pytest.raises(AssertionError):  # noqa: PT012 - which update raises it is up to you
        for _ in range(100_000):
            game.update(None)
