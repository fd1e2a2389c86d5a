"""Your own tests. They run on every save, and `kata grade` tries them on loops with bugs.

A test is a function whose name starts with test_. It sets the scene, runs the loop, and asserts
what should have happened. To run the example, delete the first character of each of its lines.
"""

from katas.doubles import SpyGame

from .game_loop import GameLoop

#def test_a_game_that_lasts_two_updates_gets_both():
#    game = SpyGame(updates=2)
#    GameLoop(game).run()
#    assert game.updates == 2
