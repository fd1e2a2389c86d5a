"""Adding, renaming and deleting a file in the page."""

import pytest

from workbook.browser.changes import WatchedFiles
from workbook.browser.files import change_file
from workbook.run.errors import WorkbookError
from workbook.text.calls import Backup


@pytest.fixture
def kata(book):
    kata = book.kata(1)
    (kata.folder / "tests_more.py").write_text("# mine")
    return kata


def backup_in(answer):
    [backup] = [line for line in answer.blocks[0].lines if isinstance(line, Backup)]
    return backup.path


@pytest.mark.parametrize("name", ["test_parts.py", "Parts2.py", "approved-frames.txt"])
def test_a_new_file_is_empty(kata, name):
    change_file(kata, old=None, new=name)
    assert (kata.folder / name).read_text() == ""


def test_spaces_around_a_name_are_dropped(kata):
    change_file(kata, old=None, new=" parts.py ")
    assert (kata.folder / "parts.py").exists()


def test_a_renamed_file_keeps_its_text_and_gets_a_backup(kata):
    answer = change_file(kata, old="tests_more.py", new="test_more.py")
    assert (kata.folder / "test_more.py").read_text() == "# mine"
    assert not (kata.folder / "tests_more.py").exists()
    assert backup_in(answer).read_text() == "# mine"


def test_a_capital_letter_can_be_corrected(kata):
    change_file(kata, old="tests_more.py", new="Tests_more.py")
    assert "Tests_more.py" in [path.name for path in kata.folder.iterdir()]


def test_a_deleted_file_gets_a_backup(kata):
    answer = change_file(kata, old="tests_more.py", new=None)
    assert not (kata.folder / "tests_more.py").exists()
    assert backup_in(answer).read_text() == "# mine"


@pytest.mark.parametrize(
    "name", ["", "parts", "my parts.py", "../parts.py", ".parts.py", "<b>.py", "a" * 300 + ".py"]
)
def test_a_wrong_name_gets_a_sentence_and_nothing_changes(kata, name):
    with pytest.raises(WorkbookError, match="letters, digits"):
        change_file(kata, old="tests_more.py", new=name)
    assert (kata.folder / "tests_more.py").read_text() == "# mine"


@pytest.mark.parametrize("name", ["basket.py", "Basket.py", "kata.toml", "test_add_up_prices.py"])
def test_a_name_that_is_taken_is_refused(kata, name):
    with pytest.raises(WorkbookError, match="already"):
        change_file(kata, old="tests_more.py", new=name)


@pytest.mark.parametrize("name", ["basket.py", "test_mine.py", "test_add_up_prices.py", "hints.md"])
def test_a_file_that_came_with_the_kata_stays(kata, name):
    with pytest.raises(WorkbookError, match="came with the kata"):
        change_file(kata, old=name, new=None)
    assert (kata.folder / name).exists()


def test_the_page_is_told_of_the_file_that_went_and_the_files_that_came(book, kata):
    files = WatchedFiles(book.root)
    files.watch(kata.folder)
    files.watch(book.root / ".kata")
    change_file(kata, old="tests_more.py", new="test_more.py")
    assert files.removed() == [f"katas/{kata.name}/tests_more.py"]
    assert files.changed() == [
        f"katas/{kata.name}/test_more.py",
        f".kata/backups/{kata.name}/tests_more.1.py",
    ]
