"""`kata class` as a real process, with its real workers."""

import json
import os
import subprocess
import sys
import time
import zipfile

import psutil
import pytest

from tests import processes
from tests.hand_ins import HISTORY, MINE, hand_in, inside, runs_of, work, write, zip_of
from workbook.room.classwork.limits import Refused
from workbook.room.workers import Workers
from workbook.text.shell import SCRIPTS

MOST_MEMORY_KB = 500_000


def kata_class(folder, *words, before=()):
    return subprocess.run(
        [*before, SCRIPTS / "kata", "class", "--json", *words],
        cwd=folder,
        env=processes.environment(),
        capture_output=True,
        encoding="utf-8",
        timeout=processes.PATIENCE_SECONDS * 3,
    )


def names_in(result):
    return [row["learner"] for row in json.loads(result.stdout)]


def test_no_code_of_a_learners_runs_even_if_it_lies_in_the_current_folder(tmp_path):
    leaves_a_trace = f"open({str(tmp_path / 'trace')!r}, 'w')"
    modules = ["multiprocessing", "pickle", "signal", "workbook", "conftest", "sitecustomize"]
    files = work() | {f"{name}.py": leaves_a_trace for name in modules} | {MINE: leaves_a_trace}
    write(tmp_path, files)
    before = set(tmp_path.rglob("*"))

    result = kata_class(tmp_path, ".")

    assert names_in(result) == [tmp_path.name]
    assert set(tmp_path.rglob("*")) == before


def write_zeros(archive, name, megabytes):
    with archive.open(name, "w") as file:
        for _ in range(megabytes):
            file.write(bytes(10**6))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps a process's memory")
def test_bombs_are_refused_under_a_cap_on_memory(tmp_path):
    nested = hand_in()
    for _ in range(4):
        nested = zip_of({f"{number}.zip": nested for number in range(2)} | {"x.zip": zip_of({})})
    with zipfile.ZipFile(tmp_path / "all.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        write_zeros(archive, "huge.zip", 600)
        write_zeros(archive, f"history/{HISTORY}", 130)
        write_zeros(archive, f"line/{HISTORY}", 110)
        archive.writestr("deep.zip", zip_of({"again.zip": nested}))
        archive.writestr("zoe.zip", hand_in("Zoe"))
    hard_to_parse = ["(" * 100_000, "-" * 99_999 + "1", "a;" * 50_000, "1+" * 49_999 + "1"]
    tests = {MINE.replace("mine", str(number)): text for number, text in enumerate(hard_to_parse)}
    write(tmp_path, inside("parser", work() | tests))
    capped = ["sh", "-c", f'ulimit -v {MOST_MEMORY_KB}; exec "$@"', "sh"]

    result = kata_class(tmp_path, ".", "--html", "t.html", before=capped)

    assert set(names_in(result)) == {"line", "parser", "Zoe"}
    assert "huge.zip was not read" in result.stderr
    assert "history is too big" in result.stderr
    assert "line has 1 line" in result.stderr
    assert "is nested too deep" in result.stderr


def test_a_job_that_hangs_is_given_up_and_its_process_ended():
    others = set(psutil.Process().children())
    with Workers(most=1) as workers:
        [(_, result)] = workers.map(time.sleep, [3600], seconds=0.2)
        left = set(psutil.Process().children()) - others
    assert "took over 0.2 seconds" in str(result)
    assert not [child for child in left if "spawn_main" in " ".join(child.cmdline())]


def test_the_jobs_after_a_fatal_one_are_done():
    with Workers(most=1) as workers:
        [(_, fatal)] = workers.map(os._exit, [1], processes.PATIENCE_SECONDS)
        results = dict(workers.map(int, ["x", "7"], processes.PATIENCE_SECONDS))
    assert "ended the process" in str(fatal)
    assert isinstance(results["x"], Refused)
    assert results["7"] == 7


def test_a_room_and_hand_ins_make_one_table(room, tmp_path):
    room.join("Sam").send_runs(*runs_of(3))
    write(tmp_path, {"late.zip": hand_in("Sam")})

    result = kata_class(tmp_path, ".", "--html", "t.html")

    assert names_in(result) == ["Sam", "Sam (2)"]
    assert [row["runs"] for row in json.loads(result.stdout)] == [3, 2]
    assert "Sam (2)" in (tmp_path / "t.html").read_text("utf-8")


def test_a_damaged_room_is_named(tmp_path):
    write(tmp_path, {"room/room.sqlite": "not a database" * 100, "ada.zip": hand_in()})
    result = kata_class(tmp_path, ".")
    assert names_in(result) == ["ada"]
    assert "room.sqlite cannot be opened as a room" in result.stderr
