"""A tiny pygame-ce game on the finished loop: `python -m solutions.sample`."""

import os

# pygame reads this as it is imported, so it has to be set before any module here runs.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
