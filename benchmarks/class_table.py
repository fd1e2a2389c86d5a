"""How long `kata class` takes, and how much memory."""

import contextlib
import json
import random
import statistics
import subprocess
import tempfile
import time
import zipfile
from dataclasses import dataclass
from pathlib import Path

import psutil

from benchmarks.histories import LAST_KATA, as_stored, history_of
from benchmarks.targets import at_most
from benchmarks.terminal import ENVIRONMENT, seconds_for
from benchmarks.workbooks import clean_workbook, kata_numbered, save_of
from workbook.learner import archive

LEARNERS = 80
TIMES_AS_MANY = 10
ROUNDS = 3
LUGGAGE_BYTES = 4_000_000  # beside each hand-in in the large ZIP, which makes it hundreds of MB


@dataclass(frozen=True)
class Cost:
    pytest_runs: float
    megabytes: float  # of `kata` and its workers together, at their most


def class_table(learners: int = LEARNERS, rounds: int = ROUNDS) -> None:
    print("kata class, in cold runs of pytest on kata 1")
    many = learners * TIMES_AS_MANY
    with tempfile.TemporaryDirectory() as name, clean_workbook() as catalogue:
        folder = Path(name)
        kata = kata_numbered(catalogue, 1)
        save_of(catalogue, kata, "green").write()

        def cost_of(label: str, count: int, *words: str) -> Cost:
            ours, pytests, sizes = [], [], []
            for _ in range(rounds):
                pytests.append(seconds_for(catalogue.root, "pytest", str(kata.folder)))
                seconds, megabytes = _run(folder, count, words)
                ours.append(seconds)
                sizes.append(megabytes)
            seconds = statistics.median(ours)
            pytest = statistics.median(pytests)
            print(f"  {label}: {seconds:.2f} s against pytest's {pytest:.2f}, {max(sizes):.0f} MB")
            return Cost(seconds / pytest, max(sizes))

        _write_a_folder(folder / "few", learners)
        _write_a_folder(folder / "many", many)
        _write_one_large_zip(folder / "moodle.zip", learners)
        size = (folder / "moodle.zip").stat().st_size / 1e6

        few = cost_of(f"{learners} hand-ins", learners, "few")
        at_most(f"{learners} hand-ins", few.pytest_runs, 10)
        zipped = cost_of(f"in one ZIP of {size:.0f} MB", learners, "moodle.zip")
        at_most(f"{learners} hand-ins in one ZIP", zipped.pytest_runs, 10)
        more = cost_of(f"{many} hand-ins", many, "many")
        at_most(f"{many} against {learners}", more.pytest_runs / few.pytest_runs, TIMES_AS_MANY)
        at_most(f"memory, {many} against {learners}", more.megabytes / few.megabytes, 1.3)
        html = cost_of("with --html", learners, "few", "--html", "class.html")
        size = (folder / "class.html").stat().st_size / 1e6
        print(f"  --html has no target: {html.pytest_runs:.1f} runs of pytest, for {size:.1f} MB")


def hand_in_of(learner: int) -> bytes:
    runs = history_of(learner)
    work = {archive.HISTORY: as_stored(runs)}
    for run in runs:
        for name in run.files:
            work[f"katas/{run.kata}/{name}"] = run.data(name)
    return archive.zipped(work, learners_name="")


def _write_a_folder(folder: Path, learners: int) -> None:
    folder.mkdir()
    for learner in range(learners):
        (folder / f"learner {learner}.zip").write_bytes(hand_in_of(learner))


def _write_one_large_zip(path: Path, learners: int) -> None:
    """As Moodle gives it. Each student's ZIP holds a recording too, and must be unpacked whole."""
    luggage = random.Random(0).randbytes(LUGGAGE_BYTES)
    upload = path.with_name("upload.zip")
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as download:
        for learner in range(learners):
            with zipfile.ZipFile(upload, "w") as own:
                own.writestr("katas-work.zip", hand_in_of(learner))
                own.writestr("recording.mp4", luggage)
            download.write(upload, f"Learner {learner}_{learner}_assignsubmission_file_/work.zip")


def _run(folder: Path, learners: int, words: tuple[str, ...]) -> tuple[float, float]:
    """Seconds and megabytes. The table must be whole, or it might be quick for the wrong reason."""
    most_bytes = 0
    with tempfile.TemporaryFile() as output:
        started = time.perf_counter()
        command = ["kata", "class", "--json", *words]
        process = psutil.Popen(
            command, cwd=folder, env=ENVIRONMENT, stdout=output, stderr=subprocess.DEVNULL
        )
        while process.poll() is None:
            with contextlib.suppress(psutil.Error):  # one has just ended, or the wait has
                family = [process, *process.children()]
                most_bytes = max(most_bytes, sum(one.memory_info().rss for one in family))
                process.wait(0.2)
        seconds = time.perf_counter() - started
        output.seek(0)
        rows = json.load(output)
    assert len(rows) == learners * LAST_KATA
    assert all(row["done"] is not None for row in rows)
    return seconds, most_bytes / 1e6
