"""Decides when the hero jumps."""

_GRACE_UPDATES = 6  # a tenth of a second


class Jumper:
    def __init__(self) -> None:
        self._press = _Recent()
        self._ground = _Recent()

    def update(self, pressed: bool, on_ground: bool) -> bool:
        """The game calls this once in each update. True means: jump now."""
        self._press.update(pressed)
        self._ground.update(on_ground)
        jumps = self._press.counts and self._ground.counts
        if jumps:
            self._press.use_up()
            self._ground.use_up()
        return jumps


class _Recent:
    """Something that counts in the update in which it happens, and for a few more."""

    def __init__(self) -> None:
        self._updates_left = 0

    @property
    def counts(self) -> bool:
        return self._updates_left > 0

    def update(self, happens: bool) -> None:
        self._updates_left = 1 + _GRACE_UPDATES if happens else self._updates_left - 1

    def use_up(self) -> None:
        self._updates_left = 0
