"""Decides when the hero jumps."""


class Jumper:
    def update(self, pressed: bool, on_ground: bool) -> bool:
        """The game calls this once in each update. True means: jump now."""
        return pressed and on_ground
