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


def test_every_exact_sixtieth_gives_one_update():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[Fraction(1000, 60)] * 6)
    GameLoop(game, NullInputs(), timer).run()
    assert game.updates_per_frame == [0, 1, 1, 1, 1, 1, 1]


def test_a_timer_of_floats_loses_no_update():
    timer = FakeTimer(start_ms=100_000.0)
    game = SpyGame(timer, frames_ms=[10.0] * 500)
    GameLoop(game, NullInputs(), timer).run()
    assert game.updates == 300
