"""Your own tests. They run on every save, and `kata grade` tries them on loops with bugs."""

from fractions import Fraction

import pytest

from katas.doubles import (
    FakeKeyboard,
    FakeTimer,
    NullInputs,
    SpeedDial,
    SpyGame,
    SpyInputs,
    frames_at,
)

from .game_loop import GameLoop

# An example of the shape. docs/doubles.md shows what else the doubles can tell you.
#
# def test_two_frame_times_make_three_frames():
#     timer = FakeTimer()
#     game = SpyGame(timer, frames_ms=[16, 16])
#     GameLoop(game, NullInputs(), timer, step_ms=16).run()
#     assert game.draws == 3
