"""Doubles of your own. The brief says what each must do."""


class FakeTimer:
    """A clock that moves only when it is told to."""


class StubInputs:
    """A keyboard with one answer for each poll."""


class SpyGame:
    """A game that notes what the loop does to it, and stops by itself."""
