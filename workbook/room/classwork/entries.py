"""Files and folders, as one tree whether they are on the disk or in a ZIP."""

import os
import stat
import time
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, Literal

GLANCE_BYTES = 1000

Kind = Literal["file", "folder", "other"]
Date = tuple[int, ...]  # from the year to the second, as in a ZIP


@dataclass(frozen=True)
class Place:
    shown: str  # beginning with the PATH as it was typed
    parts: tuple[str, ...]  # from the root of the disk, and on through any ZIPs
    depth: int = 0  # below the PATH
    zips: tuple[int, ...] = ()  # which of the parts are ZIPs

    @property
    def name(self) -> str:
        return self.parts[-1]

    def below(self, name: str) -> "Place":
        shown = f"{self.shown.removesuffix(os.sep)}{os.sep}{name}"
        return Place(shown, (*self.parts, name), self.depth + 1, self.zips)

    def as_a_zip(self) -> "Place":
        return replace(self, zips=(*self.zips, len(self.parts) - 1))


class Entry(ABC):
    place: Place
    kind: Kind
    size: int
    modified: Date

    @abstractmethod
    def children(self) -> dict[str, "Entry"]:
        """What a folder holds, in order of name. Anything else holds nothing."""

    @abstractmethod
    def open(self) -> IO[bytes]:
        """Only for a file."""

    @abstractmethod
    def first_bytes(self) -> bytes:
        """Enough of a file to tell what it is."""


class OnDisk(Entry):
    def __init__(self, path: Path, place: Place) -> None:
        """A link is followed only if it is a PATH, since a learner's could lead anywhere."""
        self.path = path
        self.place = place
        status = path.stat() if place.depth == 0 else path.lstat()
        self.size = status.st_size
        self.modified = time.localtime(max(0, status.st_mtime))[:6]
        self.kind = "other"
        if stat.S_ISREG(status.st_mode):
            self.kind = "file"
        elif stat.S_ISDIR(status.st_mode):
            self.kind = "folder"

    def children(self) -> dict[str, Entry]:
        if self.kind != "folder":
            return {}
        paths = sorted(self.path.iterdir())
        return {path.name: OnDisk(path, self.place.below(path.name)) for path in paths}

    def open(self) -> IO[bytes]:
        return self.path.open("rb")

    def first_bytes(self) -> bytes:
        with self.open() as file:
            return file.read(GLANCE_BYTES)


def place_of(path: Path) -> Place:
    """A link keeps its own name, and "." gets that of its folder."""
    return Place(str(path), Path(os.path.normpath(path.absolute())).parts)
