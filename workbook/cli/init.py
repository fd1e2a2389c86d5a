"""`kata init`: makes a new workbook, with or without the work from an old one."""

import contextlib
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from workbook.course import shipped
from workbook.course.catalogue import Catalogue
from workbook.course.clean_copy import PACKAGE, copy_course, copy_folder
from workbook.learner import archive, importing, untouched
from workbook.learner.current import current_kata
from workbook.learner.store import Store
from workbook.learner.upgrading import bring_work
from workbook.run.errors import WorkbookError
from workbook.run.source import with_retries
from workbook.text import moved_work
from workbook.text import new_workbook as words

UNFINISHED = ".unfinished-workbook"


def make_workbook(target: Path, old_work: Path | None) -> list[str]:
    """Make the whole workbook or nothing, and return what to tell the learner."""
    if not _is_free(target):
        raise WorkbookError(words.NOT_EMPTY.format(target))
    try:
        if old_work is None:
            _make_clean(target)
            about_the_old_work = []
        elif not old_work.exists():
            raise WorkbookError(words.NOT_THERE.format(old_work))
        elif _is_an_archive(old_work):
            about_the_old_work = _make_from_archive(target, old_work)
        else:
            about_the_old_work = _make_from_workbook(target, old_work)
    except OSError as error:
        raise WorkbookError(words.could_not_make(target, error)) from error
    return words.made(target, about_the_old_work)


def _is_free(target: Path) -> bool:
    if not target.exists():
        return True
    return target.is_dir() and all(path.name == UNFINISHED for path in target.iterdir())


def _is_an_archive(path: Path) -> bool:
    """Whether it is a ZIP of work, or a folder that holds only what was in one."""
    if path.is_file():
        return True
    is_a_workbook = bool(Catalogue.read(path).katas)
    return (path / archive.MANIFEST).is_file() and not is_a_workbook


def _make_clean(target: Path) -> None:
    with _drafting(target.resolve()) as draft:
        _copy_clean_workbook(draft)
        _finish(draft, Catalogue.read(draft).katas[0].name)


def _make_from_workbook(target: Path, old_root: Path) -> list[str]:
    old = Catalogue.read(old_root.resolve())
    if not old.katas:
        raise WorkbookError(words.NOT_A_WORKBOOK.format(old_root))
    if target.resolve().is_relative_to(old.root):
        raise WorkbookError(words.INSIDE.format(target, old_root))
    return _make_upgraded(target, old, source=old.root)


def _make_from_archive(target: Path, path: Path) -> list[str]:
    """The work goes into a temporary workbook first, which is then upgraded like any other."""
    unzipped = archive.read_archive(path)
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder).resolve()
        copy_course(root)
        catalogue = Catalogue.read(root)
        delivery = importing.sort_out(catalogue, unzipped, takes_any_kata=True)
        has_work = importing.has_work(catalogue, delivery)
        importing.add_work(catalogue, delivery)
        lines = _make_upgraded(target, Catalogue.read(root), source=path.resolve())
    if not has_work:  # its current kata and its route have come along all the same
        lines = [words.HAS_NO_WORK.format(path)]
    lines += moved_work.altered(delivery.altered)
    return lines + moved_work.left_in_the_archive(delivery.left_out)


def _make_upgraded(target: Path, old: Catalogue, source: Path) -> list[str]:
    Store(old.root).refuse_a_newer_format()
    with _drafting(target.resolve()) as draft:
        _copy_clean_workbook(draft)
        upgrade = bring_work(old, draft)
        how_to_renumber = Catalogue.read(draft).how_to_renumber()
        _finish(draft, current_kata(old).name)
    return words.upgraded(source, upgrade) + how_to_renumber


def _copy_clean_workbook(draft: Path) -> None:
    copy_course(draft)
    copy_folder(PACKAGE, draft / PACKAGE.name)  # so that `uv run` works there as in a clone
    untouched.write_checksums(draft)


def _finish(draft: Path, kata_name: str) -> None:
    shipped.write_record(draft, shipped.RECORD_OF_KATA_INIT, shipped.shipped_texts(draft))
    # This comes last, so that however long the copying took, none of it looks like a save.
    Store(draft).choose(kata_name)


@contextlib.contextmanager
def _drafting(target: Path) -> Iterator[Path]:
    """Give a hidden folder to fill, which becomes the target if all goes well."""
    # Someone may be standing in a folder that exists, so that is filled and is not replaced.
    fills_the_target = target.exists()
    if fills_the_target:
        draft = target / UNFINISHED
    else:
        draft = target.with_name(f".{target.name}{UNFINISHED}")
    shutil.rmtree(draft, ignore_errors=True)  # an attempt that was killed leaves one
    draft.mkdir(parents=True)
    try:
        yield draft
        if fills_the_target:
            _move_all_or_nothing(draft, target)
        else:
            with_retries(draft.rename, target)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _move_all_or_nothing(draft: Path, target: Path) -> None:
    names = [path.name for path in draft.iterdir()]
    try:
        for name in names:
            with_retries((draft / name).rename, target / name)
    except BaseException:  # Ctrl+C too
        for name in names:
            if not (draft / name).exists():
                (target / name).rename(draft / name)
        raise
