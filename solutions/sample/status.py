"""What the player has switched on, and what the game has to tell them."""

from dataclasses import dataclass


@dataclass
class Status:
    hz: float
    interpolating: bool = True
    paused: bool = False
    slow: bool = False
    stalling: bool = False
    notice: str = ""
