"""Your tests, through `Jumper().update` alone. Every save tries them on jumpers with bugs.

Test list:
- a press on the ground jumps
- (add every case that the story suggests, and take the simplest next)
"""

from .jumper import Jumper
