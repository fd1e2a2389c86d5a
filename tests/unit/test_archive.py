"""Reading a ZIP of work."""

import pytest

from tests.zips import LOOP, WORK, zipped
from workbook.learner import archive
from workbook.run.errors import WorkbookError


@pytest.fixture
def read(tmp_path):
    """Zip some files, and read that ZIP."""
    return lambda files: archive.read_archive(zipped(tmp_path / "work.zip", files))


@pytest.mark.parametrize(
    ("files", "sentence"),
    [
        ({"a.txt": ""}, "not a ZIP of work.*kata export"),
        ({"work.json": "["}, "not a ZIP of work"),
        ({"work.json": '{"format": 2}'}, "newer"),
        (WORK | {"big": "0" * 2_000_000}, "too big.*kata export"),
    ],
)
def test_a_wrong_zip_gets_a_sentence(read, monkeypatch, files, sentence):
    monkeypatch.setattr(archive, "MOST_UNZIPPED_MB", 1)
    with pytest.raises(WorkbookError, match=sentence):
        read(files)


@pytest.mark.parametrize(
    "name",
    [
        "../a.py",
        "/a.py",
        "katas/k01_a/../../a.py",
        "katas/k01_a/..\\a.py",
        "katas/k01_a/ ../a.py",
        "katas/k01_a/c:a.py",
        "katas/k01_a/.hidden",
        "conftest.py",
    ],
)
def test_a_file_that_is_no_work_is_named_and_not_taken(read, name):
    unzipped = read(WORK | {name: ""})
    assert set(unzipped.work) == {LOOP, ".kata/progress.json"}
    assert unzipped.left_out == [name.replace("\\", "/")]


@pytest.mark.parametrize(
    "name",
    [
        "katas/k01_a/my notes.txt",
        "katas/k01_a/test_mine (1).py",
        "katas/k01_a/old tries/Zoë's loop, take 2.py",
        ".kata/backups/k01_a/test_mine (1).1.py",
    ],
)
def test_a_file_of_any_everyday_name_is_work(read, name):
    assert read(WORK | {name: "mine"}).work[name] == b"mine"


def test_paths_with_backslashes_are_read_as_paths(read):
    files = {f"katas-work/{name}".replace("/", "\\"): text for name, text in WORK.items()}
    files["katas-work\\katas\\"] = ""
    assert read(files) == read(WORK)


def test_caches_and_the_label_are_left_out_without_a_word(read):
    litter = {".kata/verdicts.json": "", "__MACOSX/._work.json": "", "katas/.DS_Store": ""}
    assert read(WORK | litter).left_out == []


def test_a_cache_in_a_katas_folder_is_no_work(read):
    assert read(WORK | {"katas/k01_a/__pycache__/a.pyc": ""}) == read(WORK)
