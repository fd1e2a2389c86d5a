"""A room's SQLite file. schema.sql has its format."""

import contextlib
import json
import sqlite3
import zlib
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

from workbook.learner import history
from workbook.learner.history import Run
from workbook.learner.tally import Figures
from workbook.room.rows import Light
from workbook.room.settings import Settings
from workbook.run.errors import WorkbookError

FORMAT = 1
FILE = "room.sqlite"
SCHEMA = Path(__file__).with_name("schema.sql")
TOO_NEW = "{} was written by a newer game-loop-katas. Upgrade this one."
UNREADABLE = "{} cannot be opened as a room: {}. It was left as it is."


@dataclass(frozen=True)
class Member:
    """A row of the table `learners`."""

    id: int
    token_hash: str
    name: str
    joined_at: float
    active_at: float
    kata: str
    hand_since: float | None
    has_left: bool
    is_removed: bool
    bytes: int


@dataclass(frozen=True)
class StoredRun:
    run: Run
    number: int
    seconds_without_green: float


@dataclass(frozen=True)
class Count:
    """How far the figures of a learner's kata have been counted."""

    figures: Figures | None
    is_up_to_date: bool


class RoomStore:
    def __init__(self, folder: Path, database: sqlite3.Connection) -> None:
        self.folder = folder
        self._database = database

    @classmethod
    def to_serve(cls, folder: Path) -> "RoomStore":
        """The room in this folder, which is made if there is none."""
        folder.mkdir(parents=True, exist_ok=True)
        (folder / FILE).touch(mode=0o600)  # it holds the board's secret
        with _connected(folder, "rw") as database:
            if database.execute("SELECT count(*) FROM sqlite_master").fetchone() == (0,):
                database.executescript(SCHEMA.read_text("utf-8"))
            _check_the_format(folder, database)
            database.execute("PRAGMA journal_mode = WAL")  # so that a reader holds up no run
            database.execute("PRAGMA synchronous = FULL")  # a learner drops what we have answered
            store = cls(folder, database)
            with store.transaction():
                if database.execute("SELECT * FROM settings").fetchone() is None:
                    store.keep_settings(Settings())
        return store

    @classmethod
    def to_read(cls, folder: Path) -> "RoomStore":
        """The room may be running meanwhile."""
        with _connected(folder, "ro") as database:
            _check_the_format(folder, database)
        return cls(folder, database)

    def close(self) -> None:
        self._database.close()

    def transaction(self) -> sqlite3.Connection:
        """For a `with` block, whose changes are stored all together or not at all."""
        return self._database

    def size(self) -> int:
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        return int(self._database.execute(query).fetchone()[0])

    def settings(self) -> Settings:
        (stored,) = self._database.execute("SELECT json FROM settings").fetchone()
        return Settings(**json.loads(stored))

    def keep_settings(self, settings: Settings) -> None:
        self._database.execute("DELETE FROM settings")
        self._database.execute("INSERT INTO settings VALUES (?)", [json.dumps(asdict(settings))])

    # Learners

    def members(self) -> list[Member]:
        """All who have not been removed, in the order in which they joined."""
        query = "SELECT * FROM learners WHERE NOT is_removed ORDER BY id"
        return [Member(*row) for row in self._database.execute(query)]

    def member(self, learner: int) -> Member:
        query = "SELECT * FROM learners WHERE id = ?"
        return Member(*self._database.execute(query, [learner]).fetchone())

    def member_with(self, token_hash: str) -> Member | None:
        query = "SELECT * FROM learners WHERE token_hash = ?"
        row = self._database.execute(query, [token_hash]).fetchone()
        return Member(*row) if row else None

    def add_member(self, token_hash: str, name: str, now: float) -> int:
        query = "INSERT INTO learners (token_hash, name, joined_at, active_at) VALUES (?, ?, ?, ?)"
        return self._database.execute(query, [token_hash, name, now, now]).lastrowid or 0

    def change_member(self, learner: int, **columns: object) -> None:
        for column, value in columns.items():
            query = f"UPDATE learners SET {column} = ? WHERE id = ?"
            self._database.execute(query, [value, learner])

    # Runs

    def note_item(self, learner: int, item_id: str) -> bool:
        """Whether it is new."""
        query = "INSERT OR IGNORE INTO items VALUES (?, ?)"
        return self._database.execute(query, [learner, item_id]).rowcount == 1

    def add_run(self, learner: int, stored: StoredRun, letter: str | None) -> None:
        run = stored.run
        line = zlib.compress(json.dumps(run.as_stored()).encode())
        added = self._database.execute(
            "INSERT INTO runs VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
            [learner, run.kata, stored.number, run.at, letter, stored.seconds_without_green, line],
        )
        self._database.execute(
            "INSERT INTO katas (learner, kata, last_run) VALUES (?, ?, ?)"
            " ON CONFLICT (learner, kata) DO UPDATE SET last_run = excluded.last_run",
            [learner, run.kata, added.lastrowid],
        )

    def last_run(self, learner: int, kata: str) -> StoredRun | None:
        query = (
            "SELECT line, number, seconds_without_green FROM runs"
            " WHERE learner = ? AND kata = ? ORDER BY id DESC LIMIT 1"
        )
        for line, number, seconds in self._database.execute(query, [learner, kata]).fetchall():
            return StoredRun(_run_in(line), number, seconds)
        return None

    def runs(self, learner: int, kata: str, after: int = 0) -> Iterator[tuple[int, Run]]:
        """Each with its id, oldest first."""
        query = "SELECT id, line FROM runs WHERE learner = ? AND kata = ? AND id > ? ORDER BY id"
        with contextlib.closing(self._database.execute(query, [learner, kata, after])) as rows:
            for run_id, line in rows:
                yield run_id, _run_in(line)

    def lights(self, learner: int, most: int) -> list[Light]:
        query = (
            "SELECT kata, number, at, letter FROM runs"
            " WHERE learner = ? AND letter IS NOT NULL ORDER BY id DESC LIMIT ?"
        )
        latest_first = self._database.execute(query, [learner, most]).fetchall()
        return [Light(*row) for row in reversed(latest_first)]

    # Figures

    def counts(self, learner: int) -> dict[str, Count]:
        """For each kata that the learner has begun."""
        query = "SELECT kata, figures, counted_to = last_run FROM katas WHERE learner = ?"
        counts = {}
        for kata, stored, is_up_to_date in self._database.execute(query, [learner]):
            figures = Figures(**json.loads(stored)) if stored else None
            counts[kata] = Count(figures, bool(is_up_to_date))
        return counts

    def keep_figures(self, learner: int, kata: str, figures: Figures, counted_to: int) -> None:
        """Figures that have not yet caught up with those that are stored are passed over."""
        self._database.execute(
            "UPDATE katas SET figures = ?, counted_to = ?"
            " WHERE learner = ? AND kata = ? AND counted_to <= ?",
            [json.dumps(asdict(figures)), counted_to, learner, kata, counted_to],
        )

    def give_up_counting(self, learner: int, kata: str) -> None:
        query = (
            "UPDATE katas SET figures = NULL, counted_to = last_run WHERE learner = ? AND kata = ?"
        )
        self._database.execute(query, [learner, kata])


@contextlib.contextmanager
def _connected(folder: Path, mode: str) -> Iterator[sqlite3.Connection]:
    """The connection stays open, unless the block fails."""
    path = folder.resolve() / FILE
    try:
        with contextlib.ExitStack() as on_failure:
            database = sqlite3.connect(f"{path.as_uri()}?mode={mode}", uri=True)
            on_failure.callback(database.close)
            yield database
            on_failure.pop_all()
    except sqlite3.Error as error:
        raise WorkbookError(UNREADABLE.format(folder / FILE, error)) from error


def _check_the_format(folder: Path, database: sqlite3.Connection) -> None:
    (stored_format,) = database.execute("PRAGMA user_version").fetchone()
    if stored_format > FORMAT:
        raise WorkbookError(TOO_NEW.format(folder / FILE))
    database.execute("SELECT counted_to FROM katas LIMIT 1")  # another program's file has none


def _run_in(line: bytes) -> Run:
    run = history.parse_run(zlib.decompress(line))
    if run is None:
        raise sqlite3.DatabaseError("a stored run is damaged")
    return run
