"""The ZIP in which work leaves the site: the learner's files by path, beside a `work.json`."""

import contextlib
import json
import re
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

from workbook.course.catalogue import Catalogue
from workbook.course.clean_copy import copy_course
from workbook.learner.history import History
from workbook.learner.store import Store, write_atomically
from workbook.run.errors import WorkbookError
from workbook.run.source import decode

FORMAT = 1
LABEL = "work.json"
MOST_ZIPPED_MB, MOST_UNZIPPED_MB = 20, 120
# No part of a path can be .., or hold a backslash or a drive, so none leads out of the workbook.
WORK = re.compile(
    r"katas/k\d+_[\w-]+(/\w[\w.-]*)+|\.kata/(progress\.json|history\.jsonl|backups(/\w[\w.-]*)+)"
)
NOT_OURS = "{} is not a ZIP of work from the katas' site, or it is damaged. Nothing was changed."
TOO_BIG = "{} is too big: work may take {} MB, or {} MB unzipped. Nothing was changed."
TOO_NEW = "{} comes from a newer game-loop-katas. Upgrade this one. Nothing was changed."

Work = dict[str, bytes]


def read_work(path: Path) -> Work:
    """Also from the folder that a browser has unpacked it to, or from that folder zipped again."""
    try:
        if path.is_dir():
            found = (it for it in path.rglob("*") if it.is_file())
            files = {it.relative_to(path).as_posix(): it.read_bytes() for it in found}
        else:
            files = _unzipped(path)
        top = min((it for it in files if Path(it).name == LABEL), key=len).removesuffix(LABEL)
        newer = json.loads(files[top + LABEL])["format"] > FORMAT
    except WorkbookError:
        raise
    except Exception as error:  # each way to compress has errors of its own
        raise WorkbookError(NOT_OURS.format(path.name)) from error
    if newer:
        raise WorkbookError(TOO_NEW.format(path.name))
    named = {name.removeprefix(top): data for name, data in files.items()}
    return {name: data for name, data in named.items() if WORK.fullmatch(name)}


def _unzipped(path: Path) -> Work:
    too_big = WorkbookError(TOO_BIG.format(path.name, MOST_ZIPPED_MB, MOST_UNZIPPED_MB))
    if path.stat().st_size > MOST_ZIPPED_MB * 10**6:
        raise too_big
    with zipfile.ZipFile(path) as archive:
        if sum(it.file_size for it in archive.infolist()) > MOST_UNZIPPED_MB * 10**6:
            raise too_big
        return {it.filename: archive.read(it) for it in archive.infolist() if not it.is_dir()}


def add_work(catalogue: Catalogue, work: Work) -> dict[Path, Path | None]:
    """Each kata file that it held, with the backup of what was there. The histories are joined."""
    store, history = Store(catalogue.root), History(catalogue.root).path
    clean = {it.path: it.text for kata in catalogue.katas for it in catalogue.starters(kata)}
    changes = {}
    for name, data in work.items():
        path = catalogue.root / name
        if path == history:
            ours = path.read_bytes().splitlines() if path.exists() else []
            path.parent.mkdir(exist_ok=True)
            write_atomically(path, b"\n".join(dict.fromkeys([*data.splitlines(), *ours])) + b"\n")
        elif name.startswith(".kata/"):
            store.replace_file(path, data)
        else:
            data = decode(data).encode() if path.suffix == ".py" else data
            changes[path] = store.replace_file(path, data, clean=clean.get(path))
    return changes


@contextlib.contextmanager
def as_a_workbook(path: Path) -> Iterator[Path]:
    """For as long as it is needed, the root of a clean workbook with that work in it."""
    work = read_work(path)
    with tempfile.TemporaryDirectory() as folder:
        copy_course(root := Path(folder).resolve())
        add_work(Catalogue.read(root), work)
        store = Store(root)
        store.choose(store.progress.current)  # or the file that was unzipped last would decide
        yield root
