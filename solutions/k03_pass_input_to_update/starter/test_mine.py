"""Your own tests. They run on every save, and `kata grade` tries them on loops with bugs."""

from katas.doubles import NullInputs, ReplayInputs, SpyGame, StubInputs

from .game_loop import GameLoop

# An example of the shape. docs/doubles.md shows what else the doubles can tell you.
#
# def test_the_game_has_stopped_when_run_returns():
#     game = SpyGame(updates=2)
#     GameLoop(game, NullInputs()).run()
#     assert not game.running
