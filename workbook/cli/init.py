"""`kata init`: a new workbook, with or without the work from an old one. All of it, or nothing."""

import contextlib
import shutil
from collections.abc import Iterator
from pathlib import Path

from workbook.course import shipped
from workbook.course.catalogue import Catalogue
from workbook.course.clean_copy import PACKAGE, copy_course, copy_folder
from workbook.learner import archive
from workbook.learner.current import current_kata
from workbook.learner.store import Store
from workbook.learner.upgrading import bring_work
from workbook.run.errors import WorkbookError
from workbook.run.source import patiently
from workbook.text import new_workbook as words

UNFINISHED = ".unfinished-workbook"


def make_workbook(target: Path, old_root: Path | None) -> list[str]:
    """Make it, and return what to tell the learner."""
    if target.exists() and (
        not target.is_dir() or any(path.name != UNFINISHED for path in target.iterdir())
    ):
        raise WorkbookError(words.NOT_EMPTY.format(target))
    with _old_workbook(old_root, target) as old, _drafting(target.resolve()) as draft:
        copy_course(draft)
        copy_folder(PACKAGE, draft / PACKAGE.name)  # so that `uv run` works there as in a clone
        upgrade = old and bring_work(old, draft)
        shipped.write_record(draft, shipped.INITS_RECORD, shipped.shipped_texts(draft))
        # Last, so that however long the copying took, none of it looks like a save.
        Store(draft).choose((current_kata(old) if old else Catalogue.read(draft).katas[0]).name)
    return words.made(
        target, words.upgraded(old_root.resolve(), upgrade) if old_root and upgrade else []
    )


@contextlib.contextmanager
def _drafting(target: Path) -> Iterator[Path]:
    """A hidden folder that becomes the target. One left by a killed attempt is cleared away."""
    in_place = target.exists()  # someone may be standing in it, so it is filled and not replaced
    draft = target / UNFINISHED if in_place else target.with_name(f".{target.name}{UNFINISHED}")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(parents=True)
    moves = []
    try:
        yield draft
        moves = (
            [(it, target / it.name) for it in draft.iterdir()] if in_place else [(draft, target)]
        )
        for origin, place in moves:
            patiently(origin.rename, place)
    except BaseException:
        for origin, place in moves:
            if not origin.exists():
                place.rename(origin)
        raise
    finally:
        shutil.rmtree(draft, ignore_errors=True)


@contextlib.contextmanager
def _old_workbook(root: Path | None, target: Path) -> Iterator[Catalogue | None]:
    if root and (root.is_file() or (root / archive.LABEL).is_file()):
        with archive.as_a_workbook(root) as unzipped:
            yield Catalogue.read(unzipped)
    else:
        yield _checked(root, target) if root else None


def _checked(root: Path, target: Path) -> Catalogue:
    old = Catalogue.read(root.resolve())
    if not old.katas:
        raise WorkbookError(words.NOT_A_WORKBOOK.format(root))
    if target.resolve().is_relative_to(old.root):
        raise WorkbookError(words.INSIDE.format(target, root))
    Store(old.root).refuse_a_newer_format()
    return old
