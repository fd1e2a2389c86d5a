"""Finds the files that a command has written or removed, so that the page can do the same."""

from pathlib import Path

from workbook.course.own_files import files_in
from workbook.learner import archive

VERDICTS = ".kata/verdicts.json"  # stored too, or each visit would begin by running every kata
Stamp = tuple[int, int, int]  # a file's inode, size and date


class WatchedFiles:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._folders: list[Path] = []
        self._stamps: dict[Path, Stamp] = {}

    def watch(self, folder: Path) -> None:
        self._folders.append(folder)
        for path in files_in(folder):
            self._stamps[path] = _stamp(path)

    def changed(self) -> list[str]:
        """The learner's files that are new or different."""
        paths = []
        for folder in self._folders:
            for path in files_in(folder):
                if _stamp(path) != self._stamps.get(path):
                    paths.append(path)
        return self._names_of_work(paths)

    def removed(self) -> list[str]:
        return self._names_of_work([path for path in self._stamps if not path.exists()])

    def _names_of_work(self, paths: list[Path]) -> list[str]:
        names = [path.relative_to(self._root).as_posix() for path in paths]
        return [name for name in names if name == VERDICTS or archive.WORK.fullmatch(name)]


def _stamp(path: Path) -> Stamp:
    status = path.stat()
    return status.st_ino, status.st_size, status.st_mtime_ns
