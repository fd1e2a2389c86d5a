"""Reads a timeline off the SpyGame that a test used."""

import contextlib
import functools
from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING, Any

import pytest

from workbook.results import Row

if TYPE_CHECKING:
    from katas.doubles import Frame, SpyGame

MOST_FRAMES = 1001


@contextlib.contextmanager
def remembering_spies(spies: "list[SpyGame]") -> Iterator[None]:
    from katas.doubles import SpyGame  # not before pytest has put the workbook on sys.path

    build = SpyGame.__init__

    @functools.wraps(build)
    def build_and_remember(spy: SpyGame, *arguments: Any, **keywords: Any) -> None:
        build(spy, *arguments, **keywords)
        spies.append(spy)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(SpyGame, "__init__", build_and_remember)
        yield


def timeline_of(spy: "SpyGame") -> tuple[Row, ...]:
    frames = spy.frames[:MOST_FRAMES]
    rows = []
    for number, frame in enumerate(frames):
        calls = _calls(frame)
        if number + 1 < len(frames) and frame.ended_ms is not None:
            slept_ms = float(frames[number + 1].started_ms - frame.ended_ms)
            calls += [f"sleep({round(slept_ms, 2):.10g})"] if slept_ms > 0.005 else []
        timed = number > 0 and spy.timer is not None
        elapsed_ms = float(frame.started_ms - frames[number - 1].started_ms) if timed else None
        rows.append(Row(elapsed_ms, tuple((call, len(list(run))) for call, run in groupby(calls))))
    return tuple(rows)


def _calls(frame: "Frame") -> list[str]:
    arguments = {"update": iter(frame.states), "draw": iter([frame.alpha])}
    return [
        _with_argument(c, next(arguments[c], None)) if c in arguments else c for c in frame.calls
    ]


def _with_argument(call: str, value: object) -> str:
    if value is None:
        return call
    if isinstance(value, str | list | tuple):
        return f"{call}({value!r:.24})"
    with contextlib.suppress(TypeError, ValueError):
        return f"{call}({round(float(value), 2):g})"  # type: ignore[arg-type]
    return f"{call}({type(value).__name__})"
