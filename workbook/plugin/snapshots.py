"""Has syrupy find the same snapshot for a test, whichever source the test runs against.

It takes all that stands between the file and the function in a test's id for the test's class. In
`k05/game_loop.py::k04/test_mine.py::test_it`, that is the test's own file.
"""

import importlib
import re
import sys
from typing import Any

import pytest

TEST_FILE = re.compile(r"^[^\[]*/[^\[]*?\.py(\.|$)")


def name_snapshots_by_the_test_alone(config: pytest.Config) -> None:
    if "syrupy" not in sys.modules:
        return
    location = importlib.import_module("syrupy.location").PyTestLocation
    read_from_the_id = location.classname.fget

    def classname(self: Any) -> str | None:
        return TEST_FILE.sub("", read_from_the_id(self) or "") or None

    patch = pytest.MonkeyPatch()
    patch.setattr(location, "classname", property(classname))
    config.add_cleanup(patch.undo)
