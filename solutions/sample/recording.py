"""The file that holds a game. The seed and the updates with a jump are all that the rules need.

    game-loop-katas sample recording, format 1
    seed 5
    jump 10
    jump 118
    400 updates

There is no time in it and no frame, which is why it replays alike on every display.
"""

import re
from dataclasses import dataclass
from pathlib import Path

from solutions.sample.error import SampleError
from solutions.sample.rules import World

TITLE = "game-loop-katas sample recording, format"
FORMAT = 1
FIRST_LINE = f"{TITLE} {FORMAT}"
NUMBER = r"([0-9]{1,10})"
MOST_UPDATES = 500_000  # over two hours
MOST_MB = 10  # enough for a jump in every one of them


@dataclass(frozen=True)
class Recording:
    seed: int
    jumps: frozenset[int]  # the updates in which the player jumped, counted from 1
    updates: int


def replay(path: Path | str) -> World:
    """The world at the end of a recorded game, for a test. It needs no loop and no window."""
    recording = read(path)
    world = World(recording.seed)
    for update in range(1, recording.updates + 1):
        world.update(jump=update in recording.jumps)
    return world


class Recorder:
    """Keeps the file whole after every update, so that even a killed game leaves a recording."""

    def __init__(self, path: Path | str, seed: int) -> None:
        self._path = Path(path)
        try:
            self._file = self._path.open("xb", buffering=0)
        except FileExistsError as error:
            raise SampleError(f"{path} already exists. Record to another name.") from error
        except OSError as error:
            raise SampleError(f"Cannot record to {path}: {error.strerror}.") from error
        self._updates = 0
        self._last_line_start = 0
        self._insert(f"{FIRST_LINE}\nseed {seed}\n")

    def add(self, jump: bool) -> None:
        if self._updates == MOST_UPDATES:
            raise SampleError(f"{self._path} is full, with {MOST_UPDATES:,} updates.")
        self._updates += 1
        self._insert(f"jump {self._updates}\n" if jump else "")

    def close(self) -> None:
        self._file.close()
        if self._updates == 0:  # as when no window opened. The name is then free for another try
            self._path.unlink()

    def _insert(self, lines: str) -> None:
        """Write these lines over the last line, and a new last line after them."""
        try:
            self._file.seek(self._last_line_start)
            self._file.write(f"{lines}{self._updates} updates\n".encode())
        except OSError as error:
            raise SampleError(f"Cannot record to {self._path}: {error.strerror}.") from error
        self._last_line_start += len(lines)


def read(path: Path | str) -> Recording:
    lines = _lines_of(path)
    _check_the_first_line(path, lines)
    last_line = re.fullmatch(f"{NUMBER} updates", lines[-1])
    if not last_line:
        raise _cut_off(path)
    updates = int(last_line[1])
    if updates > MOST_UPDATES:
        raise SampleError(f"{path} has over {MOST_UPDATES:,} updates, which is too many to replay.")

    numbered = [(number, line) for number, line in enumerate(lines, start=1) if line]
    seed = _value_of("seed", path, *numbered[1])
    jumps = frozenset(_value_of("jump", path, number, line) for number, line in numbered[2:-1])
    return Recording(seed, jumps, updates)


def _lines_of(path: Path | str) -> list[str]:
    try:
        if Path(path).stat().st_size > MOST_MB * 10**6:
            raise SampleError(f"{path} is over {MOST_MB} MB, which is too large for a recording.")
        text = Path(path).read_text(encoding="utf-8-sig", errors="replace")
    except OSError as error:
        raise SampleError(f"Cannot read {path}: {error.strerror}.") from error
    return [line.strip() for line in text.strip().split("\n")]


def _check_the_first_line(path: Path | str, lines: list[str]) -> None:
    if len(lines) == 1 and FIRST_LINE.startswith(lines[0]):
        raise _cut_off(path)
    first_line = re.fullmatch(f"{TITLE} {NUMBER}", lines[0])
    if not first_line:
        raise SampleError(f"{path} is not a recording of the sample. Make one with --record.")
    if int(first_line[1]) != FORMAT:
        raise SampleError(
            f"{path} has format {first_line[1]}, and this sample reads format {FORMAT}. "
            "Replay it in a newer workbook."
        )


def _value_of(word: str, path: Path | str, line_number: int, line: str) -> int:
    found = re.fullmatch(f"{word} {NUMBER}", line)
    if not found:
        raise SampleError(f"{path} is damaged: line {line_number} should be like '{word} 12'.")
    return int(found[1])


def _cut_off(path: Path | str) -> SampleError:
    return SampleError(
        f"{path} is cut off: its last line should be like '400 updates'. Get the whole file."
    )
