"""Input doubles that only the notebooks need."""

from collections.abc import Collection

from katas.doubles import SpyGame, SpyInputs


class WatchedInputs(SpyInputs):
    """Notes reads as well as polls. The polls find "a", then "b", and so on."""

    def __init__(self, game: SpyGame) -> None:
        super().__init__(game, "abcdefghijklmnopqrstuvwxyz")

    @property
    def current_state(self) -> object:
        self._game.note("read")
        return self._state


class ReadOnceInputs(WatchedInputs):
    """Like the stub in Eric Smith's article: reading the state uses it up until the next poll."""

    @property
    def current_state(self) -> object:
        state = super().current_state
        self._state = None
        return state


class ForgetfulKeyboard(SpyInputs):
    """In the given frames a poll finds a press. The state is "jump" until the next poll."""

    def __init__(self, game: SpyGame, jump_in_frames: Collection[int]) -> None:
        super().__init__(game)
        self._presses = jump_in_frames

    def poll(self) -> None:
        super().poll()
        self._state = "jump" if self._game.draws in self._presses else None
