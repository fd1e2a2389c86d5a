"""Reads a timeline off the SpyGame that a test used."""

import contextlib
import functools
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING, Any

import pytest

from workbook.run.results import Row

if TYPE_CHECKING:
    from katas.doubles import Frame, SpyGame

MOST_FRAMES = 1001


class Timeline:
    """Keeps hold of the last spy that a test made, and of the frames in which its loop slept."""

    def __init__(self) -> None:
        self.spy: SpyGame | None = None
        self._sleeps_ms: dict[int, list[float]] = defaultdict(list)

    @contextlib.contextmanager
    def recording(self) -> Iterator[None]:
        from katas.doubles import FakeTimer, SpyGame  # not before pytest has set up sys.path

        build, sleep = SpyGame.__init__, FakeTimer.sleep_ms

        @functools.wraps(build)
        def build_and_remember(spy: SpyGame, *arguments: Any, **keywords: Any) -> None:
            build(spy, *arguments, **keywords)
            self.spy = spy
            self._sleeps_ms.clear()

        @functools.wraps(sleep)
        def sleep_and_remember(timer: FakeTimer, duration_ms: float) -> None:
            sleep(timer, duration_ms)
            if self.spy and self.spy.running and duration_ms:
                self._sleeps_ms[len(self.spy.frames) - 1].append(duration_ms)

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(SpyGame, "__init__", build_and_remember)
            patch.setattr(FakeTimer, "sleep_ms", sleep_and_remember)
            yield

    def rows(self) -> tuple[Row, ...]:
        frames = self.spy.frames[:MOST_FRAMES] if self.spy else []
        has_timer = self.spy is not None and self.spy.timer is not None
        rows = []
        for number, frame in enumerate(frames):
            sleeps = (_with_argument("sleep", duration) for duration in self._sleeps_ms[number])
            runs = groupby([*_calls(frame), *sleeps])
            elapsed_ms = float(frame.started_ms - frames[number - 1].started_ms)
            calls = tuple((call, len(list(run))) for call, run in runs)
            rows.append(Row(elapsed_ms if has_timer and number else None, calls))
        return tuple(rows)


def _calls(frame: "Frame") -> Iterator[str]:
    arguments = {"update": iter(frame.states), "draw": iter([frame.alpha])}
    for call in frame.calls:
        yield _with_argument(call, next(arguments.get(call, iter(())), None))


def _with_argument(call: str, value: Any) -> str:
    if value is None:
        return call
    if isinstance(value, str | list | tuple):
        return f"{call}({value!r:.24})"
    with contextlib.suppress(TypeError, ValueError):
        return f"{call}({round(float(value), 2):.10g})"
    return f"{call}({type(value).__name__})"
