"""Your own tests. They run on every save, and `kata grade` tries them on adapters with bugs.

To run the example, delete the first character of each of its lines. The dummy driver gives you
pygame's real event queue with no window.
"""

from fractions import Fraction
from unittest.mock import Mock

import pytest

from .pygame_io import Keys, PygameInputs, RealTimer

#import pygame

#def test_no_key_is_down_to_begin_with(monkeypatch):
#    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
#    pygame.display.init()
#    pygame.event.clear()
#    inputs = PygameInputs(on_quit=Mock())
#    inputs.poll()
#    assert inputs.current_state == Keys()
