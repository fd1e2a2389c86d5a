"""A ZIP of work is uploaded to a page that may have work of its own."""

import json
import shutil
from dataclasses import asdict, replace

import pytest

from tests.baskets import FIRST_PRICE_ONLY
from tests.runs import KATA, a_run
from tests.workbooks import fixture_workbook
from tests.zips import zipped
from workbook.browser.uploading import upload
from workbook.learner.history import History
from workbook.learner.restoring import can_go_back_to_green
from workbook.learner.store import Store
from workbook.run.errors import WorkbookError
from workbook.text.calls import Backup

BASKET = f"katas/{KATA}/basket.py"
BACKUPS = f".kata/backups/{KATA}"
HISTORY = ".kata/history.jsonl"
PROGRESS = ".kata/progress.json"
IN_A_TERMINAL = '"""Your tests. `kata grade` tries them."""\n'
IN_THE_PAGE = '"""Your tests. the Grade button tries them."""\n'


def lines_after_uploading(book, files):
    path = zipped(book.root.with_name("work.zip"), {"work.json": '{"format": 1}', **files})
    [block] = upload(book.catalogue, path).blocks
    return block.lines


def refusal_of(book, files):
    before = files_in(book.root)
    with pytest.raises(WorkbookError) as refusal:
        lines_after_uploading(book, files)
    assert files_in(book.root) == before
    return str(refusal.value)


