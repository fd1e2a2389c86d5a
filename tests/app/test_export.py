"""`kata export` writes the ZIP that the page gives: the learner's work, and nothing else."""

import json
import os
import sys
import zipfile

import pytest

from tests.baskets import FIRST_PRICE_ONLY
from workbook.learner import archive

ZIP = "katas-work.zip"
KATA_1 = "katas/k01_add_up_prices"
ALWAYS = {"work.json", ".kata/progress.json"}


def files_of(path):
    with zipfile.ZipFile(path) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist()}


def export(book, *arguments, **keywords):
    result = book.run_kata("export", *arguments, **keywords)
    assert result.returncode == 0, result.stdout
    return result.stdout


def test_it_has_the_learners_files_and_none_of_ours(book):
    book.save(book.kata(1).learner_file, FIRST_PRICE_ONLY)
    book.run_kata("check")
    book.run_kata("reset", "--yes")
    book.save(book.kata(2).learner_file, "# é")
    book.save(book.kata(1).folder / "parts/tax.txt", "20")

    said = export(book)

    files = files_of(book.root / ZIP)
    assert set(files) == ALWAYS | {
        "katas/k02_give_a_discount/basket.py",
        f"{KATA_1}/parts/tax.txt",
        ".kata/history.jsonl",
        ".kata/backups/k01_add_up_prices/basket.1.py",
    }
    assert files["katas/k02_give_a_discount/basket.py"].decode() == "# é"
    assert json.loads(files["work.json"]) == {"format": 1}
    assert f"Wrote {ZIP}, with 2 files of yours" in said
    assert f"that you added:\n  {KATA_1}/parts/tax.txt\n" in said


def test_the_current_kata_is_the_one_that_was_saved_last(book):
    book.run_kata("start", 1, "--test-first")
    book.save(book.kata(2).learner_file, "# begun")
    later = book.kata(2).learner_file.stat().st_mtime + 1
    os.utime(book.kata(2).learner_file, (later, later))

    export(book)

    progress = json.loads(files_of(book.root / ZIP)[".kata/progress.json"])
    assert progress["current"] == book.kata(2).name
    assert progress["test_first"]


def test_a_name_goes_into_the_label(book):
    export(book, "hand-in.zip", "--name", " Zoë O'Neil ")
    label = json.loads(files_of(book.root / "hand-in.zip")["work.json"])
    assert label == {"format": 1, "name": "Zoë O'Neil"}


def test_an_untouched_workbook_is_exported_with_a_remark(book):
    assert "You have not changed any kata's files" in export(book)
    assert set(files_of(book.root / ZIP)) == ALWAYS


def test_what_tools_have_left_in_a_kata_stays_out(book):
    litter = [
        "env/pyvenv.cfg",
        "env/lib/six.py",
        "__pycache__/basket.cpython-311.pyc",
        ".pytest_cache/README.md",
        ".env",
        "basket.py~",
        "Thumbs.db",
        "site/index.html",
        "site/python/workbook.py",
        "an earlier export.zip",
    ]
    for name in litter:
        book.save(book.kata(1).folder / name, "x")

    said = export(book)

    assert set(files_of(book.root / ZIP)) == ALWAYS
    assert f"  {KATA_1}/site\n" in said
    assert "workbook.py" not in said


@pytest.mark.skipif(sys.platform == "win32", reason="Windows allows neither")
def test_a_link_or_a_name_that_cannot_travel_is_named_and_left(book):
    book.save(book.root / "diary.txt", "private")
    (book.kata(1).folder / "notes.txt").symlink_to(book.root / "diary.txt")
    book.save(book.kata(1).folder / "why?.txt", "")

    said = export(book)

    assert set(files_of(book.root / ZIP)) == ALWAYS
    assert f"  {KATA_1}/notes.txt\n" in said
    assert f"  {KATA_1}/why?.txt\n" in said


def test_work_that_the_zip_has_no_place_for_is_named(book):
    tests = book.kata(1).new_tests
    book.save(tests, f"{tests.read_text()}\ndef test_of_mine(): pass\n")
    book.save(book.root / "katas/shared.py", "TAX = 20")
    book.save(book.root / "katas/k01_my_copy/basket.py", "# mine")

    said = export(book)

    assert set(files_of(book.root / ZIP)) == ALWAYS
    assert f"Your changes to the supplied {KATA_1}/{tests.name} stay behind" in said
    assert ":\n  katas/k01_my_copy\n  katas/shared.py\n" in said


class TestAFileThatIsThere:
    @pytest.fixture
    def earlier(self, book):
        book.save(book.root / ZIP, "earlier")
        return book.root / ZIP

    @pytest.mark.parametrize(("typed", "exit_code"), [("n\n", 1), ("", 2)], ids=["no", "nobody"])
    def test_stays_without_a_yes(self, book, earlier, typed, exit_code):
        result = book.run_kata("export", typed=typed)
        assert result.returncode == exit_code
        assert f"{ZIP} is there already. Replace it?" in result.stdout
        assert earlier.read_text() == "earlier"

    @pytest.mark.parametrize(("flags", "typed"), [([], "y\n"), (["--yes"], "")])
    def test_is_replaced_after_a_yes(self, book, earlier, flags, typed):
        export(book, *flags, typed=typed)
        assert set(files_of(earlier)) == ALWAYS

    def test_is_never_replaced_unless_it_is_a_zip(self, book):
        book.save(book.kata(1).learner_file, "# mine")
        export(book, "basket.py", "--yes", cwd=book.kata(1).folder)
        assert book.kata(1).learner_file.read_text() == "# mine"
        assert f"{KATA_1}/basket.py" in files_of(book.kata(1).folder / "basket.py.zip")


def test_a_folder_gets_the_usual_name(book):
    export(book, "..")
    assert set(files_of(book.root.parent / ZIP)) == ALWAYS


def test_a_folder_that_is_not_there_gets_a_sentence(book):
    result = book.run_kata("export", "nowhere/work.zip")
    assert result.returncode == 2
    assert "Could not use nowhere" in result.stdout


@pytest.mark.parametrize(
    ("limit", "data"),
    [("MOST_ZIPPED_MB", os.urandom), ("MOST_UNZIPPED_MB", bytes)],
    ids=["zipped", "unzipped"],
)
def test_work_that_the_page_would_refuse_as_too_big_is_not_written(book, monkeypatch, limit, data):
    monkeypatch.setattr(archive, limit, 0.1)
    (book.kata(1).folder / "film.mp4").write_bytes(data(200_000))

    result = book.run_kata("export")

    assert result.returncode == 2
    assert "too big" in result.stdout
    assert f"The biggest file is {KATA_1}/film.mp4, of 0.2 MB" in result.stdout
    assert not (book.root / ZIP).exists()


def test_progress_of_a_newer_format_is_not_exported_in_part(book):
    book.save(book.root / ".kata/progress.json", '{"format": 2}')
    assert "newer game-loop-katas" in book.run_kata("export").stdout
    assert not (book.root / ZIP).exists()
