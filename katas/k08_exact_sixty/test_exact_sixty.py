from fractions import Fraction

from katas.doubles import FakeTimer, NullInputs, SpyGame

from .game_loop import GameLoop

# No step_ms here: these tests are about the default.


def test_five_seconds_give_three_hundred_updates():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[10] * 500)
    GameLoop(game, NullInputs(), timer).run()
    assert game.updates == 300


def test_a_hair_less_than_a_sixtieth_gives_no_update():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[Fraction("16.666666")])
    GameLoop(game, NullInputs(), timer).run()
    assert game.updates == 0


def test_the_next_nanosecond_brings_the_update():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[Fraction("16.666667")])
    GameLoop(game, NullInputs(), timer).run()
    assert game.updates == 1


def test_the_three_hundredth_update_is_as_punctual_as_the_first():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[250] * 19 + [Fraction("249.999999"), Fraction("0.000001")])
    GameLoop(game, NullInputs(), timer).run()
    assert game.updates_per_frame[-2:] == [14, 1]


def test_a_clock_that_has_run_for_years_loses_no_update():
    timer = FakeTimer(start_ms=1_700_000_000_000)
    game = SpyGame(timer, frames_ms=[250] * 20)
    GameLoop(game, NullInputs(), timer).run()
    assert game.updates == 300


def test_a_timer_of_floats_loses_no_update():
    timer = FakeTimer(start_ms=100_000.0)
    game = SpyGame(timer, frames_ms=[10.0] * 500)
    GameLoop(game, NullInputs(), timer).run()
    assert game.updates == 300


def test_a_float_reading_keeps_its_part_of_a_millisecond():
    timer = FakeTimer(start_ms=7.0)
    game = SpyGame(timer, frames_ms=[16.625, 0.125])
    GameLoop(game, NullInputs(), timer).run()
    assert game.updates_per_frame == [0, 0, 1]
