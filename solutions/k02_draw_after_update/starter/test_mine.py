"""Your own tests. They run on every save, and `kata grade` tries them on loops with bugs.

To run the example, delete the first character of each of its lines. It shows only the shape
of a test, and is not meant to catch a bug: the brief says what yours should check.
"""

from katas.doubles import SpyGame

from .game_loop import GameLoop

#def test_the_first_call_is_an_update():
#    game = SpyGame(updates=1)
#    GameLoop(game).run()
#    assert game.calls[0] == "update"
