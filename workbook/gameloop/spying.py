"""Reads the frames of a test off the SpyGame that it used."""

import contextlib
import functools
import operator
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, zip_longest
from typing import TYPE_CHECKING, Any

import pytest

from workbook.gameloop import numbers
from workbook.gameloop.timeline import Calls, Expectation, Row
from workbook.plugin.clues import Comparison

if TYPE_CHECKING:
    from katas.doubles import Frame, SpyGame

MOST_ROWS = numbers.MOST_FRAMES + 1  # with frame 0


class SpyRecorder:
    """Keeps hold of the last spy that a test made, and of the frames in which its loop slept."""

    def __init__(self) -> None:
        self.spy: SpyGame | None = None
        self._sleeps_ms: dict[int, list[float]] = defaultdict(list)  # by frame

    @contextlib.contextmanager
    def recording(self) -> Iterator[None]:
        from katas.doubles import FakeTimer, SpyGame  # not before pytest has set up sys.path

        real_init = SpyGame.__init__
        real_sleep = FakeTimer.sleep_ms

        @functools.wraps(real_init)
        def init_and_remember(spy: SpyGame, *arguments: Any, **keywords: Any) -> None:
            real_init(spy, *arguments, **keywords)
            self.spy = spy
            self._sleeps_ms.clear()

        @functools.wraps(real_sleep)
        def sleep_and_remember(timer: FakeTimer, duration_ms: float) -> None:
            real_sleep(timer, duration_ms)
            if self.spy and self.spy.running and duration_ms:
                self._sleeps_ms[len(self.spy.frames) - 1].append(duration_ms)

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(SpyGame, "__init__", init_and_remember)
            patch.setattr(FakeTimer, "sleep_ms", sleep_and_remember)
            yield

    def rows(self) -> tuple[Row, ...]:
        if self.spy is None:
            return ()
        frames = self.spy.frames[:MOST_ROWS]
        rows = []
        for number, frame in enumerate(frames):
            elapsed_ms = None
            if number > 0 and self.spy.timer is not None:
                elapsed_ms = float(frame.started_ms - frames[number - 1].started_ms)
            sleeps = [_call_text("sleep", duration_ms) for duration_ms in self._sleeps_ms[number]]
            rows.append(Row(elapsed_ms, _count_repeats(_calls_in(frame) + sleeps)))
        return tuple(rows)

    def wrong_frame(self, comparison: Comparison) -> int | None:
        """The first frame that differs, if the test compared a list that has an item for each."""
        spy, actual, expected = self.spy, comparison.left, comparison.right
        if spy is None or not isinstance(actual, list) or not isinstance(expected, list):
            return None
        by_frame = (spy.updates_per_frame, spy.calls_per_frame, spy.states_per_frame, spy.alphas)
        if actual not in by_frame or len(actual) != len(expected):
            return None
        for number, (got, wanted) in enumerate(zip(actual, expected, strict=True)):
            if got != wanted:
                return number
        return None

    def expectation(self, comparison: Comparison) -> Expectation | None:
        """What each frame should have done, if the test compared a list with an item for each."""
        spy, actual, expected = self.spy, comparison.left, comparison.right
        if spy is None or comparison.operator != "==":
            return None
        if not isinstance(actual, list) or not isinstance(expected, list):
            return None
        with contextlib.suppress(Exception):  # a learner's list may hold anything
            frames = _as_calls(spy, actual, expected[:MOST_ROWS])
            if frames is not None:
                return Expectation(tuple(frames), _first_difference(actual, expected))
        return None


def _as_calls(spy: "SpyGame", actual: list[Any], expected: list[Any]) -> list[Calls] | None:
    """`actual` tells which of the spy's lists the test is about."""
    if not actual or actual == spy.states:  # that one may look like another, and has no frames
        return None
    if actual == spy.updates_per_frame and all(type(count) is int for count in actual):
        return [(("update", operator.index(count)),) for count in expected]
    if actual == spy.alphas:
        return [((_call_text("draw", alpha), 1),) for alpha in expected]
    if not all(isinstance(frame, list) for frame in expected):
        return None
    if actual == spy.calls_per_frame:
        return [_count_repeats([f"{call!s:.24}" for call in calls]) for calls in expected]
    if actual == spy.states_per_frame:
        updates = [[_call_text("update", state) for state in states] for states in expected]
        return [_count_repeats(calls) or (("update", 0),) for calls in updates]
    return None


def _first_difference(actual: list[Any], expected: list[Any]) -> int | None:
    missing = object()
    for number, (got, wanted) in enumerate(zip_longest(actual, expected, fillvalue=missing)):
        if got != wanted:
            return number
    return None


def _calls_in(frame: "Frame") -> list[str]:
    states = iter(frame.states)
    texts = []
    for call in frame.calls:
        if call == "update":
            texts.append(_call_text(call, next(states, None)))
        elif call == "draw":
            texts.append(_call_text(call, frame.alpha))
        else:
            texts.append(call)
    return texts


def _call_text(call: str, argument: Any) -> str:
    if argument is None:
        return call
    if isinstance(argument, str | list | tuple):
        return f"{call}({argument!r:.24})"
    try:
        return f"{call}({round(float(argument), 2):.10g})"
    except (TypeError, ValueError):  # it is not a number
        return f"{call}({type(argument).__name__})"


def _count_repeats(calls: list[str]) -> Calls:
    return tuple((call, len(list(repeats))) for call, repeats in groupby(calls))
