"""Every run of changed code, in `.kata/history.jsonl`. The manual has the format.

Each line stands alone, so one that is cut off or damaged loses nothing else.
"""

import contextlib
import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Literal, get_args

from workbook.course.kata import Kata
from workbook.course.own_files import files_in, is_a_test_file
from workbook.course.wording import are_alike
from workbook.learner.findings import Findings, parse_findings
from workbook.learner.store import Store, write_atomically
from workbook.run.results import Verdict
from workbook.run.source import decode

FORMAT = 1
MOST_BYTES = 100_000_000
BIGGEST_FILE_BYTES = 100_000
# A save reads only the end of the history, so that it costs the same however long that is.
RECENT_BYTES = 300_000
RECENT_RUNS = 30
LOCK_SECONDS = 1
LATEST_TIME = 1e11  # a later one could not be shown as a date
MOST_BUGS = 1000  # no kata has more, so such a grade is damaged

# Texts by their path from the kata's folder. Bytes that are not UTF-8 are kept as surrogates.
Files = dict[str, str]
Tip = Literal["code_first", "one_at_a_time"]  # what the coach may say at a run
Trouble = Literal["damaged", "not_stored"]


@dataclass(frozen=True)
class Run:
    kata: str
    at: float  # seconds since the epoch
    verdict: Verdict
    own_green: bool  # a safe place to refactor, though the kata's new tests do not all pass yet
    test: str  # the one that failed
    message: list[str]
    files: Files
    findings: Findings | None = None  # a run that an earlier release stored has none
    tip: Tip | None = None  # kept, so that it is not given again
    done: bool | None = None  # whether `kata list` would say so. Earlier releases did not store it
    bugs: tuple[int, int] | None = None  # if it had a grade: how many were caught, and of how many
    outer_red: bool = False  # it is a small green: `test` is an acceptance test that may stay red

    @property
    def is_green(self) -> bool:
        return self.verdict == "green" or self.own_green

    @property
    def is_done(self) -> bool | None:
        """Whether the kata was done at this run. An earlier release's run may not tell."""
        if self.done is not None:
            return self.done
        if self.verdict == "amber" and not self.message:  # the test-first route asked for a test
            return self.findings.ending == "all_pass" if self.findings else None
        return self.verdict == "green"

    @property
    def has_a_wrong_test(self) -> bool:
        """Whether the test that failed does so on the solution too."""
        return self.findings is not None and self.findings.ending == "own_wrong"

    @property
    def has_given_code(self) -> bool:
        """Whether all its code is known to be as the learner got it."""
        given = self.findings.given if self.findings else []
        return all(name in given for name in self.files if is_code(name))

    def repeats(self, other: "Run") -> bool:
        """Whether it had the same files and the same result."""
        same_result = self.verdict == other.verdict and self.own_green == other.own_green
        if not same_result or self.files.keys() != other.files.keys():
            return False
        if not self.files:  # they were too big to keep, so only the failure can tell
            return self.test == other.test and self.message == other.message
        return all(are_alike(text, other.files[name]) for name, text in self.files.items())

    def adds_to(self, previous: "Run | None") -> bool:
        """Whether it is worth storing after that run: it is no repeat, or it brings a grade."""
        if previous is None or not self.repeats(previous):
            return True
        return self.bugs is not None and self.bugs != previous.bugs

    def as_stored(self) -> dict[str, object]:
        """What `parse_run` reads, once it is JSON."""
        return {"format": FORMAT, **asdict(self)}

    def text(self, name: str) -> str:
        return text_in(self.files, name)

    def data(self, name: str) -> bytes:
        """The bytes that the file of this name had."""
        return self.files.get(name, "").encode(errors="surrogateescape")


def without_repeats(runs: Iterable[Run]) -> Iterator[Run]:
    """The runs that count as a light. A repeat may have been stored for the sake of its grade."""
    previous = None
    for run in runs:
        if previous is None or not run.repeats(previous):
            previous = run
            yield run


def text_in(files: Files, name: str) -> str:
    """The file of that name as text, however it was saved. It is empty if there is no such file."""
    return decode(files.get(name, "").encode(errors="surrogateescape"))


@lru_cache  # it is asked several times for each file of each run
def is_code(file: str) -> bool:
    """Whether that file of a run is code, and not a part of the tests."""
    return not is_a_test_file(Path(file)) and Path(file).name != "conftest.py"


def learners_files(kata: Kata) -> list[Path]:
    """The Python files in the kata's folder that are the learner's: their code and their tests."""
    ours = (*kata.supplied_paths, kata.folder / "__init__.py")
    return [path for path in files_in(kata.folder) if path.suffix == ".py" and path not in ours]


def snapshot(kata: Kata) -> Files:
    """The learner's code and tests as they are now, without any file that is too big to keep."""
    files = {}
    for path in learners_files(kata):
        with contextlib.suppress(OSError):  # an editor may be replacing it right now
            if path.stat().st_size <= BIGGEST_FILE_BYTES:
                name = path.relative_to(kata.folder).as_posix()
                files[name] = path.read_bytes().decode(errors="surrogateescape")
    return files


def if_unchanged(kata: Kata, files: Files | None) -> Files | None:
    """The snapshot from before a run, or None if the run may have been of other files.

    A run reads the code under test at once, so a later save of that file does not matter.
    It reads the other files as it goes.
    """
    if not files:
        return None
    before = {name: text for name, text in files.items() if name != kata.file}
    after = {name: text for name, text in snapshot(kata).items() if name != kata.file}
    return files if before == after else None


