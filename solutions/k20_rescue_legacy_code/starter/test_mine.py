"""Your tests of the rules, as you free them from the window. They should need no pygame."""

from . import snake
