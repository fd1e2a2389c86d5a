"""`kata init --from` brings a learner's work along, and names whatever stays behind."""

import shutil

import pytest

from tests.processes import needs_git
from tests.workbooks import Workbook
from tests.zips import LOOP, WORK, zipped
from workbook.learner import untouched
from workbook.learner.store import Store

OLD_TEXT = "# As an earlier release had it.\n"


@pytest.fixture
def new_root(tmp_path):
    return tmp_path.resolve() / "new"


@pytest.fixture
def upgrade(book, new_root):
    """Make the new workbook from `book`, or from some other work. Return what that says."""

    def run_init(old=book.root):
        result = book.run_kata("init", new_root, "--from", old)
        assert result.returncode == 0, result.stdout
        return result.stdout

    return run_init


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def names_left_behind(said):
    """The names in the indented lists, which come before the commands to type next."""
    lines = said.partition("Next:")[0].splitlines()
    return {line.strip() for line in lines if line.startswith("  ")}


class TestFromAWorkbook:
    def test_the_old_workbook_is_only_read(self, book, upgrade):
        book.solve(4)
        book.run_kata("start", 5)
        before = contents(book.root)
        upgrade()
        assert contents(book.root) == before

    def test_a_katas_files_come_along_byte_for_byte(self, book, upgrade, new_root):
        folder = book.kata(4).folder
        book.solve(4)
        book.kata(4).mine.write_bytes(b"# caf\xe9\r\n")
        book.save(folder / "notes.txt", "mine")

        upgrade()

        new_folder = new_root / "katas" / folder.name
        for name in ("game_loop.py", "test_mine.py", "notes.txt"):
            assert (new_folder / name).read_bytes() == (folder / name).read_bytes()

    def test_a_starter_that_was_never_touched_is_the_new_one(self, book, upgrade, new_root):
        book.save(book.kata(1).solution.path, OLD_TEXT)
        book.save(book.kata(2).learner_file, OLD_TEXT)
        upgrade()
        assert Workbook(new_root).kata(2).learner_file.read_text() != OLD_TEXT

    def test_progress_and_backups_come_along(self, book, upgrade, new_root):
        store = Store(book.root)
        store.back_up(book.kata(4).mine)
        store.update(test_first=True, hints_seen={book.kata(4).name: 2})
        store.choose(book.kata(5).name)

        upgrade()

        progress = Store(new_root).progress
        assert progress.current == book.kata(5).name
        assert progress.test_first
        assert progress.hints_seen == {book.kata(4).name: 2}
        assert len(list(new_root.glob(".kata/backups/*/*"))) == 1

    def test_own_files_come_along_from_any_folder(self, book, upgrade, new_root):
        names = [
            "my_game.py",
            "NOTES.md",
            "katas/shared.py",
            "notebooks/mine.ipynb",
            "tests/test_game.py",
            ".vscode/settings.json",
        ]
        for name in names:
            book.save(book.root / name, f"# {name}")
        shutil.copytree(book.kata(4).folder, book.root / "katas/k04 copy")

        upgrade()

        for name in names:
            assert (new_root / name).read_text() == f"# {name}"
        assert (new_root / "katas/k04 copy/game_loop.py").exists()

    def test_what_tools_make_stays_behind(self, book, upgrade, new_root):
        names = ["env/pyvenv.cfg", ".git/HEAD", "__pycache__/a.pyc", "workbook/old.py"]
        for name in names:
            book.save(book.root / name, "")
        upgrade()
        assert [name for name in names if (new_root / name).exists()] == []

    def test_a_changed_supplied_test_is_named(self, book, upgrade):
        book.save(book.kata(1).new_tests, "# mine")
        assert "test_run_until_stopped.py stay behind" in upgrade()

    def test_any_other_changed_file_is_named(self, book, upgrade):
        names = {"notebooks/02_catching_up.ipynb", "conftest.py"}
        for name in names:
            book.save(book.root / name, "# mine")
        assert names_left_behind(upgrade()) == names

    def test_an_added_setting_comes_along(self, book, upgrade, new_root):
        book.set_time_limit(5)
        said = upgrade()
        assert "[pytest]\nkata_time_limit = 5\n" in (new_root / "pytest.ini").read_text()
        assert names_left_behind(said) == set()

    def test_a_changed_setting_is_named(self, book, upgrade):
        book.edit(book.root / "pytest.ini", "spool = 20", "spool = 500")
        assert names_left_behind(upgrade()) == {"pytest.ini"}

    def test_files_that_only_the_release_has_changed_are_not_named(self, book, upgrade, new_root):
        for name in ("README.md", "LICENSE", "docs/dropped_since.md"):
            book.save(book.root / name, OLD_TEXT)
        untouched.write_checksums(book.root)
        book.save(book.root / "README.md", "# My notes")

        assert names_left_behind(upgrade()) == {"README.md"}
        assert not (new_root / "docs/dropped_since.md").exists()

    def test_a_zip_that_was_unpacked_over_it_hides_nothing(self, book, upgrade, new_root, tmp_path):
        book.save(book.root / "my_game.py", "# mine")
        shutil.unpack_archive(zipped(tmp_path / "work.zip", WORK), book.root)

        upgrade()

        assert (new_root / "my_game.py").read_text() == "# mine"
        assert (new_root / LOOP).read_text("utf-8") == WORK[LOOP]

    def test_a_folder_that_is_no_workbook_makes_nothing(self, book, new_root):
        assert book.run_kata("init", new_root, "--from", "docs").returncode == 2
        assert not new_root.exists()


