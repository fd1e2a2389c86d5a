"""Who moves the runner: someone at the keys, the same with a recorder, or a recording."""

from pathlib import Path
from random import randrange

from solutions.sample import recording
from solutions.sample.rules import World


class Player:
    def __init__(self, seed: int | None = None) -> None:
        self.world = World(seed)

    @property
    def has_finished(self) -> bool:
        return False

    def update(self, jump: bool) -> None:
        self.world.update(jump)

    def close(self) -> None:
        """Only a recorder has something to close."""


class RecordingPlayer(Player):
    def __init__(self, path: Path | str) -> None:
        seed = randrange(1_000_000)
        super().__init__(seed)
        self._recorder = recording.Recorder(path, seed)

    def update(self, jump: bool) -> None:
        self._recorder.add(jump)  # first, so that an update that crashes is recorded
        self.world.update(jump)

    def close(self) -> None:
        self._recorder.close()


class ReplayingPlayer(Player):
    def __init__(self, path: Path | str) -> None:
        self._recording = recording.read(path)
        self._updates = 0
        super().__init__(self._recording.seed)

    @property
    def has_finished(self) -> bool:
        return self._updates >= self._recording.updates

    def update(self, jump: bool) -> None:
        """The keyboard's jump is ignored."""
        self._updates += 1
        self.world.update(self._updates in self._recording.jumps)
