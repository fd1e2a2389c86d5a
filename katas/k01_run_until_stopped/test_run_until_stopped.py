from katas.doubles import SpyGame

from .game_loop import GameLoop


def test_a_stopped_game_gets_no_update():
    game = SpyGame(updates=0)
    GameLoop(game).run()
    assert game.updates == 0


def test_a_running_game_is_updated():
    game = SpyGame(updates=1)
    GameLoop(game).run()
    assert game.updates == 1


def test_a_game_is_updated_until_it_stops():
    game = SpyGame(updates=3)
    GameLoop(game).run()
    assert game.updates == 3
