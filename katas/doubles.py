"""Stand-ins for the game, the clock and the keyboard. docs/doubles.md shows each at work.

Asking a double a question never changes it, so you may print any of them while you debug.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise
from typing import Any

Milliseconds = float | Fraction

# Far more than a correct loop needs in any kata, and few enough to reach in a blink.
TOO_MANY = 10_000


class RunawayLoop(BaseException):
    """Ends a loop that would not end. As a BaseException, it gets past `except Exception`."""


class FakeTimer:
    """A clock that moves only while the game updates or draws, or the loop sleeps."""

    # Real clocks do not start at zero, so a loop must not count on it.
    def __init__(self, start_ms: Milliseconds = 100_000, oversleep_ms: Milliseconds = 0) -> None:
        self._now_ms = start_ms
        self._oversleep_ms = oversleep_ms
        self.sleeps_ms: list[Milliseconds] = []

    def now_ms(self) -> Milliseconds:
        return self._now_ms

    def sleep_ms(self, duration_ms: Milliseconds) -> None:
        self.sleeps_ms.append(duration_ms)
        self.advance(Fraction(max(duration_ms, 0)) + self._oversleep_ms)

    def advance(self, duration_ms: Milliseconds) -> None:
        self._now_ms += duration_ms


@dataclass
class Frame:
    """What the spy saw up to and including one draw."""

    started_ms: Milliseconds
    calls: list[str] = field(default_factory=list)
    states: list[object] = field(default_factory=list)
    alpha: float | None = None


class SpyGame:
    """A game that notes what the loop does to it, and stops after so many updates or frames.

    With `frames_ms=[32, 8]` the first draw takes 32 ms, the second 8, and the third is the last.
    Frame 0, the opening frame, has no time behind it; frame 1 has 32 ms to catch up on.
    """

    def __init__(
        self,
        timer: FakeTimer | None = None,
        frames_ms: Sequence[Milliseconds] | None = None,
        *,
        updates: int | None = None,
        frames: int | None = None,
        update_ms: Milliseconds = 0,
    ) -> None:
        if frames_ms is None and updates is None and frames is None:
            raise ValueError("Tell the SpyGame when to stop: give updates, frames or frames_ms.")
        if timer is None and (frames_ms or update_ms):
            raise ValueError("To let time pass, the SpyGame needs the timer: SpyGame(timer, ...).")
        self.timer = timer
        self._clock = timer or FakeTimer()
        self._frames_ms = frames_ms or []
        self._update_ms = update_ms
        self._last_update = updates
        self._last_draw = len(frames_ms) + 1 if frames is None and frames_ms is not None else frames
        self._calls_since_stop = 0
        self.running = 0 not in (updates, frames)
        self.updates = 0
        self.draws = 0
        self.frames: list[Frame] = []

    def update(self, input_state: object = None) -> None:
        self.note("update").states.append(input_state)
        self._clock.advance(self._update_ms)
        self.updates += 1
        if self.updates == self._last_update:
            self.stop()

    def draw(self, alpha: float | None = None) -> None:
        self.note("draw").alpha = alpha
        if self.draws < len(self._frames_ms):
            self._clock.advance(self._frames_ms[self.draws])
        self.draws += 1
        if self.draws == self._last_draw:
            self.stop()

    def stop(self) -> None:
        self.running = False

    def note(self, call: str) -> Frame:
        """Add a call to the frame under way. The input doubles note their polls here too."""
        self._stop_a_runaway(call)
        if len(self.frames) == self.draws:
            self.frames.append(Frame(self._clock.now_ms()))
        self.frames[-1].calls.append(call)
        return self.frames[-1]

    def _stop_a_runaway(self, call: str) -> None:
        self._calls_since_stop += not self.running
        if self._calls_since_stop > TOO_MANY // 10:
            raise RunawayLoop(f"The loop went on calling {call}() after the game had stopped.")
        if self.frames and len(self.frames[-1].calls) > TOO_MANY:
            raise RunawayLoop(f"The loop kept calling {call}() without drawing a frame.")
        if self._last_draw is None and self.draws - self.updates > TOO_MANY:
            raise RunawayLoop(f"The loop drew {TOO_MANY:,} frames and the game is still running.")

    @property
    def calls(self) -> list[str]:
        return [call for frame in self.frames for call in frame.calls]

    @property
    def states(self) -> list[object]:
        """What each update was given."""
        return [state for frame in self.frames for state in frame.states]

    @property
    def calls_per_frame(self) -> list[list[str]]:
        return [frame.calls for frame in self.frames[: self.draws]]

    @property
    def states_per_frame(self) -> list[list[object]]:
        return [frame.states for frame in self.frames[: self.draws]]

    @property
    def updates_per_frame(self) -> list[int]:
        return [len(states) for states in self.states_per_frame]

    @property
    def alphas(self) -> list[float | None]:
        return [frame.alpha for frame in self.frames[: self.draws]]

    @property
    def frame_lengths_ms(self) -> list[Milliseconds]:
        """From the start of each frame to the start of the next, sleep included."""
        starts_ms = [frame.started_ms for frame in self.frames[: self.draws]]
        return [later - earlier for earlier, later in pairwise(starts_ms)]

    def __repr__(self) -> str:
        return f"<SpyGame: {self.updates} updates, {self.draws} draws>"


class NullInputs:
    """A null object: it fills the place of the inputs in a test that is about something else."""

    @property
    def current_state(self) -> object:
        return None

    def poll(self) -> None:
        pass

    def acknowledge(self) -> None:
        pass


class StubInputs(NullInputs):
    """A stub: it always gives the answer that the test chose."""

    def __init__(self, state: object) -> None:
        self._state = state

    @property
    def current_state(self) -> object:
        return self._state


class ReplayInputs(NullInputs):
    """A stub with one answer for each frame, whether or not the loop polls."""

    def __init__(self, game: SpyGame, states: Sequence[object]) -> None:
        self._game = game
        self._states = states

    @property
    def current_state(self) -> object:
        return _item_or_last(self._states, self._game.draws)


class SpyInputs(StubInputs):
    """Each poll shows up in the game's calls, and brings the next of `states`."""

    def __init__(self, game: SpyGame, states: Iterable[object] = ()) -> None:
        super().__init__(None)
        self._game = game
        self._states = iter(states)

    def poll(self) -> None:
        self._game.note("poll")
        self._state = next(self._states, self._state)


