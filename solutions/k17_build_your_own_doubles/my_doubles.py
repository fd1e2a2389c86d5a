"""Doubles of your own. The brief says what each must do."""

from collections.abc import Iterable, Sequence

MOST_UPDATES_IN_A_FRAME = 1000


class FakeTimer:
    """A clock that moves only when it is told to."""

    def __init__(self, start_ms: int) -> None:
        self._now_ms = start_ms

    def now_ms(self) -> int:
        return self._now_ms

    def advance(self, duration_ms: int) -> None:
        self._now_ms += duration_ms


class StubInputs:
    """A keyboard with one answer for each poll."""

    def __init__(self, states: Iterable[object]) -> None:
        self._states = iter(states)
        self.current_state: object = None

    def poll(self) -> None:
        self.current_state = next(self._states, self.current_state)


class SpyGame:
    """A game that notes what the loop does to it, and stops by itself."""

    def __init__(self, timer: FakeTimer, frames_ms: Sequence[int]) -> None:
        self._timer = timer
        self._frames_left_ms = list(frames_ms)
        self._states: list[object] = []
        self.states_per_frame: list[list[object]] = []
        self.running = True

    def update(self, input_state: object) -> None:
        self._states.append(input_state)
        assert len(self._states) <= MOST_UPDATES_IN_A_FRAME, "The loop updates and never draws."

    def draw(self) -> None:
        self.states_per_frame.append(self._states)
        self._states = []
        if self._frames_left_ms:
            self._timer.advance(self._frames_left_ms.pop(0))
        else:
            self.running = False
