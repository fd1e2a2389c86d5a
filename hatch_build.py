"""Puts a clean copy of the course inside the wheel, for `kata init`."""

import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class PackCourse(BuildHookInterface):  # type: ignore[type-arg]  # not generic in every version
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._folder = tempfile.TemporaryDirectory()
        if version == "editable":  # the checkout itself is the course
            return
        sys.path.insert(0, self.root)
        from workbook.course.clean_copy import PACKAGED, copy_course

        copy_course(Path(self._folder.name))
        build_data["force_include"][self._folder.name] = f"workbook/{PACKAGED.name}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._folder.cleanup()
