"""Notes whether a test uses the real clock, or a supplied double, by whatever name."""

import contextlib
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from types import FrameType

import pytest

from workbook.run.results import REAL_CLOCK, SUPPLIED_DOUBLE

CLOCKS = re.compile(
    r"time\.(sleep|time|monotonic|perf_counter|process_time)(_ns)?"
    r"|datetime\.(now|utcnow|today)|pygame\.time\.\w+|Clock\.tick\w*"
)
PLUGIN = str(Path(__file__).parent)


@contextlib.contextmanager
def shadowing(item: pytest.Item, root: Path) -> Iterator[None]:
    course = (str(root / "katas"), str(root / "solutions"))
    doubles = str(root / "katas" / "doubles.py")
    found: dict[str, str] = {}

    def notice(frame: FrameType, event: str, called: object) -> None:
        code = frame.f_code
        if event == "call" and code.co_filename == doubles:
            if method := re.match(r"([A-Z]\w*)\.\w", code.co_qualname):
                found.setdefault(SUPPLIED_DOUBLE, method[1])
        elif event == "c_call" and CLOCKS.fullmatch(name := _name(called)):
            # Libraries may read the clock for reasons of their own. Our time.sleep only passes on.
            caller = frame.f_back if code.co_filename.startswith(PLUGIN) else frame
            if caller and caller.f_code.co_filename.startswith(course):
                found.setdefault(REAL_CLOCK, name)

    before = sys.getprofile()
    sys.setprofile(notice)
    try:
        yield
    finally:
        sys.setprofile(before)
        item.user_properties += found.items()


def _name(function: object) -> str:
    module, name = getattr(function, "__module__", None), getattr(function, "__qualname__", "")
    return f"{module}.{name}" if module else name
