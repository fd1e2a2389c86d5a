"""The file that the sample records to, and replaying it with no window."""

import errno
import re
import runpy
from contextlib import closing

import pytest

from solutions.sample import recording
from solutions.sample.error import SampleError
from solutions.sample.recording import Recorder, Recording, read, replay
from solutions.sample.rules import Phase
from tests.workbooks import ROOT

# Players keep such files, so this one has to go on giving the same game.
FORMAT_1 = """\
game-loop-katas sample recording, format 1
seed 5
jump 10
jump 118
jump 180
400 updates
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "my game é.txt"


def record(path, seed, presses):
    with closing(Recorder(path, seed)) as recorder:
        for jump in presses:
            recorder.add(jump)


def test_what_was_recorded_is_read_back(path):
    record(path, 7, [False, True, False, True, False])
    assert read(path) == Recording(seed=7, jumps=frozenset({2, 4}), updates=5)


def test_the_recorder_writes_format_1(path):
    record(path, 5, [update in (10, 118, 180) for update in range(1, 401)])
    assert path.read_bytes() == FORMAT_1.encode()


def test_the_file_is_whole_after_every_update(path):
    with closing(Recorder(path, 7)) as recorder:
        for updates in range(1, 120):
            recorder.add(jump=updates % 9 == 0)
            assert read(path).updates == updates


def test_a_recording_of_format_1_gives_its_game(path):
    path.write_text(FORMAT_1.replace("400", "220"))
    world = replay(path)
    assert world.score == 1
    assert world.phase is Phase.CRASHED
    assert [obstacle.left for obstacle in world.obstacles] == [1080, 1670, 2335, 3026]


@pytest.mark.parametrize(
    "saved",
    [
        FORMAT_1.replace("\n", "\r\n").encode(),
        FORMAT_1.encode("utf-8-sig"),
        FORMAT_1.strip().encode(),
        FORMAT_1.replace("\n", " \n\n").encode(),
    ],
    ids=["CRLF", "BOM", "no last newline", "spaces and blank lines"],
)
def test_a_file_as_editors_save_it_is_read_like_a_clean_one(path, saved):
    path.write_bytes(saved)
    assert read(path) == Recording(seed=5, jumps=frozenset({10, 118, 180}), updates=400)


def test_wherever_a_file_is_cut_off_it_says_so(path):
    for length in range(len(FORMAT_1.strip())):
        path.write_text(FORMAT_1[:length])
        with pytest.raises(SampleError, match="is cut off"):
            read(path)


@pytest.mark.parametrize("content", [b"\x89PNG\r\n\x1a\n\xff", b'{"format": 1}', b"seed 5\n"])
def test_a_foreign_file_is_named_as_one(path, content):
    path.write_bytes(content)
    with pytest.raises(SampleError, match="is not a recording of the sample"):
        read(path)


def test_a_later_format_is_not_guessed_at(path):
    path.write_text(FORMAT_1.replace("format 1", "format 12"))
    with pytest.raises(SampleError, match="has format 12, and this sample reads format 1"):
        read(path)


@pytest.mark.parametrize("line", ["jump", "jump -3", "duck 4", "jump " + "9" * 5000, "\x1b[2J"])
def test_a_damaged_line_is_named(path, line):
    path.write_text(FORMAT_1.replace("jump 118", line))
    with pytest.raises(SampleError, match="is damaged: line 4 should be like 'jump 12'"):
        read(path)


def test_a_damaged_seed_is_named(path):
    path.write_text(FORMAT_1.replace("seed 5", "seed five"))
    with pytest.raises(SampleError, match="is damaged: line 2 should be like 'seed 12'"):
        read(path)


def test_too_large_a_file_is_refused(path):
    with path.open("w") as file:
        file.write(FORMAT_1)
        file.truncate(recording.MOST_MB * 10**6 + 1)
    with pytest.raises(SampleError, match="is over 10 MB"):
        read(path)


def test_too_long_a_game_is_refused(path):
    path.write_text(FORMAT_1.replace("400", "999999999"))
    with pytest.raises(SampleError, match="has over 500,000 updates"):
        read(path)


def test_the_recorder_stops_before_its_file_gets_too_long_to_read(path, monkeypatch):
    monkeypatch.setattr(recording, "MOST_UPDATES", 3)
    with pytest.raises(SampleError, match="is full"):
        record(path, 7, [True] * 4)
    assert read(path).updates == 3


def test_a_missing_file_gets_a_sentence(path):
    with pytest.raises(SampleError, match=re.escape(f"Cannot read {path}: No such file")):
        read(path)


def test_a_file_is_never_recorded_over(path):
    path.write_text("the only proof of the crash")
    with pytest.raises(SampleError, match="already exists"):
        Recorder(path, 7)
    assert path.read_text() == "the only proof of the crash"


def test_a_missing_folder_gets_a_sentence(path):
    with pytest.raises(SampleError, match="Cannot record to"):
        Recorder(path / "game.txt", 7)


def test_a_game_that_never_began_leaves_no_file(path):
    record(path, 7, [])
    assert not path.exists()


def test_a_full_disk_gets_a_sentence(path, monkeypatch):
    def write(data):
        raise OSError(errno.ENOSPC, "No space left on device")

    with closing(Recorder(path, 7)) as recorder:
        recorder.add(jump=True)
        monkeypatch.setattr(recorder._file, "write", write)
        with pytest.raises(SampleError, match="No space left on device"):
            recorder.add(jump=False)
    assert read(path).updates == 1


def test_the_manuals_recording_passes_the_manuals_test(tmp_path):
    page = (ROOT / "docs/sample.md").read_text(encoding="utf-8")
    (tmp_path / "crash.txt").write_text(re.search(r"```text\n(.*?)```", page, re.DOTALL)[1])
    (tmp_path / "example.py").write_text(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1])
    example = runpy.run_path(tmp_path / "example.py")
    example["test_the_recorded_game_plays_to_its_end"]()


def test_the_manual_states_the_real_limits():
    page = (ROOT / "docs/sample.md").read_text(encoding="utf-8")
    assert f"{recording.MOST_UPDATES:,} updates" in page
    assert f"{recording.MOST_MB} MB" in page
