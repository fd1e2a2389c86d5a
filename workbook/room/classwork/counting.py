"""Run in a worker: the figures of one hand-in. Its code is parsed, and never run."""

import gzip
import hashlib
import io
import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from workbook.learner.history import Run, parse_run, without_repeats
from workbook.learner.tally import Figures, Tally
from workbook.room.classwork import limits
from workbook.room.classwork.hand_ins import KATA_NAME, HandIn
from workbook.room.classwork.kata_files import KataFiles
from workbook.room.classwork.limits import Refused
from workbook.text import classes as words


@dataclass(frozen=True)
class Counted:
    figures: dict[str, Figures]
    damaged_lines: int
    last_run_at: float
    # A later hand-in of the same work shares some of these: when each kata was first run.
    origins: frozenset[str]


def count(hand_in: HandIn) -> Counted:
    tallies: defaultdict[str, Tally] = defaultdict(Tally)
    origins = set()
    damaged_lines = 0
    last_run_at = 0.0
    for line in _lines_of(hand_in.history):
        run = _run_on(line)
        if run is None:
            damaged_lines += 1
            continue
        if run.kata not in tallies:
            origins.add(f"{run.kata} {run.at}")
        tallies[run.kata].add(run)
        last_run_at = run.at
        _refuse_too_many(len(tallies))

    katas = tallies.keys() | hand_in.files.keys()
    _refuse_too_many(len(katas))
    figures = {}
    for kata in katas:
        files = KataFiles(kata, hand_in.files.get(kata, {}), hand_in.checksums)
        if kata in tallies or files.have_work():
            figures[kata] = files.figures(tallies[kata])
    if not origins:
        origins.add(hashlib.sha256(ascii(hand_in.files).encode()).hexdigest())
    return Counted(figures, damaged_lines, last_run_at, frozenset(origins))


def runs_in(history: bytes, kata: str) -> list[Run]:
    quoted_name = json.dumps(kata).encode()
    likely = (_run_on(line) for line in _lines_of(history) if quoted_name in line)
    return list(without_repeats(run for run in likely if run and run.kata == kata))


def _refuse_too_many(katas: int) -> None:
    if katas > limits.MOST_KATAS:
        raise Refused(words.TOO_BIG.format(f"{limits.MOST_KATAS} katas"))


def _run_on(line: bytes) -> Run | None:
    run = parse_run(line) if len(line) < limits.MOST_LINE_BYTES else None
    return run if run and KATA_NAME.fullmatch(run.kata) else None


def _lines_of(history: bytes) -> Iterator[bytes]:
    """The lines of a gzipped history that are not blank. A huge one is cut off."""
    with gzip.open(io.BytesIO(history)) as file:
        while line := file.readline(limits.MOST_LINE_BYTES):
            rest = line
            while rest and not rest.endswith(b"\n"):
                rest = file.readline(limits.MOST_LINE_BYTES)
            if line.strip():
                yield line
