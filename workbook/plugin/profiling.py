"""Notes whether a test uses the real clock, or a supplied double, under whatever name."""

import contextlib
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from types import FrameType

import pytest

from workbook.course.clean_copy import PACKAGE
from workbook.run.results import REAL_CLOCK, SUPPLIED_DOUBLE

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
            is_a_clock = CLOCKS.fullmatch(name) and not _is_faked(name)
            if is_a_clock and _calling_file(frame).startswith(course_folders):
                used.setdefault(REAL_CLOCK, name)

    previous_profiler = sys.getprofile()
    sys.setprofile(on_event)
    try:
        yield
    finally:
        sys.setprofile(previous_profiler)
        item.user_properties.extend(used.items())


def _is_faked(clock: str) -> bool:
    """time-machine changes the real functions, where other libraries put doubles in their place."""
    time_machine = sys.modules.get("time_machine")
    if time_machine is None or not WALL_CLOCKS.fullmatch(clock):
        return False
    return bool(time_machine.escape_hatch.is_travelling())


def _full_name(function: object) -> str:
    module = getattr(function, "__module__", None)
    name = getattr(function, "__qualname__", "")
    return f"{module}.{name}" if module else name


def _calling_file(frame: FrameType) -> str:
    """Where the workbook wraps a clock function, the caller is the one that called the wrapper."""
    if frame.f_back and Path(frame.f_code.co_filename).is_relative_to(PACKAGE):
        return frame.f_back.f_code.co_filename
    return frame.f_code.co_filename