def files_in(folder):
    paths = [path for path in folder.rglob("*") if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def stored(**keys):
    return json.dumps({"format": 1, **keys})


def history_of(*runs):
    return "".join(f"{stored(**asdict(run))}\n" for run in runs)


def minutes_of_the_runs(book):
    return [run.at / 60 for run in History(book.root).runs(KATA)]


def a_visit(book, minute):
    """The run that the page makes of a kata's starter, as soon as that kata is opened."""
    files = {starter.path.name: starter.text for starter in book.catalogue.starters(book.kata(1))}
    return replace(a_run(minute), files=files)


def test_work_that_is_replaced_gets_a_backup(book):
    book.save(book.kata(1).learner_file, "# here")
    lines = lines_after_uploading(book, {BASKET: "# uploaded"})
    [backup] = [line for line in lines if isinstance(line, Backup)]
    assert backup.path.read_text() == "# here"
    assert book.kata(1).learner_file.read_text() == "# uploaded"


def test_it_says_what_came(book):
    files = {BASKET: "# mine", HISTORY: history_of(a_run(1), a_run(2)), f"{BACKUPS}/a.1.py": ""}
    assert lines_after_uploading(book, files) == ["Your work is back: 1 file, 2 runs, 1 backup."]


class TestWhatIsNotTheLearnersWork:
    def test_a_file_that_has_no_place_in_a_kata_is_named(self, book):
        files = {BASKET: "# mine", "my notes.txt": "Remember."}
        assert "  my notes.txt" in lines_after_uploading(book, files)

    def test_a_long_list_of_those_is_cut_short(self, book):
        files = {f"photos/{number}.jpg": "" for number in range(100)}
        assert lines_after_uploading(book, {BASKET: "# mine", **files})[-1] == "  and 80 more"

    def test_a_kata_that_this_site_lacks_is_named_and_not_counted(self, book):
        files = {BASKET: "# mine", "katas/k22_new/a.py": "", PROGRESS: stored(current="k22_new")}
        Store(book.root).choose(KATA)

        lines = lines_after_uploading(book, files)

        assert lines[0] == "Your work is back: 1 file."
        assert "  katas/k22_new/a.py" in lines
        assert not (book.root / "katas/k22_new").exists()
        assert Store(book.root).progress.current == KATA

    def test_our_files_and_untouched_starters_replace_nothing(self, book):
        files = {f"katas/{name}": data for name, data in files_in(book.root / "katas").items()}
        files[f"katas/{KATA}/README.md"] = "An older brief."
        files[f"katas/{KATA}/{book.kata(1).new_tests.name}"] = "# changed"
        files[BASKET] = "# mine"
        book.save(book.kata(2).learner_file, "# here")
        before = files_in(book.root / "katas")

        lines = lines_after_uploading(book, files)

        assert lines[0] == "Your work is back: 1 file."
        assert "Your changes to the supplied" in lines[1]
        assert files_in(book.root / "katas") == before | {f"{KATA}/basket.py": b"# mine"}

    @pytest.mark.parametrize("has_a_label", [False, True])
    def test_a_zipped_workbook_gets_the_command_that_makes_the_right_zip(self, book, has_a_label):
        if has_a_label:
            book.save(book.root / "work.json", stored())
        path = book.root.with_name("all.zip")
        shutil.make_archive(path.with_suffix(""), "zip", book.root.parent, book.root.name)
        with pytest.raises(WorkbookError, match=r'whole workbook.*"kata export"'):
            upload(book.catalogue, path)


class TestAnUploadThatBringsNothing:
    def test_an_empty_one_is_refused(self, book):
        assert "work.zip has no work in it" in refusal_of(book, {})

    def test_so_is_one_from_a_page_that_was_only_opened(self, book):
        files = {HISTORY: history_of(a_visit(book, 1)), PROGRESS: stored(current=KATA)}
        assert "work.zip has no work in it" in refusal_of(book, files)

    def test_files_that_have_no_place_here_are_given_as_the_reason(self, book):
        sentence = refusal_of(book, {"katas/k22_new/a.py": "# mine"})
        assert "has no work for the katas here" in sentence
        assert "  katas/k22_new/a.py" in sentence

    def test_the_same_zip_again_adds_nothing_and_says_so(self, book):
        book.save(book.root / BACKUPS / "basket.1.py", "# backed up here")
        files = {
            BASKET: "# mine\r\n",
            HISTORY: history_of(a_run(1)),
            f"{BACKUPS}/basket.1.py": "# backed up there",
            PROGRESS: stored(hints_seen={KATA: 1}),
        }
        lines_after_uploading(book, files)
        backups = files_in(book.root / ".kata/backups")

        [line] = lines_after_uploading(book, files)

        assert "All the work in work.zip is here already" in line
        assert files_in(book.root / ".kata/backups") == backups
        assert minutes_of_the_runs(book) == [1]


class TestBackups:
    def test_every_one_keeps_a_name_of_its_own(self, book):
        book.save(book.kata(1).learner_file, "# here")
        book.save(book.root / BACKUPS / "basket.1.py", "# backed up here")
        files = {
            BASKET: "# there",
            f"{BACKUPS}/basket.1.py": "# first there",
            f"{BACKUPS}/basket.2.py": "# second there",
        }

        lines = lines_after_uploading(book, files)

        assert files_in(book.root / ".kata/backups") == {
            f"{KATA}/basket.1.py": b"# backed up here",
            f"{KATA}/basket.2.py": b"# first there",
            f"{KATA}/basket.3.py": b"# second there",
            f"{KATA}/basket.4.py": b"# here",
        }
        assert Backup(book.root / BACKUPS / "basket.4.py") in lines

    def test_code_that_was_set_aside_on_either_side_comes_back(self, book, tmp_path):
        there = fixture_workbook(tmp_path / "there")
        there.save(there.kata(1).learner_file, FIRST_PRICE_ONLY)
        there.run_kata("stepback", 1)
        there.run_kata("export")
        book.save(book.root / BACKUPS / "basket.1.py", "# backed up here")
        book.save(book.kata(1).learner_file, "# before the terminal")
        book.save(book.kata(2).learner_file, "# set aside here")
        book.run_kata("stepback", 2)

        upload(book.catalogue, there.root / "katas-work.zip")

        assert "set aside already" in book.run_kata("stepback", 1).stdout
        book.run_kata("stepback", 1, "--undo")
        book.run_kata("stepback", 2, "--undo")
        assert book.kata(1).learner_file.read_text() == FIRST_PRICE_ONLY
        assert book.kata(2).learner_file.read_text() == "# set aside here"

    def test_a_step_back_whose_backup_did_not_come_points_at_no_other(self, book):
        book.save(book.root / BACKUPS / "basket.1.py", "# backed up here")
        aside = stored(**{KATA: {"backup": "basket.1.py", "put_back": "# mine"}})
        lines_after_uploading(book, {BASKET: "# mine", ".kata/set_aside.json": aside})
        assert Store(book.root).set_aside(KATA) is None


class TestHistories:
    def test_runs_are_in_order_of_time_and_the_last_green_is_the_latest(self, book):
        book.save(book.root / HISTORY, history_of(a_run(1), a_run(2, "G"), a_run(5)))
        lines_after_uploading(book, {HISTORY: history_of(a_run(1), a_run(3), a_run(4, "G"))})

        book.run_kata("reset", 1, "--green", "--yes")

        assert minutes_of_the_runs(book) == [1, 2, 3, 4, 5]
        assert book.kata(1).learner_file.read_text() == "# 4"

    def test_a_clock_that_was_put_back_reorders_nothing(self, book):
        book.save(book.root / HISTORY, history_of(a_run(8)))
        lines_after_uploading(book, {HISTORY: history_of(a_run(8), a_run(2), a_run(3))})
        assert minutes_of_the_runs(book) == [8, 2, 3]

    def test_nor_does_uploading_runs_from_a_fast_clock_again(self, book):
        book.save(book.root / HISTORY, history_of(a_run(8), a_run(2)))
        lines_after_uploading(book, {HISTORY: history_of(a_run(8))})
        assert minutes_of_the_runs(book) == [8, 2]

    def test_opening_the_page_to_upload_is_no_run_of_the_learners(self, book):
        book.save(book.root / HISTORY, history_of(a_visit(book, 9)))
        lines_after_uploading(book, {HISTORY: history_of(a_visit(book, 1), a_run(2, "G"))})
        assert minutes_of_the_runs(book) == [1, 2]

    def test_nor_is_a_look_at_the_kata_on_the_other_side(self, book):
        book.save(book.root / HISTORY, history_of(a_run(1), a_run(3, "G")))
        lines_after_uploading(book, {BASKET: "# mine", HISTORY: history_of(a_visit(book, 2))})
        assert minutes_of_the_runs(book) == [1, 3]

    def test_a_reset_in_the_middle_of_work_stays(self, book):
        book.save(book.root / HISTORY, history_of(a_run(2), a_visit(book, 3)))
        lines_after_uploading(book, {HISTORY: history_of(a_run(1))})
        assert minutes_of_the_runs(book) == [1, 2, 3]

    def test_lines_that_cannot_be_read_are_kept(self, book):
        book.save(book.root / HISTORY, "both\nhere\n")
        lines_after_uploading(book, {BASKET: "# mine", HISTORY: "both\nthere\n"})
        assert (book.root / HISTORY).read_text() == "both\nthere\nhere\n"


class TestProgress:
    def test_the_place_is_the_zips_and_no_hint_is_forgotten(self, book):
        second = book.kata(2).name
        store = Store(book.root)
        store.update(current=KATA, hints_seen={KATA: 3, second: 1})
        older = stored(current=second, test_first=True, hints_seen={KATA: 1, second: 2})

        lines_after_uploading(book, {PROGRESS: older})

        assert store.progress.current == second
        assert store.progress.test_first
        assert store.progress.hints_seen == {KATA: 3, second: 2}

    @pytest.mark.parametrize("files", [{}, {PROGRESS: "{"}], ids=["none", "damaged"])
    def test_a_zip_without_any_leaves_it_as_it_is(self, book, files):
        store = Store(book.root)
        store.update(current=book.kata(2).name, test_first=True)

        lines_after_uploading(book, {BASKET: "# mine", **files})

        assert store.progress.current == book.kata(2).name
        assert store.progress.test_first

    @pytest.mark.parametrize("name", [PROGRESS, ".kata/set_aside.json"])
    def test_a_newer_format_in_the_zip_is_refused(self, book, name):
        assert "newer" in refusal_of(book, {BASKET: "# mine", name: '{"format": 2}'})

    def test_a_newer_format_here_is_not_written_to(self, book):
        book.save(book.root / PROGRESS, '{"format": 2}')
        assert "newer" in refusal_of(book, {BASKET: "# mine"})


class TestTheLineThatTheSiteRewords:
    """It is in each test_mine.py, and is no change by the learner."""

    @pytest.fixture
    def page(self, book):
        book.save(book.catalogue.origin(book.kata(1), "test_mine.py"), IN_THE_PAGE)
        book.save(book.kata(1).mine, IN_THE_PAGE)
        return book

    @pytest.fixture
    def green_in_a_terminal(self, page):
        page.solve(1)
        files = {"basket.py": page.kata(1).solution.text, "test_mine.py": IN_A_TERMINAL}
        History(page.root).add(replace(a_run(1, "G"), files=files))

    @pytest.mark.usefixtures("green_in_a_terminal")
    def test_the_same_code_gets_no_second_light(self, page):
        page.run_kata("check", 1)
        assert page.kept_verdicts(1) == ["green"]

    @pytest.mark.usefixtures("green_in_a_terminal")
    def test_there_is_nothing_to_go_back_to(self, page):
        assert not can_go_back_to_green(page.kata(1))

    def test_a_terminals_untouched_tests_are_no_work(self, page):
        page.save(page.kata(1).mine, "# my tests")
        page.save(page.root / HISTORY, history_of(a_run(1)))
        visit = a_visit(page, 2)
        visit.files["test_mine.py"] = IN_A_TERMINAL
        files = {
            f"katas/{KATA}/basket.py": "# mine",
            f"katas/{KATA}/test_mine.py": IN_A_TERMINAL,
            HISTORY: history_of(visit),
        }
        assert lines_after_uploading(page, files) == ["Your work is back: 1 file."]
