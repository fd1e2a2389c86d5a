"""Takes from a workbook, or from a ZIP of work, the little that a class's table needs."""

import gzip
import io
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from workbook.course.own_files import is_hidden, is_skipped
from workbook.learner import archive
from workbook.learner.history import BIGGEST_FILE_BYTES, Files
from workbook.learner.untouched import CHECKSUMS
from workbook.room.classwork import limits
from workbook.room.classwork.entries import Date, Entry, Place
from workbook.room.classwork.limits import Refused
from workbook.text import classes as words

OWN_NAMES = (archive.MANIFEST, "katas", ".kata")  # all that a ZIP of work has at its top
KATA_NAME = re.compile(archive.KATA_NAME)
CHUNK_BYTES = 65_536

Children = Mapping[str, Entry]
Say = Callable[[Place, str], None]


@dataclass(frozen=True)
class HandIn:
    place: Place
    name: str  # as the learner typed it, or ""
    modified: Date
    history: bytes  # gzipped, since a long one is mostly the same files over again
    files: dict[str, Files]  # the Python files in each kata's folder
    checksums: list[str]  # of the files that `kata init` wrote


def is_a_workbook(children: Children) -> bool:
    return "solutions" in children or "pytest.ini" in children


def hand_in_at(place: Place, children: Children, say: Say) -> HandIn | None:
    """Gives None for any other folder."""
    manifest_file = _plain_file(children, archive.MANIFEST, say)
    manifest = archive.manifest_in(_start_of(manifest_file))
    history = _plain_file(children, archive.HISTORY, say)
    katas = _kata_folders(children)
    if not manifest and not history and not katas:
        return None
    if manifest and manifest.is_too_new:
        raise Refused(words.TOO_NEW)
    if manifest_file and not manifest:
        say(manifest_file.place, words.DAMAGED_MANIFEST)
    dated = manifest_file or history
    return HandIn(
        place,
        name=manifest.name if manifest else "",
        modified=dated.modified if dated else (),
        history=_gzipped(history) if history else b"",
        files=_code_in(katas),
        checksums=_start_of(_plain_file(children, CHECKSUMS, say)).decode("latin-1").split(),
    )


def _plain_file(children: Children, path: str, say: Say) -> Entry | None:
    name, _, rest = path.partition("/")
    entry = children.get(name)
    if entry and entry.kind == "other":
        say(entry.place, words.NOT_PLAIN)
    if entry and rest:
        return _plain_file(entry.children(), rest, say)
    return entry if entry and entry.kind == "file" else None


def _start_of(file: Entry | None) -> bytes:
    if file is None:
        return b""
    with file.open() as opened:
        return opened.read(BIGGEST_FILE_BYTES)


def _kata_folders(children: Children) -> list[Entry]:
    if "katas" not in children:
        return []
    entries = children["katas"].children()
    return [entry for name, entry in entries.items() if KATA_NAME.fullmatch(name)]


def _gzipped(history: Entry) -> bytes:
    sizes = f"a history of {archive.MOST_UNZIPPED_MB} MB, or {archive.MOST_ZIPPED_MB} MB zipped"
    if history.size > archive.MOST_UNZIPPED_MB * 10**6:
        raise Refused(words.TOO_BIG.format(sizes))
    packed = io.BytesIO()
    lines = 0
    with history.open() as file, gzip.open(packed, "wb", compresslevel=4) as packer:
        while chunk := file.read(CHUNK_BYTES):
            packer.write(chunk)
            lines += chunk.count(b"\n")
            if lines > limits.MOST_LINES:
                raise Refused(words.TOO_BIG.format(f"{limits.MOST_LINES:,} runs"))
            if packed.tell() > archive.MOST_ZIPPED_MB * 10**6:
                raise Refused(words.TOO_BIG.format(sizes))
    return packed.getvalue()


def _code_in(katas: list[Entry]) -> dict[str, Files]:
    code: dict[str, Files] = {}
    size = 0
    for kata in katas:
        code[kata.place.name] = {}
        for file in _python_files(kata.children()):
            size += max(file.size, limits.BYTES_FOR_A_LISTED_FILE)
            if size > limits.MOST_CODE_MB * 10**6:
                raise Refused(words.TOO_BIG.format(f"{limits.MOST_CODE_MB} MB of Python"))
            name = "/".join(file.place.parts[len(kata.place.parts) :])
            code[kata.place.name][name] = _start_of(file).decode(errors="surrogateescape")
    return code


def _python_files(children: Children) -> Iterator[Entry]:
    """Those that a run would have kept."""
    for name, entry in children.items():
        if entry.kind == "file":
            if name.endswith(".py") and not is_hidden(name) and entry.size <= BIGGEST_FILE_BYTES:
                yield entry
        elif entry.place.depth < 2 * limits.MOST_DEPTH:
            inside = entry.children()
            if not is_skipped(name, inside.__contains__):
                yield from _python_files(inside)
