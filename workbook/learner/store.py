"""The files in `.kata/`: progress, cached verdicts and backups. The manual has their formats."""

import contextlib
import json
import os
import re
import time
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from workbook.course.own_files import files_in
from workbook.run.errors import WorkbookError
from workbook.run.source import Source, decode, with_retries

FORMAT = 1
PROGRESS = "progress.json"
VERDICTS = "verdicts.json"
DETOUR = "errand.json"
SHOWN_BY_PTW = "shown.json"
FUTURE_DATES = "future_dates.json"
SET_ASIDE = "set_aside.json"
TOO_NEW = "{} was written by a newer game-loop-katas. Upgrade this one, or move that file away."


@dataclass(frozen=True)
class Progress:
    current: str = ""
    chosen_at: float = 0.0  # when `current` was chosen, in seconds since the epoch
    test_first: bool = False
    hints_seen: dict[str, int] = field(default_factory=dict)

    def as_stored(self) -> bytes:
        return _as_stored(asdict(self))


@dataclass(frozen=True)
class Detour:
    """Our advice in `kata` sent the learner to fix `file`, which belongs to another kata."""

    kata: str
    file: str  # from the workbook's root
    sent_at: float


@dataclass(frozen=True)
class SetAside:
    """A step back has moved the learner's code to `backup`, and left this text in its place."""

    backup: Path
    put_back: str


class Store:
    def __init__(self, root: Path) -> None:
        self._root = root
        self.folder = root / ".kata"

    # Progress

    @property
    def progress(self) -> Progress:
        """What can be read of the progress file. Whether a kata is solved never depends on it."""
        return progress_from(self._read(PROGRESS))

    @property
    def damaged(self) -> bool:
        """Whether the progress file holds anything that rewriting it would lose."""
        if not (self.folder / PROGRESS).exists():
            return False
        stored = self._read(PROGRESS)
        return stored != {"format": FORMAT, **asdict(progress_from(stored))}

    def refuse_a_newer_format(self) -> None:
        if is_of_a_newer_format(self._read(PROGRESS)):
            raise WorkbookError(TOO_NEW.format(self.folder / PROGRESS))

    def update(self, **changes: Any) -> None:
        """Change these fields of the progress."""
        self.refuse_a_newer_format()
        if self.damaged:
            self.back_up(self.folder / PROGRESS)
        self._write(PROGRESS, asdict(replace(self.progress, **changes)))

    # Where the learner is

    def choose(self, kata_name: str) -> None:
        """Make this the current kata, until a file of another one is saved."""
        now = time.time()
        self.update(current=kata_name, chosen_at=now)
        self._note_future_dates(now)

    def was_dated_in_the_future(self, path: Path) -> bool:
        """Whether the file already had its present date when the current kata was chosen."""
        return self._read(FUTURE_DATES).get(self._name_of(path)) == modified(path)

    def _note_future_dates(self, now: float) -> None:
        """A wrong clock, or a ZIP from another time zone, can date a file in the future.

        Without this note, such a file would look as if it had been saved after the choice.
        """
        dates = {}
        for kata_folder in self._root.glob("katas/k*"):
            for path in files_in(kata_folder):
                if modified(path) > now:
                    dates[self._name_of(path)] = modified(path)
        if dates:
            self._write(FUTURE_DATES, dates)

    @property
    def detour(self) -> Detour | None:
        match self._read(DETOUR):
            case {"kata": str(kata), "file": str(file), "sent_at": float(sent_at)}:
                return Detour(kata, file, sent_at)
        return None

    def note_detour(self, kata_name: str, path: Path) -> None:
        detour = Detour(kata_name, self._name_of(path), time.time())
        self._write_if_possible(DETOUR, asdict(detour))

    def show_under_ptw(self, kata_name: str) -> str:
        """Note that ptw now shows this kata, and return the name of the kata before it.

        That is the kata that ptw showed last, unless the learner has chosen another one since.
        """
        progress = self.progress
        before = self._read(SHOWN_BY_PTW)
        now = {"kata": kata_name, "chosen_at": progress.chosen_at}
        if before != {"format": FORMAT, **now}:
            self._write_if_possible(SHOWN_BY_PTW, now)
        has_chosen_since = before.get("chosen_at") != progress.chosen_at
        if has_chosen_since and progress.current not in ("", kata_name):
            return progress.current
        return str(before.get("kata", ""))

    # Cached verdicts

    @property
    def verdicts(self) -> dict[str, Any]:
        """Each kata's last verdict, as [fingerprint, verdict]."""
        stored = self._read(VERDICTS)
        if stored.pop("format", None) != FORMAT:
            return {}
        return stored

    def remember(self, verdicts: dict[str, list[str]]) -> None:
        self._write_if_possible(VERDICTS, self.verdicts | verdicts)

    # Backups

    def replace_file(self, path: Path, data: bytes, *, clean: str | None = None) -> Path | None:
        """Write the file, and return the backup of what was there.

        A file that holds the new data already, or just the `clean` text, gets no backup.
        """
        backup = None
        if (
            path.exists()
            and with_retries(path.read_bytes) != data
            and Source.read(path).text != clean
        ):
            backup = self.back_up(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, data)
        return backup

    def back_up(self, path: Path) -> Path:
        """Copy the file, byte for byte, to a name that no backup has had."""
        data = with_retries(path.read_bytes)
        backup = self._new_backup_of(path)
        try:
            with backup.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            backup.unlink()  # or half a backup could be mistaken for a whole one
            raise OSError(error.errno, error.strerror, str(backup)) from error
        return backup

    def _new_backup_of(self, path: Path) -> Path:
        """Create an empty file such as `backups/k05_name/game_loop.1.py`."""
        top_folder, *inner_folders = path.parent.relative_to(self._root).parts
        if inner_folders:
            folder = self.folder.joinpath("backups", *inner_folders)
        else:
            folder = self.folder / "backups" / top_folder.lstrip(".")
        return _new_numbered_file(folder / path.name)

    def backups(self) -> list[Path]:
        return sorted(path for path in (self.folder / "backups").rglob("*") if path.is_file())

    def add_backup(self, path: Path, data: bytes) -> Path:
        """Keep a backup from elsewhere, under another number if its own is taken."""
        if path.exists():
            original = _without_its_number(path)
            for backup in [path, *sorted(path.parent.iterdir())]:
                is_of_that_file = backup.is_file() and _without_its_number(backup) == original
                if is_of_that_file and backup.read_bytes() == data:
                    return backup
            path = _new_numbered_file(original)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, data)
        return path

    def set_aside(self, kata_name: str) -> SetAside | None:
        match self._read(SET_ASIDE).get(kata_name):
            case {"backup": str(name), "put_back": str(put_back)}:
                backup = self.folder / "backups" / kata_name / Path(name).name
                if backup.is_file():
                    return SetAside(backup, put_back)
        return None

    def note_set_aside(self, kata_name: str, aside: SetAside | None) -> None:
        stored = self._read(SET_ASIDE)
        stored.pop(kata_name, None)
        if aside:
            stored[kata_name] = {"backup": aside.backup.name, "put_back": aside.put_back}
        self._write(SET_ASIDE, stored)

    # The JSON files

    def _read(self, name: str) -> dict[str, Any]:
        """A file that is missing or damaged counts as empty."""
        return _object_in(Source.read(self.folder / name).text or "")

    def _write(self, name: str, content: dict[str, Any]) -> None:
        self.folder.mkdir(exist_ok=True)
        write_atomically(self.folder / name, _as_stored(content))

    def _write_if_possible(self, name: str, content: dict[str, Any]) -> None:
        """A read-only workbook, or one on a full disk, still gets its verdicts."""
        with contextlib.suppress(OSError):
            self._write(name, content)

    def _name_of(self, path: Path) -> str:
        return path.relative_to(self._root).as_posix()