class History:
    def __init__(self, root: Path) -> None:
        self.path = Store(root).folder / "history.jsonl"

    def runs(self, kata_name: str) -> list[Run]:
        """All of the kata's runs, oldest first."""
        if not self.path.exists():
            return []
        with self.path.open("rb") as lines:
            return list(without_repeats(_runs_in(lines, kata_name)))

    def last_green(self, kata_name: str) -> Run | None:
        """The page asks this after a red, so as few lines as possible are parsed."""
        quoted_name = json.dumps(kata_name).encode()
        try:
            with self.path.open("rb") as lines:
                likely = [line for line in lines if quoted_name in line and _looks_green(line)]
        except OSError:
            return None
        for run in _runs_in(reversed(likely), kata_name):
            if run.is_green:
                return run
        return None

    def unreadable_lines(self) -> int:
        """How many lines are damaged, or of another format."""
        if not self.path.exists():
            return 0
        with self.path.open("rb") as lines:
            return sum(1 for line in lines if _is_unreadable(line))

    def recent(self, kata_name: str) -> list[Run]:
        """The kata's last few runs, oldest first."""
        return _last_runs(self._last_lines(), kata_name)

    def add(self, run: Run, on_trouble: Callable[[Trouble], None] = lambda _: None) -> list[Run]:
        """Return the kata's recent runs, which end with this one even if it could not be stored."""
        from filelock import FileLock  # slow to import, and most commands store no run

        try:
            self.path.parent.mkdir(exist_ok=True)
            with FileLock(self.path.with_suffix(".lock"), LOCK_SECONDS):
                lines = self._last_lines()
                recent = _last_runs(lines, run.kata)
                if lines and _is_unreadable(lines[-1]):
                    on_trouble("damaged")
                if run.adds_to(next(_runs_in(reversed(lines), run.kata), None)):
                    self._append(run)
        except OSError:  # a lock's Timeout is one too
            on_trouble("not_stored")
            recent = self.recent(run.kata)
        return [*recent, run] if _is_new(run, recent) else recent

    def _last_lines(self) -> list[bytes]:
        """Whole lines only, so that one that cannot be read is really damaged."""
        try:
            with self.path.open("rb") as file:
                start = self.path.stat().st_size - RECENT_BYTES
                if start > 0:
                    file.seek(start)
                    file.readline()  # the rest of a line
                return file.readlines()
        except OSError:
            return []

    def _append(self, run: Run) -> None:
        line = json.dumps(run.as_stored()).encode() + b"\n"
        if self.path.exists() and self.path.stat().st_size + len(line) >= MOST_BYTES:
            self._drop_the_older_half()
        with self.path.open("a+b") as file:
            file.seek(max(0, file.tell() - 1))
            last_line_is_cut_off = file.read(1) not in (b"", b"\n")
            if last_line_is_cut_off:
                line = b"\n" + line
            file.write(line)

    def _drop_the_older_half(self) -> None:
        with self.path.open("rb") as file:
            file.seek(MOST_BYTES // 2)
            file.readline()  # the rest of a line
            newer_half = file.read()
        write_atomically(self.path, newer_half)


def _last_runs(lines: list[bytes], kata_name: str) -> list[Run]:
    latest_first: list[Run] = []
    for run in _runs_in(reversed(lines), kata_name):
        if latest_first and latest_first[-1].repeats(run):
            latest_first.pop()
        if len(latest_first) == RECENT_RUNS:
            break
        latest_first.append(run)
    return latest_first[::-1]


def _is_new(run: Run, earlier: list[Run]) -> bool:
    return not earlier or not run.repeats(earlier[-1])


def _looks_green(line: bytes) -> bool:
    return b'"verdict": "green"' in line or b'"own_green": true' in line


def _is_unreadable(line: bytes) -> bool:
    return bool(line.strip()) and parse_run(line) is None


def _runs_in(lines: Iterable[bytes], kata_name: str) -> Iterator[Run]:
    quoted_name = json.dumps(kata_name).encode()
    for line in lines:
        if quoted_name not in line:  # far quicker than parsing it
            continue
        run = parse_run(line)
        if run and run.kata == kata_name:
            yield run


def _could_be_a_file(text: object) -> bool:
    if not isinstance(text, str):
        return False
    try:
        text.encode(errors="surrogateescape")
    except UnicodeEncodeError:
        return False
    return True


def parse_run(line: bytes) -> Run | None:
    """The run on this line, or None if the line is damaged or of another format."""
    try:
        stored = json.loads(line)
    except (ValueError, RecursionError):
        return None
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
        }:
            has_a_message = all(isinstance(line, str) for line in message)
            has_files = all(_could_be_a_file(text) for text in files.values())
            if 0 <= at < LATEST_TIME and has_a_message and has_files:
                findings = parse_findings(stored.get("findings"))
                tip = stored["tip"] if stored.get("tip") in get_args(Tip) else None
                done = stored["done"] if isinstance(stored.get("done"), bool) else None
                bugs = _parse_bugs(stored.get("bugs"))
                run = Run(kata, at, verdict, own_green, test, message, files, findings, tip, done)
                return replace(run, bugs=bugs, outer_red=stored.get("outer_red") is True)
    return None


def _parse_bugs(stored: object) -> tuple[int, int] | None:
    match stored:
        case [bool(), _] | [_, bool()]:  # Python counts these as ints
            return None
        case [int(caught), int(bugs)] if 0 <= caught <= bugs <= MOST_BUGS:
            return caught, bugs
    return None