@needs_git
class TestFromAClone:
    @pytest.fixture
    def clone(self, book, tmp_path):
        """A clone of a version of the project that has no checksums."""
        names = ["README.md", "LICENSE", "conftest.py", ".ci/run", "tests/a.py", "tests/b.py"]
        for name in names:
            book.save(book.root / name, OLD_TEXT)
        book.commit()
        book.git("clone", ".", tmp_path / "clone")
        return Workbook(tmp_path / "clone")

    def test_an_untouched_clone_leaves_nothing_to_name(self, clone, upgrade):
        assert "stay behind" not in upgrade(clone.root)

    def test_only_what_the_learner_changed_is_named(self, clone, upgrade):
        clone.save(clone.root / "README.md", "# committed")
        clone.commit()
        clone.save(clone.root / "conftest.py", "# not committed")
        clone.save(clone.root / "tests/a.py", "# not committed")
        clone.save(clone.root / "tests/mine.py", "# added")

        said = upgrade(clone.root)

        expected = {"README.md", "conftest.py", "tests/a.py", "tests/mine.py"}
        assert names_left_behind(said) == expected


class TestFromTheSitesZip:
    def assert_has_the_work(self, root):
        assert (root / LOOP).read_text("utf-8") == WORK[LOOP]
        assert Workbook(root).json("review")["kata"] == "k05_stale_previous_time"
        assert Store(root).progress.test_first

    def test_as_it_was_downloaded(self, upgrade, new_root, tmp_path):
        upgrade(zipped(tmp_path / "work.zip", WORK))
        self.assert_has_the_work(new_root)

    def test_unpacked(self, upgrade, new_root, tmp_path):
        shutil.unpack_archive(zipped(tmp_path / "work.zip", WORK), tmp_path / "unpacked")
        upgrade(tmp_path / "unpacked")
        self.assert_has_the_work(new_root)

    @pytest.mark.parametrize("slash", ["/", "\\"], ids=["slashes", "backslashes"])
    def test_unpacked_and_zipped_again(self, upgrade, new_root, tmp_path, slash):
        files = {f"katas-work/{name}".replace("/", slash): text for name, text in WORK.items()}
        upgrade(zipped(tmp_path / "work.zip", files))
        self.assert_has_the_work(new_root)

    def test_every_added_file_is_brought_or_named(self, upgrade, new_root, tmp_path):
        in_a_kata = "katas/k02_draw_after_update/test_mine (1).py"
        in_a_kata_that_we_lack = "katas/k99_new/a.py"
        files = WORK | {in_a_kata: "# mine", in_a_kata_that_we_lack: "# new", "my notes.txt": ""}

        said = upgrade(zipped(tmp_path / "work.zip", files))

        assert (new_root / in_a_kata).read_text() == "# mine"
        assert (new_root / in_a_kata_that_we_lack).read_text() == "# new"
        assert names_left_behind(said) == {"my notes.txt"}

    def test_one_with_no_work_makes_a_workbook_and_says_so(self, upgrade, tmp_path):
        said = upgrade(zipped(tmp_path / "work.zip", {"work.json": WORK["work.json"]}))
        assert "work.zip has no work in it" in said
        assert "Copied" not in said

    def test_one_that_is_not_there_gets_a_sentence(self, book, new_root):
        said = book.run_kata("init", new_root, "--from", "katas-work.zip").stdout
        assert "There is no katas-work.zip" in said
        assert not new_root.exists()
