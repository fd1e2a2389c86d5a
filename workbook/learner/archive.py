"""The ZIP in which work travels: the learner's files by path, beside a `work.json`."""

import io
import json
import re
import zipfile
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from workbook.learner import store
from workbook.run.errors import WorkbookError

FORMAT = 1
MANIFEST = "work.json"
PROGRESS = f".kata/{store.PROGRESS}"
SET_ASIDE = f".kata/{store.SET_ASIDE}"
HISTORY = ".kata/history.jsonl"
BACKUPS = ".kata/backups/"
MOST_ZIPPED_MB = 20
MOST_UNZIPPED_MB = 120

# One part of a path. It cannot be "..", or hold a backslash or a drive, so no path leads out of
# the workbook. It has no character that Windows refuses in a name, or that UTF-8 lacks.
PART = r'(?![.\s])[^/\\:*?"<>|\x00-\x1f\ud800-\udfff]+'
KATA_NAME = r"k\d{1,9}_[\w-]{1,250}"
KATA_FILE = rf"katas/{KATA_NAME}(/{PART})+"
STORED_FILE = rf"\.kata/(progress\.json|set_aside\.json|history\.jsonl|backups(/{PART})+)"
WORK = re.compile(f"{KATA_FILE}|{STORED_FILE}")
# These are not the learner's work, so they are left out and not reported.
IGNORED_NAMES = {MANIFEST, "verdicts.json", "__MACOSX", ".DS_Store", "__pycache__"}
SIGN_OF_A_WORKBOOK = re.compile(r"(^|/)solutions/k\d+_[\w-]+/bugs\.toml$")

HOW_TO_EXPORT = 'run "kata export" in the workbook, and use the ZIP that it makes.'
NOT_OURS = (
    "{} is not a ZIP of work, or it is damaged. Nothing was changed. "
    f"Press Download work in the page where you did the katas, or {HOW_TO_EXPORT}"
)
A_WORKBOOK = (
    "{} holds a whole workbook, and not just your work. Nothing was changed. "
    f"To bring your work, {HOW_TO_EXPORT}"
)
TOO_BIG = (
    "{} is too big: work may take {} MB, or {} MB unzipped. Nothing was changed. "
    f"To bring work from a terminal, {HOW_TO_EXPORT}"
)
TOO_NEW = "{} comes from a newer game-loop-katas. Upgrade this one. Nothing was changed."

Work = dict[str, bytes]  # by path from the workbook's root


@dataclass(frozen=True)
class Archive:
    work: Work
    left_out: list[str]  # the names of its other files, which have no place in a workbook


@dataclass(frozen=True)
class Manifest:
    name: str  # the learner's, or ""
    is_too_new: bool


def manifest_in(data: bytes) -> Manifest | None:
    """Gives None for a work.json that is damaged, or of some other program."""
    stored = store.json_object(data)
    version = stored.get("format")
    if not isinstance(version, int | float):
        return None
    name = stored.get("name")
    return Manifest(name if isinstance(name, str) else "", is_too_new=version > FORMAT)


def read_archive(path: Path) -> Archive:
    """Read the ZIP, the folder that a browser has unpacked it to, or that folder zipped again."""
    try:
        files = _read_folder(path) if path.is_dir() else _read_zip(path)
        if any(SIGN_OF_A_WORKBOOK.search(name) for name in files):
            raise WorkbookError(A_WORKBOOK.format(path.name))
        files = _from_the_manifests_folder(files)
        manifest = manifest_in(files[MANIFEST])
    except WorkbookError:
        raise
    except Exception as error:  # each way to compress has errors of its own
        raise WorkbookError(NOT_OURS.format(path.name)) from error
    if manifest is None:
        raise WorkbookError(NOT_OURS.format(path.name))
    stored = [store.json_object(files.get(name, b"")) for name in (PROGRESS, SET_ASIDE)]
    if manifest.is_too_new or any(store.is_of_a_newer_format(content) for content in stored):
        raise WorkbookError(TOO_NEW.format(path.name))

    work = {}
    left_out = []
    for name, data in files.items():
        if WORK.fullmatch(name) and "/__pycache__/" not in name:
            work[name] = data
        elif IGNORED_NAMES.isdisjoint(name.split("/")):
            left_out.append(name)
    return Archive(work, left_out)


def zipped(work: Work, learners_name: str) -> bytes:
    manifest: dict[str, object] = {"format": FORMAT}
    if learners_name:
        manifest["name"] = learners_name
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(MANIFEST, json.dumps(manifest))
        for name, content in work.items():
            archive.writestr(name, content)
    return data.getvalue()


def is_too_big(data: bytes) -> bool:
    """Whether `read_archive` would refuse this ZIP for its size."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return _is_too_big(archive, len(data))


def _is_too_big(archive: zipfile.ZipFile, size: int) -> bool:
    unzipped_size = sum(entry.file_size for entry in archive.infolist())
    return size > MOST_ZIPPED_MB * 10**6 or unzipped_size > MOST_UNZIPPED_MB * 10**6


def _read_folder(folder: Path) -> dict[str, bytes]:
    files = {}
    for path in folder.rglob("*"):
        if path.is_file():
            files[with_slashes(str(path.relative_to(folder)))] = path.read_bytes()
    return files


def _read_zip(path: Path) -> dict[str, bytes]:
    files = {}
    with zipfile.ZipFile(path) as archive:
        if _is_too_big(archive, path.stat().st_size):
            raise WorkbookError(TOO_BIG.format(path.name, MOST_ZIPPED_MB, MOST_UNZIPPED_MB))
        for entry in archive.infolist():
            name = with_slashes(entry.filename)
            if not name.endswith("/"):
                files[name] = archive.read(entry)
    return files


def with_slashes(name: str) -> str:
    """Some programs on Windows write the paths in a ZIP with backslashes."""
    return name.replace("\\", "/")


def _from_the_manifests_folder(files: dict[str, bytes]) -> dict[str, bytes]:
    """The files, named from the topmost folder that has a work.json."""
    manifests = [name for name in files if PurePosixPath(name).name == MANIFEST]
    top_folder = min(manifests, key=len).removesuffix(MANIFEST)
    return {name.removeprefix(top_folder): data for name, data in files.items()}
