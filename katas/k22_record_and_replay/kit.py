"""What your tests are given: a fake console, and the recording that the player sent."""

from collections.abc import Sequence
from pathlib import Path

PLAYERS_RECORDING = Path(__file__).with_name("crash.txt")
MOST_FRAMES = 10_000


class FakeConsole:
    """A display, a keyboard and a clock. Each picture takes `frame_ms`, and a step is 16 ms.

    Frame 0 has no time behind it, and so no update. Each later frame has the next of `keys`, and
    after the last of them the player closes the window. With no `keys`, she only watches.
    """

    def __init__(self, frame_ms: int = 16, keys: Sequence[str] | None = None) -> None:
        self._frame_ms = frame_ms
        self._keys = keys
        self.current_state = "wait"
        self.pictures: list[str] = []

    @property
    def is_open(self) -> bool:
        return self._keys is None or len(self.pictures) <= len(self._keys)

    def now_ms(self) -> int:
        return 100_000 + len(self.pictures) * self._frame_ms

    def poll(self) -> None:
        frame = len(self.pictures)
        if self._keys and 1 <= frame <= len(self._keys):
            self.current_state = self._keys[frame - 1]

    def show(self, picture: str) -> None:
        self.pictures.append(picture)
        if self._keys is None and len(self.pictures) > MOST_FRAMES:
            raise AssertionError("Nobody closes this window, and the replay does not end.")
