"""Picks the learner's own work out of a workbook, and zips it as the page does."""

from dataclasses import dataclass, field, replace
from fnmatch import fnmatch
from pathlib import Path

from workbook.course.catalogue import Catalogue
from workbook.course.kata import Kata
from workbook.course.own_files import files_in
from workbook.learner import archive, restoring
from workbook.learner.current import current_kata
from workbook.learner.store import Store
from workbook.run.errors import WorkbookError
from workbook.run.source import Source, with_retries

# Editors and desktops leave these in a folder. `files_in` passes over caches and environments.
LITTER = ("*~", "*.pyc", "Thumbs.db", "desktop.ini")
TOO_BIG = (
    "Your work is too big for the page and for kata init, which take {} MB, or {} MB unzipped. "
    "So no ZIP was written.\n"
    "The biggest file is {}, of {:.1f} MB. Move it out of the workbook, and export again."
)


@dataclass(frozen=True)
class Export:
    """What goes into the ZIP and what does not. Each path is from the workbook's root."""

    edited: list[Path] = field(default_factory=list)  # the files that a kata gives to be changed
    added: list[Path] = field(default_factory=list)
    stored: list[Path] = field(default_factory=list)  # in .kata, apart from the progress
    altered: list[Path] = field(default_factory=list)  # supplied files, which stay behind
    left_out: list[Path] = field(default_factory=list)


def pick_work(catalogue: Catalogue) -> Export:
    root = catalogue.root
    export = Export(left_out=_beside_the_katas(catalogue))
    for kata in catalogue.katas:
        export.edited.extend(path.relative_to(root) for path in catalogue.edited(kata))
        for path in _added_to(kata):
            kind = export.added if _can_travel(root, path) else export.left_out
            kind.append(path.relative_to(root))

    for path in [root / archive.HISTORY, root / archive.SET_ASIDE, *Store(root).backups()]:
        if _can_travel(root, path):
            export.stored.append(path.relative_to(root))

    for shipped in restoring.supplied_as_shipped(catalogue, catalogue.katas, with_doubles=True):
        present = Source.read(shipped.path)
        if shipped.text and present.text and not present.reads_like(shipped):
            export.altered.append(shipped.path.relative_to(root))
    return export


def zip_work(catalogue: Catalogue, export: Export, learners_name: str) -> bytes:
    """The ZIP, unless it is too big to be taken back."""
    root = catalogue.root
    store = Store(root)
    store.refuse_a_newer_format()
    paths = [*export.edited, *export.added, *export.stored]
    sizes = {path: (root / path).stat().st_size for path in paths}
    if sum(sizes.values()) > archive.MOST_UNZIPPED_MB * 10**6:  # before it is all in memory
        raise _too_big(sizes)

    work = {path.as_posix(): with_retries((root / path).read_bytes) for path in paths}
    # A save moves the learner too, and a ZIP does not keep the dates that tell so.
    progress = replace(store.progress, current=current_kata(catalogue).name)
    work[archive.PROGRESS] = progress.as_stored()
    data = archive.zipped(work, learners_name)
    if archive.is_too_big(data):
        raise _too_big(sizes)
    return data


def _too_big(sizes: dict[Path, int]) -> WorkbookError:
    biggest = max(sizes, key=lambda path: sizes[path])
    limits = (archive.MOST_ZIPPED_MB, archive.MOST_UNZIPPED_MB)
    return WorkbookError(TOO_BIG.format(*limits, biggest.as_posix(), sizes[biggest] / 10**6))


def _added_to(kata: Kata) -> list[Path]:
    """The files that the learner has added. A built site or report is given as just its folder."""
    given = [kata.folder / name for name in (*Kata.TEXTS, *kata.editable_names)]
    given += kata.supplied_paths
    files = list(files_in(kata.folder))
    built = {path.parent for path in files if path.name == "index.html"} - {kata.folder}

    added = []
    for path in files:
        if path in given or any(fnmatch(path.name, pattern) for pattern in LITTER):
            continue
        if built.isdisjoint(path.parents):
            added.append(path)
    return added + sorted(folder for folder in built if built.isdisjoint(folder.parents))


def _can_travel(root: Path, path: Path) -> bool:
    """A link may lead to anything on the disk, and a ZIP is most likely an earlier export."""
    if not path.is_file() or path.is_symlink() or path.suffix.lower() == ".zip":
        return False
    return bool(archive.WORK.fullmatch(path.relative_to(root).as_posix()))


def _beside_the_katas(catalogue: Catalogue) -> list[Path]:
    """The modules and the folders that the learner has put directly into `katas`."""
    folder = catalogue.root / "katas"
    ours = [kata.folder for kata in catalogue.katas]
    ours += [catalogue.doubles, folder / "__init__.py", folder / "__pycache__"]
    paths = []
    for path in sorted(folder.iterdir()):
        is_code_or_a_folder = path.suffix == ".py" or path.is_dir()
        if is_code_or_a_folder and path not in ours and not path.name.startswith("."):
            paths.append(path.relative_to(catalogue.root))
    return paths
