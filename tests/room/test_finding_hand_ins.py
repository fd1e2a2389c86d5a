"""Hand-ins are found however they were delivered, and whatever else is there is named."""

import os
import sys
import zipfile

import pytest

from tests.hand_ins import HISTORY, LOOP, Table, hand_in, inside, work, write, zip_of

DELIVERIES = {
    "a ZIP": {"ada.zip": hand_in("Ada")},
    "renamed": {"homework.txt": hand_in("Ada")},
    "unpacked": inside("ada", work("Ada")),
    "zipped again": {"ada.zip": zip_of(inside("katas-work", work("Ada")))},
    "in a folder": {"week 1/ada/katas-work (1).zip": hand_in("Ada")},
    "three ZIPs deep": {"all.zip": zip_of({"ada/a.zip": zip_of({"b.zip": hand_in("Ada")})})},
    "with backslashes": {
        "ada.zip": zip_of({name.replace("/", "\\"): data for name, data in work("Ada").items()})
    },
    "with a dot in front": {"ada.zip": zip_of(inside(".", work("Ada")))},
    "with litter": {
        "all.zip": zip_of({"a.zip": hand_in("Ada"), "__MACOSX/._a.zip": "x", "Thumbs.db": "x"}),
        ".DS_Store": "x",
    },
    "with a receipt from Blackboard": {
        "Katas_ada_attempt_2026-01-02-10-11-12_katas-work.zip": hand_in("Ada"),
        "Katas_ada_attempt_2026-01-02-10-11-12.txt": "Name: Ada",
    },
}
FOREIGN = {
    "essay.pdf": (b"%PDF", "essay.pdf is not"),
    "essay.docx": (zip_of({"word/document.xml": "x"}), "essay.docx is a ZIP with no work"),
    "cut.zip": (hand_in()[:-30], "cut.zip is damaged"),
    "empty.zip": (b"", "empty.zip is damaged"),
    "new.zip": (zip_of({"work.json": '{"format": 2}'}), "new.zip comes from a newer"),
    "bzip.zip": (zip_of(work(), zipfile.ZIP_BZIP2), "bzip.zip has a password, or"),
}


@pytest.mark.parametrize("files", DELIVERIES.values(), ids=DELIVERIES)
def test_a_hand_in_is_found(tmp_path, files):
    table = Table(write(tmp_path, files))
    assert table.names == ["Ada"]
    assert table.column("done") == [True]
    assert table.said == ""


@pytest.mark.parametrize("name", FOREIGN)
def test_another_file_is_named_and_the_rest_are_counted(tmp_path, name):
    content, sentence = FOREIGN[name]
    table = Table(write(tmp_path, {"all.zip": zip_of({name: content, "z.zip": hand_in("Zoe")})}))
    assert table.names == ["Zoe"]
    assert f"all.zip/{sentence}" in table.said


def test_a_zipped_workbook_is_read_without_its_environment(tmp_path):
    files = work()
    del files["work.json"]
    files["solutions/k01_run_until_stopped/bugs.toml"] = ""
    files[".venv/lib/python.zip"] = hand_in("Nobody")
    files[LOOP.replace("game_loop.py", "env/pyvenv.cfg")] = ""
    files[LOOP.replace("game_loop.py", "env/test_library.py")] = "def test_it(): pass"
    files["katas-work.zip"] = hand_in()

    table = Table(write(tmp_path, {"ada.zip": zip_of(inside("my-katas", files))}))

    assert table.names == ["ada"]
    assert table.column("done") == [True]
    assert table.said == ""


def test_a_zip_that_was_unpacked_among_the_others_hides_none(tmp_path):
    table = Table(write(tmp_path, {**work("Ada"), "bob.zip": hand_in("Bob")}))
    assert table.names == ["Ada", "Bob"]


def test_a_path_that_is_not_there_is_named(tmp_path):
    write(tmp_path, {"ada.zip": hand_in()})
    table = Table(tmp_path / "nothing", tmp_path / "ada.zip")
    assert table.names == ["ada"]
    assert "nothing could not be read" in table.said


def test_a_path_that_is_given_twice_counts_once(tmp_path):
    write(tmp_path, {"ada.zip": hand_in()})
    assert Table(tmp_path, tmp_path / "ada.zip").names == ["ada"]


def test_a_students_empty_folder_is_named(tmp_path):
    (tmp_path / "Bob").mkdir()
    assert "Bob is empty" in Table(write(tmp_path, {"ada.zip": hand_in()})).said


def test_a_folder_full_of_other_things_takes_a_few_lines(tmp_path):
    photos = {f"photos/{number}.jpg": "x" for number in range(50)}
    said = Table(write(tmp_path, {**photos, "ada.zip": hand_in()})).said
    assert len(said.splitlines()) == 6
    assert "photos has 45 more" in said


def test_accents_survive_a_zip_that_does_not_say_it_is_utf_8(tmp_path):
    as_a_mac_writes_it = "Zoe\N{COMBINING DIAERESIS}".encode()
    data = zip_of({"XXXXX.zip": hand_in()}).replace(b"XXXXX", as_a_mac_writes_it)
    assert Table(write(tmp_path, {"all.zip": data})).names == ["Zoë"]


@pytest.mark.skipif(sys.platform == "win32", reason="it needs links and FIFOs")
class TestWhatIsNoPlainFile:
    def test_a_link_in_a_circle_is_not_followed(self, tmp_path):
        (tmp_path / "again").symlink_to(tmp_path)
        table = Table(write(tmp_path, {"ada.zip": hand_in()}))
        assert table.names == ["ada"]
        assert "again is a link" in table.said

    def test_a_link_is_followed_if_it_is_the_path(self, tmp_path):
        write(tmp_path, {"work.zip": hand_in()})
        (tmp_path / "ada.zip").symlink_to(tmp_path / "work.zip")
        assert Table(tmp_path / "ada.zip").names == ["ada"]

    @pytest.mark.parametrize("name", ["pipe.zip", f"ada/{HISTORY}"])
    def test_a_fifo_is_not_opened(self, tmp_path, name):
        write(tmp_path, inside("ada", work()))
        (tmp_path / name).unlink(missing_ok=True)
        os.mkfifo(tmp_path / name)
        assert f"{name} is a link, or" in Table(tmp_path).said
