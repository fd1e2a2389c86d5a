from katas.doubles import NullInputs, ReplayInputs, SpyGame, StubInputs

from .game_loop import GameLoop


def test_update_gets_the_input_state():
    game = SpyGame(updates=1)
    GameLoop(game, StubInputs("jump")).run()
    assert game.states == ["jump"]


def test_update_gets_the_very_object_and_not_a_copy():
    keys = ["left", "jump"]
    game = SpyGame(updates=1)
    GameLoop(game, StubInputs(keys)).run()
    assert game.states[0] is keys


def test_the_state_is_read_afresh_each_frame():
    game = SpyGame(updates=2)
    GameLoop(game, ReplayInputs(game, ["left", "right"])).run()
    assert game.states == ["left", "right"]


# The new constructor breaks the tests of katas 1 and 2, so here they are again.


def test_a_stopped_game_is_left_alone():
    game = SpyGame(updates=0)
    GameLoop(game, NullInputs()).run()
    assert game.calls == []


def test_each_update_is_still_followed_by_one_draw():
    game = SpyGame(updates=2)
    GameLoop(game, NullInputs()).run()
    assert game.calls == ["update", "draw", "update", "draw"]
