"""`kata mutate` on ten times the code and tests: python -m benchmarks.mutation

The code is a game made of parts. A part has about 120 lines and 6 tests, with constants, a
dataclass's defaults, changes that no test notices, code that no test runs, and loops that a
change makes endless. Memory is the peak of `kata` and its workers together.
"""

import contextlib
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from string import Template

import psutil

from benchmarks.targets import at_most, run_the_parts
from benchmarks.workbooks import clean_workbook, kata_numbered
from workbook.course.kata import Kata
from workbook.text.shell import SCRIPTS

KATA = 21
SMALL_RUNS = 3
SAMPLE_SECONDS = 0.1
IMPORTS = "from dataclasses import dataclass\n"
PART = Template(Path(__file__).with_name("mutation_part.txt").read_text("utf-8"))
TESTS = Template(Path(__file__).with_name("mutation_tests.txt").read_text("utf-8"))


@dataclass(frozen=True)
class Figures:
    seconds: float
    megabytes: float


def in_one_file(kata: Kata, parts: int) -> None:
    code = "".join(PART.substitute(n=number) for number in range(parts))
    kata.learner_file.write_text(IMPORTS + code)


def in_a_package(kata: Kata, parts: int) -> None:
    package = kata.folder / "engine"
    package.mkdir()
    for number in range(parts):
        (package / f"part{number}.py").write_text(IMPORTS + PART.substitute(n=number))
    exports = [f"from .part{number} import *\n" for number in range(parts)]
    (package / "__init__.py").write_text("".join(exports))
    kata.learner_file.write_text("from .engine import *\n")


def mutate(root: Path) -> tuple[Figures, str]:
    """The figures of one cold `kata mutate`, and what it found."""
    megabytes = 0.0
    with tempfile.TemporaryFile() as output:
        started = time.perf_counter()
        command = [str(SCRIPTS / "kata"), "mutate", str(KATA), "--json"]
        with subprocess.Popen(command, cwd=root, stdout=output) as kata:
            while kata.poll() is None:
                megabytes = max(megabytes, megabytes_of(kata.pid))
                time.sleep(SAMPLE_SECONDS)
        seconds = time.perf_counter() - started
        output.seek(0)
        found = json.load(output)
    assert kata.returncode == 0, found["failure"]
    unreached = sum(not change["reached"] for change in found["unnoticed"])
    counts = (
        f"{found['tests']} tests, {found['tried']} changes, "
        f"{len(found['unnoticed'])} unnoticed, {unreached} of those unreached"
    )
    return Figures(seconds, megabytes), counts


def megabytes_of(pid: int) -> float:
    size = 0
    parent = psutil.Process(pid)
    for process in [parent, *parent.children(recursive=True)]:
        with contextlib.suppress(psutil.Error):  # it may have ended
            size += process.memory_info().rss
    return size / 1e6


def measure(write_the_code: Callable[[Kata, int], None], parts: int, runs: int) -> Figures:
    with clean_workbook() as catalogue:
        kata = kata_numbered(catalogue, KATA)
        write_the_code(kata, parts)
        tests = "".join(TESTS.substitute(n=number) for number in range(parts))
        kata.mine.write_text(f"from . import {kata.learner_file.stem} as game\n{tests}")
        rounds = [mutate(catalogue.root) for _ in range(runs)]
    seconds = statistics.median(figures.seconds for figures, _ in rounds)
    megabytes = statistics.median(figures.megabytes for figures, _ in rounds)
    lines = parts * PART.template.count("\n")
    print(f"  {lines} lines, {rounds[0][1]}: {seconds:.1f} s, {megabytes:.0f} MB", flush=True)
    return Figures(seconds, megabytes)


def compare(title: str, write_the_code: Callable[[Kata, int], None]) -> None:
    print(title)
    small = measure(write_the_code, parts=1, runs=SMALL_RUNS)
    big = measure(write_the_code, parts=10, runs=1)
    at_most("time, ten times the code and tests", big.seconds / small.seconds, 10)
    at_most("memory, ten times the code and tests", big.megabytes / small.megabytes, 1.25)


PARTS = {
    "one_file": lambda: compare("In one file", in_one_file),
    "package": lambda: compare("In a package", in_a_package),
}

if __name__ == "__main__":
    sys.exit(run_the_parts(PARTS))
