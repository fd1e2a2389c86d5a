"""Everything in `.kata/`: progress, cached verdicts and backups. docs/design.md has the format."""

import contextlib
import json
import os
import time
from dataclasses import asdict, dataclass, field, replace
from itertools import count
from pathlib import Path
from typing import Any

from workbook.run.errors import WorkbookError
from workbook.run.source import Source, patiently

FORMAT = 1


@dataclass(frozen=True)
class Progress:
    current: str = ""
    chosen_at: float = 0.0  # when `current` was chosen, in seconds since the epoch
    test_first: bool = False
    hints_seen: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Errand:
    """Advice in `kata` sent the learner to mend `file`, which belongs to another kata."""

    kata: str = ""
    file: str = ""
    sent_at: float = 0.0


class Store:
    def __init__(self, root: Path) -> None:
        self.folder = root / ".kata"
        self._progress_path = self.folder / "progress.json"
        self._verdicts_path = self.folder / "verdicts.json"

    @property
    def progress(self) -> Progress:
        """What can be read of the progress file. Whether a kata is solved never depends on it."""
        return _progress_from(_read_object(self._progress_path))

    @property
    def damaged(self) -> bool:
        """Whether the progress file holds anything that rewriting it would lose."""
        if not self._progress_path.exists():
            return False
        stored = _read_object(self._progress_path)
        return stored != {"format": FORMAT, **asdict(_progress_from(stored))}

    def refuse_a_newer_format(self) -> None:
        version = _read_object(self._progress_path).get("format")
        if isinstance(version, int) and version > FORMAT:
            raise WorkbookError(
                f"{self._progress_path} was written by a newer game-loop-katas. "
                "Upgrade this one, or move that file away."
            )

    def update(self, **changes: Any) -> None:
        self.refuse_a_newer_format()
        if self.damaged:
            self.back_up(self._progress_path)
        self._write_object(self._progress_path, asdict(replace(self.progress, **changes)))

    def choose(self, kata_name: str) -> None:
        self.update(current=kata_name, chosen_at=time.time())

    @property
    def errand(self) -> Errand:
        match _read_object(self.folder / "errand.json"):
            case {"kata": str(kata), "file": str(file), "sent_at": float(sent_at)}:
                return Errand(kata, file, sent_at)
        return Errand()

    def send_on_errand(self, kata_name: str, path: Path) -> None:
        errand = Errand(kata_name, path.relative_to(self.folder.parent).as_posix(), time.time())
        with contextlib.suppress(OSError):
            self._write_object(self.folder / "errand.json", asdict(errand))

    def show_under_ptw(self, kata_name: str) -> str:
        """Gives the kata that ptw showed before this one, or that has been chosen since."""
        progress, path = self.progress, self.folder / "shown.json"
        before, now = _read_object(path), {"kata": kata_name, "chosen_at": progress.chosen_at}
        if before != {"format": FORMAT, **now}:
            with contextlib.suppress(OSError):
                self._write_object(path, now)
        overruled = before.get("chosen_at") != progress.chosen_at and progress.current != kata_name
        return progress.current if overruled and progress.current else str(before.get("kata", ""))

    @property
    def verdicts(self) -> dict[str, Any]:
        """Each kata's last verdict, as [fingerprint, verdict]. Only a cache."""
        stored = _read_object(self._verdicts_path)
        return stored if stored.pop("format", None) == FORMAT else {}

    def remember(self, verdicts: dict[str, list[str]]) -> None:
        with contextlib.suppress(OSError):  # a read-only workbook still gets its verdicts
            self._write_object(self._verdicts_path, self.verdicts | verdicts)

    def replace_file(self, path: Path, data: bytes, *, clean: str | None = None) -> Path | None:
        """Returns the backup. A file that holds the `clean` text, or the new data, needs none."""
        same = path.exists() and patiently(path.read_bytes) == data
        backup = None if same or Source.read(path).text == clean else self.back_up(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, data)
        return backup

    def back_up(self, path: Path) -> Path | None:
        """Copy the file, byte for byte, to a name that no backup has had."""
        if not path.exists():
            return None
        data = patiently(path.read_bytes)
        top, *inner = path.parent.relative_to(self.folder.parent).parts
        folder = self._made().joinpath("backups", *(inner or [top.lstrip(".")]))
        folder.mkdir(parents=True, exist_ok=True)
        numbers = count(1)
        while True:
            backup = folder / f"{path.stem}.{next(numbers)}{path.suffix}"
            with contextlib.suppress(FileExistsError), backup.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
                return backup

    def _write_object(self, path: Path, content: dict[str, Any]) -> None:
        self._made()
        write_atomically(path, json.dumps({"format": FORMAT, **content}, indent=2).encode())

    def _made(self) -> Path:
        self.folder.mkdir(exist_ok=True)
        return self.folder


def write_atomically(path: Path, data: bytes) -> None:
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        draft.write_bytes(data)
        patiently(draft.replace, path)
    except OSError as error:  # which would name the draft
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        draft.unlink(missing_ok=True)


def _read_object(path: Path) -> dict[str, Any]:
    try:
        content = json.loads(Source.read(path).text or "")
    except ValueError:
        return {}
    return content if isinstance(content, dict) else {}


def _progress_from(stored: dict[str, Any]) -> Progress:
    def value(key: str, kind: type | tuple[type, ...]) -> Any:
        return stored[key] if isinstance(stored.get(key), kind) else getattr(Progress(), key)

    hints_seen = {name: n for name, n in value("hints_seen", dict).items() if isinstance(n, int)}
    return Progress(
        value("current", str),
        value("chosen_at", (int, float)),
        value("test_first", bool),
        hints_seen,
    )
