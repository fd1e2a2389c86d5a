"""A golden master in syrupy."""

import zipfile

import pytest

from tests.plugins.using import (
    add_options,
    assert_done,
    caught,
    each_front_end,
    files_of,
    needs,
    says_done,
    use_the_settings_of_an_earlier_release,
)

pytestmark = needs("syrupy")

GOLDEN_RECEIPT = """
def test_receipt(snapshot):
    assert receipt([30, 20]) == snapshot
"""
GOLDEN_TOTAL = """
class TestTotal:
    def test_total(self, snapshot):
        assert total([7, 2]) == snapshot
"""
UPDATE = "katas/k03_print_a_receipt --snapshot-update"


@pytest.fixture(autouse=True)
def _sessions_stay_apart(monkeypatch):
    """syrupy caches a file under the id() of its session, which a later run here could get too."""
    from syrupy.session import SnapshotSession

    sessions = []
    start = SnapshotSession.start

    def keep_and_start(session):
        sessions.append(session)
        start(session)

    monkeypatch.setattr(SnapshotSession, "start", keep_and_start)


def record(book, number):
    return book.run_pytest(book.kata(number).folder, "--snapshot-update")


@pytest.fixture
def unrecorded(book):
    book.solve(3)
    book.write_tests(3, GOLDEN_RECEIPT)
    return book


@pytest.fixture
def recorded(unrecorded):
    record(unrecorded, 3)
    return unrecorded


@each_front_end
def test_a_missing_snapshot_is_red_and_the_screen_gives_the_command(unrecorded, check):
    output = check(unrecorded).stdout
    assert "RED" in output
    assert "does not exist" in output
    assert UPDATE in output


def test_in_a_workbook_of_an_earlier_release_the_command_names_the_plugin(unrecorded):
    use_the_settings_of_an_earlier_release(unrecorded)
    assert f"{UPDATE} -p syrupy" in unrecorded.run_kata("check").stdout


def test_the_run_that_updates_succeeds_and_has_no_verdict(unrecorded):
    result = record(unrecorded, 3)
    assert result.returncode == 0
    assert "no verdict" in result.stdout
    assert not says_done(result)
    assert unrecorded.kept_verdicts(3) == []


def test_it_catches_the_bugs_and_no_file_changes(recorded):
    before = files_of(recorded.kata(3))
    assert recorded.is_done(3)
    assert recorded.json("mutate", 3)["unnoticed"] == []
    assert files_of(recorded.kata(3)) == before


@each_front_end
def test_a_mismatch_shows_the_lines_that_differ(recorded, check):
    recorded.solve(3, "total ", "sum ")
    output = check(recorded).stdout
    assert "-   'total 50'," in output
    assert "+   'sum 50'," in output
    assert UPDATE in output


def test_kata_never_updates_even_if_pytest_ini_asks_for_it(recorded):
    add_options(recorded, "--snapshot-update")
    recorded.solve(3, "total ", "sum ")
    before = files_of(recorded.kata(3))
    assert recorded.json("check", 3)["failures"][0]["test"] == "test_receipt"
    assert len(caught(recorded, 3)) == 2
    assert files_of(recorded.kata(3)) == before


def test_an_update_deletes_no_snapshot_while_the_code_does_not_load(recorded):
    recorded.save(recorded.kata(3).learner_file, "def (")
    before = files_of(recorded.kata(3))
    record(recorded, 3)
    assert files_of(recorded.kata(3)) == before


@pytest.fixture
def in_the_next_kata(book):
    book.solve(1)
    book.write_tests(1, GOLDEN_TOTAL)
    book.save(book.kata(1).folder / "test_more.py", book.kata(1).mine.read_text())
    record(book, 1)
    book.solve(2)
    return book


def test_it_keeps_running_in_a_later_kata(in_the_next_kata):
    book = in_the_next_kata
    before = files_of(book.kata(1))
    assert "1 snapshot passed" in record(book, 2).stdout
    assert files_of(book.kata(1)) == before
    assert_done(book.run_kata("check", 2))


def test_a_changed_snapshot_of_an_earlier_kata_changes_a_cached_verdict(in_the_next_kata):
    book = in_the_next_kata
    assert book.is_done(2)
    book.edit(book.kata(1).folder / "__snapshots__" / "test_mine.ambr", "9", "8")
    assert not book.is_done(2)


def test_snapshots_are_exported(recorded, tmp_path):
    recorded.run_kata("export", tmp_path / "work.zip")
    with zipfile.ZipFile(tmp_path / "work.zip") as archive:
        assert "katas/k03_print_a_receipt/__snapshots__/test_mine.ambr" in archive.namelist()