class FakeKeyboard(SpyInputs):
    """In the given frames a poll finds a press. The state is "jump" until it is acknowledged."""

    def __init__(self, game: SpyGame, jump_in_frames: Iterable[int]) -> None:
        super().__init__(game)
        self._presses = set(jump_in_frames)

    def poll(self) -> None:
        super().poll()
        if self._game.draws in self._presses:
            self._presses.remove(self._game.draws)
            self._state = "jump"

    def acknowledge(self) -> None:
        self._state = None


class SpeedDial(SpyInputs):
    """A player who sets `loop.speed` during the poll: one speed for each frame.

    The loop needs its inputs first, so tell the dial about it afterwards: `dial.loop = loop`.
    """

    loop: Any

    def __init__(self, game: SpyGame, speeds: Sequence[float | Fraction]) -> None:
        super().__init__(game)
        self._speeds = speeds

    def poll(self) -> None:
        super().poll()
        self.loop.speed = _item_or_last(self._speeds, self._game.draws)


def frames_at(hz: int, seconds: int) -> list[int]:
    """The frame times of a display, as a clock that counts whole milliseconds sees them."""
    ticks_ms = [frame * 1000 // hz for frame in range(hz * seconds + 1)]
    return [later - earlier for earlier, later in pairwise(ticks_ms)]


def _item_or_last(items: Sequence[object], index: int) -> object:
    return items[min(index, len(items) - 1)]
