"""Tells a site that we built from any other folder, and puts a new version in its place."""

import contextlib
import json
import shutil
from pathlib import Path

from workbook.learner.store import write_atomically
from workbook.run.errors import WorkbookError
from workbook.text import site as words

CONTENTS = "course.json"  # the page has it inside, and this copy marks the folder as ours
PAGE = "index.html"
OF_ONE_VERSION = ("python/**/*", "main.js", "worker.js")  # the last two, of earlier releases


def refuse_a_wrong_target(target: Path) -> None:
    is_empty = not target.exists() or (target.is_dir() and not any(target.iterdir()))
    if not is_empty and not _is_a_site(target):
        raise WorkbookError(words.NOT_EMPTY.format(target))


def publish(built: Path, target: Path) -> None:
    """The target may be being served. The page names its version's files, so it goes in last."""
    names = [path.relative_to(built) for path in built.rglob("*") if path.is_file()]
    for name in sorted(names, key=lambda name: name == Path(PAGE)):
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        write_atomically(target / name, (built / name).read_bytes())
    for pattern in OF_ONE_VERSION:
        for path in sorted(target.glob(pattern), reverse=True):  # a folder after its files
            if not (built / path.relative_to(target)).exists():
                _remove(path)


def _remove(path: Path) -> None:
    """Windows refuses while the file is being served, and then the next build removes it."""
    with contextlib.suppress(OSError):
        if path.is_dir():
            path.rmdir()
        else:
            path.unlink()


def remove_sites_from(copy: Path) -> None:
    """A site may have been built inside the workbook, and must not go into the next one."""
    for contents in list(copy.rglob(CONTENTS)):
        if _is_a_site(contents.parent):
            shutil.rmtree(contents.parent)


def _is_a_site(folder: Path) -> bool:
    """Someone else's site may have a file of the same name, so its keys decide."""
    try:
        contents = json.loads((folder / CONTENTS).read_bytes())
    except (OSError, ValueError):
        return False
    return isinstance(contents, dict) and {"format", "katas", "shipped"} <= contents.keys()
