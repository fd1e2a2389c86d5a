"""Every run of changed code, in `.kata/history.jsonl`. docs/design.md has the format.

Each line stands alone, so one that is cut off or damaged loses nothing else.
"""

import contextlib
import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from itertools import groupby, islice
from pathlib import Path

from workbook.course.kata import Kata
from workbook.course.own_files import files_in
from workbook.learner.store import Store, write_atomically
from workbook.run.results import Verdict

FORMAT = 1
MOST_BYTES = 100_000_000
BIGGEST_FILE_BYTES = 100_000
# A save reads only the end of the history, so that it costs the same however long that is.
RECENT_BYTES = 300_000
RECENT_RUNS = 30
LOCK_SECONDS = 1

# By path from the kata's folder. Bytes that are not UTF-8 are kept as surrogates.
Files = dict[str, str]


@dataclass(frozen=True)
class Run:
    kata: str
    at: float  # seconds since the epoch
    verdict: Verdict
    own_green: bool  # the learner's tests pass, and any pins, but not yet the kata's new ones
    test: str  # the one that failed
    message: list[str]
    files: Files

    @property
    def is_green(self) -> bool:
        return self.verdict == "green" or self.own_green

    @property
    def result(self) -> object:
        """What makes it another run than the one before."""
        return self.files, self.verdict, self.own_green

    def data(self, name: str) -> bytes:
        return self.files.get(name, "").encode(errors="surrogateescape")


def snapshot(kata: Kata) -> Files:
    """The learner's code and tests."""
    files, ours = {}, (*kata.supplied_paths, kata.folder / "__init__.py")
    for path in files_in(kata.folder):
        with contextlib.suppress(OSError):  # an editor may be replacing it right now
            own = path.suffix == ".py" and path not in ours
            if own and path.stat().st_size <= BIGGEST_FILE_BYTES:
                name = path.relative_to(kata.folder).as_posix()
                files[name] = path.read_bytes().decode(errors="surrogateescape")
    return files


def if_unchanged(kata: Kata, files: Files | None) -> Files | None:
    """A run takes the kata's code with it, and reads the rest later, perhaps after a save."""
    return files if files and files | {kata.file: ""} == snapshot(kata) | {kata.file: ""} else None


class History:
    def __init__(self, root: Path) -> None:
        self.path = Store(root).folder / "history.jsonl"

    def runs(self, kata_name: str) -> list[Run]:
        """Oldest first."""
        if not self.path.exists():
            return []
        with self.path.open("rb") as lines:
            same = groupby(_parsed(lines, kata_name), lambda run: run.result)
            return [next(alike) for _, alike in same]

    def recent(self, kata_name: str) -> list[Run]:
        with contextlib.suppress(OSError), self.path.open("rb") as file:
            file.seek(max(0, self.path.stat().st_size - RECENT_BYTES))
            latest = _parsed(reversed(file.readlines()), kata_name)
            return [*islice(latest, RECENT_RUNS)][::-1]
        return []

    def add(self, run: Run) -> list[Run]:
        """Gives the kata's recent runs, with this one even if it could not be stored."""
        from filelock import FileLock  # slow to import, and most commands store no run

        recent = None
        with contextlib.suppress(OSError):  # a lock's Timeout is one too
            self.path.parent.mkdir(exist_ok=True)
            with FileLock(self.path.with_suffix(".lock"), LOCK_SECONDS):
                recent = self.recent(run.kata)
                if _is_new(run, recent):
                    self._append(json.dumps({"format": FORMAT, **asdict(run)}).encode() + b"\n")
        recent = self.recent(run.kata) if recent is None else recent
        return [*recent, run] if _is_new(run, recent) else recent

    def _append(self, line: bytes) -> None:
        if self.path.exists() and self.path.stat().st_size + len(line) >= MOST_BYTES:
            with self.path.open("rb") as file:
                file.seek(MOST_BYTES // 2)
                file.readline()
                newer_half = file.read()
            write_atomically(self.path, newer_half)
        with self.path.open("a+b") as file:
            file.seek(max(0, file.tell() - 1))
            cut_off = file.read(1) not in (b"", b"\n")
            file.write(b"\n" * cut_off + line)


def _is_new(run: Run, recent: list[Run]) -> bool:
    return not recent or recent[-1].result != run.result


def _parsed(lines: Iterable[bytes], kata_name: str) -> Iterator[Run]:
    name = json.dumps(kata_name).encode()
    for line in lines:
        with contextlib.suppress(ValueError):
            if name in line and (run := _run_from(json.loads(line))) and run.kata == kata_name:
                yield run


def _run_from(stored: object) -> Run | None:
    match stored:
        case {
            "format": 1,
            "kata": str(kata),
            "at": float(at) | int(at),
            "verdict": "green" | "red" | "amber" as verdict,
            "own_green": bool(own_green),
            "test": str(test),
            "message": list(message),
            "files": dict(files),
        } if all(isinstance(it, str) for it in (*message, *files.values())) and 0 <= at < 1e11:
            return Run(kata, at, verdict, own_green, test, message, files)
    return None
