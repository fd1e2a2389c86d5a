"""Your own tests. They run on every save, and `kata grade` tries them on loops with bugs.

To run the example, delete the first character of each of its lines. It shows only the shape
of a test, and is not meant to catch a bug: the brief says what yours should check.
"""

from katas.doubles import FakeTimer, SpyGame, SpyInputs

from .game_loop import GameLoop

#def test_one_frame_time_makes_two_frames():
#    timer = FakeTimer()
#    game = SpyGame(timer, frames_ms=[16])
#    GameLoop(game, SpyInputs(game), timer, step_ms=16).run()
#    assert game.draws == 2
