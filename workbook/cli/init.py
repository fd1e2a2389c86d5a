"""`kata init`: a new workbook, with or without the work from an old one."""

import shutil
import sys
from pathlib import Path

from workbook.course.catalogue import Catalogue
from workbook.course.clean_copy import PACKAGE, copy_course, copy_folder
from workbook.learner import restoring
from workbook.learner.current import current_kata
from workbook.learner.store import Store
from workbook.run.errors import WorkbookError
from workbook.run.source import Source
from workbook.text.shell import SCRIPTS, command, on_path, quoted, relative, started_by_uv


def make_workbook(target: Path, old_root: Path | None) -> list[str]:
    """Make it, and return what to tell the learner."""
    if target.exists() and (not target.is_dir() or any(target.iterdir())):
        raise WorkbookError(
            f"{target} is not an empty folder. Give a new name, or an empty folder."
        )
    old = _old_workbook(old_root, target) if old_root else None
    copy_course(target)
    copy_folder(PACKAGE, target / PACKAGE.name)  # so that `uv run` works there as in a clone
    lines = [f"Made a workbook in {target}"]
    new = Catalogue.read(target.resolve())
    if old:
        lines += _bring_work(old, new)
    paths = new.supplied_paths(new.katas, with_doubles=True)
    texts = {path.relative_to(new.root).as_posix(): Source.read(path).text or "" for path in paths}
    Store(new.root).keep_shipped(texts)
    return [*lines, "", "Next:", *(f"  {line}" for line in _next_commands(target))]


def _old_workbook(root: Path, target: Path) -> Catalogue:
    old = Catalogue.read(root.resolve())
    if not old.katas:
        raise WorkbookError(f"{root} is not a workbook: it has no katas folder with katas in it.")
    if target.resolve().is_relative_to(old.root):
        raise WorkbookError(f"{target} is inside {root}, which must stay as it is. Go beside it.")
    Store(old.root).refuse_a_newer_format()
    return old


def _bring_work(old: Catalogue, new: Catalogue) -> list[str]:
    names = {kata.name for kata in new.katas}
    gone = [kata for kata in old.katas if kata.name not in names]
    edited = {path for kata in old.katas for path in old.edited(kata)}
    copied = 0
    for path in filter(Path.is_file, (old.root / "katas").rglob("*")):
        copy = new.root / path.relative_to(old.root)
        own = path in edited or not (copy.exists() or "__pycache__" in path.parts)
        if own and old.holding(path) not in gone:
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)
            copied += 1
    altered = restoring.needing_restoring(restoring.supplied(old, old.katas, with_doubles=True))
    lines = [f"This version has no {kata.name}, so that stays behind." for kata in gone]
    lines += [
        f"Your changes to the supplied {relative(file.path)} stay behind." for file in altered
    ]
    old_store, new_store = Store(old.root), Store(new.root)
    if old_store.folder.is_dir():
        shutil.copytree(old_store.folder, new_store.folder)
    new_store.choose(current_kata(old).name)
    return [
        f"Copied your progress, backups and {copied} of your files from {relative(old.root)}",
        "That folder is as it was. Notebooks that you changed are still there.",
        *lines,
    ]


def _next_commands(target: Path) -> list[str]:
    go_there = quoted("cd", relative(target.resolve()))
    if started_by_uv() or all(map(on_path, ("kata", "pytest", "ptw"))):
        return [go_there, command("kata")]
    # ptw looks for pytest on PATH, and `uv tool install` puts neither there.
    activate = str(SCRIPTS / "activate")
    if not Path(activate).exists():
        return [go_there, command("kata")]
    return [
        quoted(activate) if sys.platform == "win32" else quoted(".", activate),
        go_there,
        "kata",
    ]
