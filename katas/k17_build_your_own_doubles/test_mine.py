"""Your tests of the loop, with your own doubles. Every save tries them on loops with bugs."""

from .game_loop import GameLoop
from .my_doubles import FakeTimer, SpyGame, StubInputs
