"""A scratch folder for the tests of a program, which opens a window and writes files."""

import contextlib
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

import pytest

from workbook.course.own_files import files_in
from workbook.run.results import Suite


def staged(suite: Suite, scratch: Path) -> Path:
    """A copy of the kata's folder with this source in it, for tests that reload or start it."""
    stage = scratch / suite.folder.name
    for path in files_in(suite.folder):
        copy = stage / path.relative_to(suite.folder)
        copy.parent.mkdir(parents=True, exist_ok=True)
        with contextlib.suppress(FileNotFoundError):  # an editor may be replacing it right now
            shutil.copyfile(path, copy)
    (stage / suite.source.path.name).write_text(suite.source.text or "", encoding="utf-8")
    return stage


def is_the_learners(suite: Suite) -> bool:
    """Whether it is their own run of their own file, and no grading or mutant."""
    return suite.source.path.parent == suite.folder and suite.name in (suite.folder.name, "play")


@contextlib.contextmanager
def shut_in(suite: Suite, scratch: Path) -> Iterator[None]:
    """Only the learner's own game, really played, may touch the real files."""
    with pytest.MonkeyPatch.context() as patch:
        if not (suite.may_wait and is_the_learners(suite)):
            patch.chdir(scratch)
        if not suite.may_wait:
            patch.setitem(os.environ, "SDL_VIDEODRIVER", "dummy")
            patch.setitem(os.environ, "SDL_AUDIODRIVER", "dummy")
        yield
