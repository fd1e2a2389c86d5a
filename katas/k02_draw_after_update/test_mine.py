"""Your own tests. They run on every save, and `kata grade` tries them on loops with bugs."""

from katas.doubles import SpyGame

from .game_loop import GameLoop

# A test is a function whose name starts with test_. It sets the scene, runs the loop, and
# asserts what should have happened. Remove the # signs to try this one.
#
# def test_the_game_has_stopped_when_run_returns():
#     game = SpyGame(updates=2)
#     GameLoop(game).run()
#     assert not game.running
