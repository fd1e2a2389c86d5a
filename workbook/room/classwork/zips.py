"""Opens a ZIP as a folder. Only what is asked for is unpacked, and only within the limits."""

import contextlib
import os
import shutil
import tempfile
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO

from workbook.learner.archive import with_slashes
from workbook.room.classwork import limits
from workbook.room.classwork.entries import GLANCE_BYTES, Entry, Place
from workbook.room.classwork.limits import Refused
from workbook.text import classes as words

SIGNATURE = b"PK"
HAS_A_PASSWORD = 0x1
NAMES_ARE_UTF_8 = 0x800
# zipfile unpacks the other kinds with no limit on memory.
USUAL_COMPRESSIONS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
MOST_BYTES_IN_MEMORY = 10_000_000  # a bigger ZIP inside another is unpacked to a temporary file

Listing = list[tuple[str, zipfile.ZipInfo]]  # each with its path from some folder of the ZIP


class Allowance:
    """How much more may be unpacked."""

    def __init__(self, zipped_size: int, free_mb: int) -> None:
        self._free_mb = free_mb
        self._left = free_mb * 10**6 + limits.MOST_TIMES_ITS_SIZE * zipped_size
        self._zips_left = limits.FREE_ZIPS + zipped_size // limits.BYTES_FOR_ONE_MORE_ZIP

    def spend_a_zip(self) -> None:
        if self._zips_left == 0:
            raise Refused(words.TOO_MANY_ZIPS)
        self._zips_left -= 1

    def spend(self, size: int) -> None:
        if size > self._left:
            sentence = words.UNPACKS_TO_TOO_MUCH.format(self._free_mb, limits.MOST_TIMES_ITS_SIZE)
            raise Refused(sentence)
        self._left -= size


@dataclass(frozen=True)
class OpenZip:
    archive: zipfile.ZipFile
    allowance: Allowance


class ZippedFolder(Entry):
    def __init__(self, source: OpenZip, place: Place, listing: Listing) -> None:
        self.place = place
        self.kind = "folder"
        self.size = 0
        self.modified = ()
        self._source = source
        self._listing = listing

    def children(self) -> dict[str, Entry]:
        children: dict[str, Entry] = {}
        folders: defaultdict[str, Listing] = defaultdict(list)
        for path, info in self._listing:
            name, slash, rest = path.lstrip("/").removeprefix("./").partition("/")
            if slash:
                folders[name].append((rest, info))
            elif name:
                children[name] = ZippedFile(self._source, self.place.below(name), info)
        for name, listing in folders.items():
            children[name] = ZippedFolder(self._source, self.place.below(name), listing)
        return dict(sorted(children.items()))

    def open(self) -> IO[bytes]:
        raise IsADirectoryError(self.place.shown)

    def first_bytes(self) -> bytes:
        raise IsADirectoryError(self.place.shown)


class ZippedFile(Entry):
    def __init__(self, source: OpenZip, place: Place, info: zipfile.ZipInfo) -> None:
        self.place = place
        self.kind = "file"
        self.size = info.file_size  # zipfile gives no more than this, even if it is a lie
        self.zipped_size = info.compress_size
        self.modified = info.date_time
        self.source = source
        self._info = info

    def children(self) -> dict[str, Entry]:
        return {}

    def open(self) -> IO[bytes]:
        self.source.allowance.spend(self.size)
        return self.source.archive.open(self._info)

    def first_bytes(self) -> bytes:
        self.source.allowance.spend(limits.BYTES_FOR_A_GLANCE)
        with self.source.archive.open(self._info) as file:
            return file.read(GLANCE_BYTES)


@contextlib.contextmanager
def as_a_folder(entry: Entry) -> Iterator[Entry]:
    allowance = _allowance_for(entry)
    allowance.spend_a_zip()
    with _seekable(entry) as file, zipfile.ZipFile(_NoHugeReads(file)) as archive:
        infos = archive.infolist()
        allowance.spend(limits.BYTES_FOR_A_LISTED_FILE * len(infos))
        if sum(info.compress_size for info in infos) > entry.size:
            raise zipfile.BadZipFile("its files overlap, as in a ZIP bomb")
        if not all(_is_plainly_packed(info) for info in infos):
            raise Refused(words.ODDLY_PACKED)
        listing = [(_path_of(info), info) for info in infos]
        yield ZippedFolder(OpenZip(archive, allowance), entry.place.as_a_zip(), listing)


def _allowance_for(entry: Entry) -> Allowance:
    """Each ZIP in a platform's ZIP has its own, so that one student cannot use up another's."""
    if not isinstance(entry, ZippedFile):
        return Allowance(entry.size, limits.FREE_MB)
    if len(entry.place.zips) == 1:
        return Allowance(entry.zipped_size, limits.FREE_MB_IN_A_ZIP)
    return entry.source.allowance


@contextlib.contextmanager
def _seekable(entry: Entry) -> Iterator[IO[bytes]]:
    """To seek backwards in a zipped file, zipfile would unpack it from its start each time."""
    with entry.open() as file:
        if not isinstance(entry, ZippedFile):
            yield file
            return
        with tempfile.SpooledTemporaryFile(MOST_BYTES_IN_MEMORY) as copy:
            shutil.copyfileobj(file, copy)
            yield copy


class _NoHugeReads:
    """zipfile reads a ZIP's list of files in one piece, and then takes ten times that in memory."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def read(self, size: int = -1) -> bytes:
        if size > limits.MOST_LISTING_MB * 10**6:
            raise Refused(words.TOO_MANY_FILES.format(limits.MOST_LISTING_MB))
        return self._file.read(size)

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        return self._file.seek(offset, whence)

    def tell(self) -> int:
        return self._file.tell()

    def seekable(self) -> bool:
        return True


def _is_plainly_packed(info: zipfile.ZipInfo) -> bool:
    return info.compress_type in USUAL_COMPRESSIONS and not info.flag_bits & HAS_A_PASSWORD


def _path_of(info: zipfile.ZipInfo) -> str:
    """A Mac writes names in UTF-8 and does not say so, and then zipfile takes them for cp437."""
    path = info.filename
    if not info.flag_bits & NAMES_ARE_UTF_8:
        with contextlib.suppress(UnicodeError):
            path = path.encode("cp437").decode()
    return with_slashes(path)
