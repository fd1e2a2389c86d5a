"""Makes up hand-ins of kata 1, and reads a class of them in this process."""

import io
import json
import zipfile
from dataclasses import asdict, replace

from tests.workbooks import COURSE
from workbook.learner.history import Run
from workbook.room.classwork.gathering import gather
from workbook.room.classwork.limits import Refused
from workbook.room.classwork.table import json_rows

KATA = COURSE.katas[0]
LOOP = f"katas/{KATA.name}/game_loop.py"
MINE = f"katas/{KATA.name}/test_mine.py"
HISTORY = ".kata/history.jsonl"
SOLUTION = KATA.solution.text
ONE_TEST = "def test_one():\n    assert 1\n"


def runs_of(count, began_at=1000):
    """The last of them is green. Learners who began at the same time share their history."""
    runs = []
    for number in range(count):
        files = {"game_loop.py": f"TRY = {number}", "test_mine.py": ONE_TEST}
        runs.append(Run(KATA.name, began_at + number, "red", False, "test_one", ["no"], files))
    solved = {"game_loop.py": SOLUTION, "test_mine.py": ONE_TEST}
    runs[-1] = replace(runs[-1], verdict="green", test="", message=[], files=solved, bugs=(1, 4))
    return runs


def lines_of(runs):
    return "".join(json.dumps({"format": 1, **asdict(run)}) + "\n" for run in runs)


def work(name=None, runs=2, began_at=1000):
    """The files of a ZIP of work, by their paths."""
    manifest = {"format": 1} if name is None else {"format": 1, "name": name}
    return {
        "work.json": json.dumps(manifest),
        HISTORY: lines_of(runs_of(runs, began_at)),
        LOOP: SOLUTION,
        MINE: ONE_TEST,
    }


def inside(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


def zip_of(files, compression=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def hand_in(name=None, runs=2, began_at=1000):
    return zip_of(work(name, runs, began_at))


def write(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


class NoWorkers:
    """Stands in for the worker processes. It hides no error but a refusal."""

    def map(self, function, jobs, seconds):
        for job in jobs:
            try:
                yield job, function(job)
            except Refused as refusal:
                yield job, refusal


class Table:
    def __init__(self, *paths):
        notes = []
        self.learners = gather(paths, NoWorkers(), notes.append, keeps_runs=True)
        self.said = "\n".join(notes).replace("\\", "/")
        self.rows = json_rows(self.learners)
        self.names = [learner.name for learner in self.learners]

    def column(self, key):
        return [row[key] for row in self.rows]
