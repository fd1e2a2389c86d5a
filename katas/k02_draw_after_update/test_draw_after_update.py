from katas.doubles import SpyGame

from .game_loop import GameLoop


def test_the_game_is_drawn():
    game = SpyGame(updates=1)
    GameLoop(game).run()
    assert game.draws == 1


def test_the_draw_comes_after_the_update():
    game = SpyGame(updates=1)
    GameLoop(game).run()
    assert game.calls == ["update", "draw"]


def test_each_update_is_followed_by_one_draw():
    game = SpyGame(updates=2)
    GameLoop(game).run()
    assert game.calls == ["update", "draw", "update", "draw"]


def test_a_stopped_game_is_not_drawn():
    game = SpyGame(updates=0)
    GameLoop(game).run()
    assert game.draws == 0
