"""Your own tests. They run on every save, and `kata grade` tries them on loops with bugs.

To run the example, delete the first character of each of its lines. It shows only the shape
of a test, and is not meant to catch a bug: the brief says what yours should check.
"""

from katas.doubles import NullInputs, ReplayInputs, SpyGame, StubInputs

from .game_loop import GameLoop

#def test_a_game_with_inputs_is_still_updated():
#    game = SpyGame(updates=2)
#    GameLoop(game, StubInputs("left")).run()
#    assert game.updates == 2
