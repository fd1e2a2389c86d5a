"""Notes whether a test uses the real clock, or a supplied double, under whatever name."""

import contextlib
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from types import FrameType
from typing import Any

import pytest

from workbook.course.clean_copy import PACKAGE
from workbook.run.results import REAL_CLOCK, SUPPLIED_DOUBLE
from workbook.text import libraries

CLOCKS = re.compile(
    r"time\.(sleep|time|monotonic|perf_counter|process_time)(_ns)?"
    r"|datetime\.(now|utcnow|today)|pygame\.time\.\w+|Clock\.tick\w*"
)
WALL_CLOCKS = re.compile(r"time\.time(_ns)?|datetime\.\w+")
# From Python 3.14 on, merely importing a dataclass calls its __annotate__.
METHOD = re.compile(r"(?P<owner>[A-Z]\w*)\.(?!__annotate__)\w")


@contextlib.contextmanager
def profiling(item: pytest.Item, root: Path) -> Iterator[None]:
    """Add the first clock and the first double that the test uses to its properties."""
    course_folders = (str(root / "katas"), str(root / "solutions"))
    doubles_file = str(root / "katas" / "doubles.py")
    used: dict[str, str] = {}

    def on_event(frame: FrameType, event: str, builtin: object) -> None:
        if event == "call" and frame.f_code.co_filename == doubles_file:
            method = METHOD.match(frame.f_code.co_qualname)
            if method:
                used.setdefault(SUPPLIED_DOUBLE, method["owner"])
        elif event == "c_call":
            name = _full_name(builtin)
            # A library may read the clock for reasons of its own, which does not count.
            if CLOCKS.fullmatch(name) and _calling_file(frame).startswith(course_folders):
                traveller = _traveller_of(name)
                if traveller is None:
                    used.setdefault(REAL_CLOCK, name)
                elif traveller._tick:
                    used.setdefault(REAL_CLOCK, libraries.TICKING.format(name))

    previous_profiler = sys.getprofile()
    sys.setprofile(on_event)
    try:
        yield
    finally:
        sys.setprofile(previous_profiler)
        item.user_properties.extend(used.items())


def _traveller_of(clock: str) -> Any:
    """time-machine changes the real functions, where other libraries put doubles in their place."""
    travellers = getattr(sys.modules.get("time_machine"), "traveller_stack", None)
    if travellers and WALL_CLOCKS.fullmatch(clock):
        return travellers[-1]
    return None


def _full_name(function: object) -> str:
    module = getattr(function, "__module__", None)
    name = getattr(function, "__qualname__", "")
    return f"{module}.{name}" if module else name


def _calling_file(frame: FrameType) -> str:
    """Where the workbook wraps a clock function, the caller is the one that called the wrapper."""
    if frame.f_back and Path(frame.f_code.co_filename).is_relative_to(PACKAGE):
        return frame.f_back.f_code.co_filename
    return frame.f_code.co_filename
