"""A scratch folder for the tests of a program, which opens a window and writes files."""

import contextlib
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

import pytest

from workbook.course.own_files import files_in
from workbook.run.results import Suite


def needs_a_stage(suite: Suite) -> bool:
    """A test may start a program by its path, and must then find this suite's source there."""
    return suite.is_a_program and not runs_the_learners_file(suite)


def make_stage(suite: Suite, stage: Path) -> None:
    """Copy the kata's folder to that place, with this suite's source and any change in it."""
    for path in files_in(suite.folder):
        copy = stage / path.relative_to(suite.folder)
        copy.parent.mkdir(parents=True, exist_ok=True)
        with contextlib.suppress(FileNotFoundError):  # an editor may be replacing it right now
            shutil.copyfile(path, copy)
    (stage / suite.source.path.name).write_text(suite.source.text or "", encoding="utf-8")
    if suite.experiment and (change := suite.experiment.change):
        [source] = [source for source in suite.experiment.sources if source.path == change.path]
        name = source.path.name if source == suite.source else source.path.relative_to(suite.folder)
        (stage / name).write_text(change.made_in(source).text or "", encoding="utf-8")


def runs_in_a_scratch_folder(suite: Suite) -> bool:
    """Only the learner's own program, when it is really played, may touch the real files."""
    is_really_played = suite.may_wait and runs_the_learners_file(suite)
    return suite.is_a_program and not is_really_played


@contextlib.contextmanager
def sandbox(suite: Suite, scratch: Path) -> Iterator[None]:
    """Keep a program away from the real files, and from the screen and the speakers."""
    with pytest.MonkeyPatch.context() as patch:
        if runs_in_a_scratch_folder(suite):
            patch.chdir(scratch)
        if not suite.may_wait:
            patch.setitem(os.environ, "SDL_VIDEODRIVER", "dummy")
            patch.setitem(os.environ, "SDL_AUDIODRIVER", "dummy")
        yield


def runs_the_learners_file(suite: Suite) -> bool:
    """Whether it is a check or a game on the learner's own file, and not a grading or a mutant."""
    is_a_check = suite.name == suite.folder.name
    return suite.source.path.parent == suite.folder and (is_a_check or suite.may_wait)