def write_atomically(path: Path, data: bytes) -> None:
    """Write all of the file, or leave it as it was."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        draft.write_bytes(data)
        with_retries(draft.replace, path)
    except OSError as error:  # its message would name the draft
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        draft.unlink(missing_ok=True)


def modified(path: Path) -> float:
    """When the file was last written, in seconds since the epoch, or 0 if it is not there."""
    try:
        return path.stat().st_mtime
    except OSError:  # an editor may be replacing it right now
        return 0.0


def json_object(data: bytes) -> dict[str, Any]:
    """What one of the JSON files holds. A damaged one counts as empty."""
    return _object_in(decode(data))


def is_of_a_newer_format(stored: dict[str, Any]) -> bool:
    version = stored.get("format")
    return isinstance(version, int) and version > FORMAT


def progress_from(stored: dict[str, Any]) -> Progress:
    """Take each field that has the right type, and the default for any other."""
    types: dict[str, type | tuple[type, ...]] = {
        "current": str,
        "chosen_at": (int, float),
        "test_first": bool,
        "hints_seen": dict,
    }
    fields = {key: stored[key] for key in types if isinstance(stored.get(key), types[key])}
    hints = fields.pop("hints_seen", {})
    hints_seen = {name: count for name, count in hints.items() if isinstance(count, int)}
    return Progress(**fields, hints_seen=hints_seen)


def _object_in(text: str) -> dict[str, Any]:
    try:
        content = json.loads(text)
    except (ValueError, RecursionError):
        return {}
    return content if isinstance(content, dict) else {}


def _as_stored(content: dict[str, Any]) -> bytes:
    return json.dumps({"format": FORMAT, **content}, indent=2).encode()


def _new_numbered_file(path: Path) -> Path:
    """Create an empty `name.1.py` for `name.py`, or one with the first number that is free."""
    path.parent.mkdir(parents=True, exist_ok=True)
    number = 1
    while True:
        numbered = path.with_name(f"{path.stem}.{number}{path.suffix}")
        try:
            numbered.touch(exist_ok=False)  # if two commands race, only one gets this name
            return numbered
        except FileExistsError:
            number += 1


def _without_its_number(backup: Path) -> Path:
    return backup.with_name(re.sub(r"(?<=.)\.\d+(?=(\.[^.]*)?$)", "", backup.name, count=1))
