"""Each way of installing gives a workbook that works. No test here touches a package index."""

import shutil
import site
import sys
import venv
import zipfile
from pathlib import Path

import pytest

from tests.workbooks import Workbook, run
from workbook.course.clean_copy import PACKAGE, copy_course, copy_folder
from workbook.learner.store import Store

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
BIN = "Scripts" if sys.platform == "win32" else "bin"
UV = [sys.executable, "-m", "uv", "--no-cache", "--offline"]
NO_INDEX = ["--no-index", "--no-deps", "--no-build-isolation"]


def succeed(command, cwd, env=None):
    result = run(command, cwd, env=env)
    assert result.returncode == 0, result.stdout
    return result.stdout


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    """A git URL and a wheel, both from a clone in which a learner has been at work."""
    clone = tmp_path_factory.mktemp("used") / "clone"
    copy_course(clone)
    copy_folder(PACKAGE, clone / "workbook")
    used = Workbook(clone)
    used.solve(1)
    used.write_tests(1, "# private")
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    for command in (["init"], ["add", "."], [*identity, "commit", "--no-gpg-sign", "-m", "-"]):
        succeed(["git", *command], clone)
    succeed([sys.executable, "-m", "hatchling", "build", "-t", "wheel"], clone)
    return {"git": f"git+{clone.as_uri()}", "wheel": next(clone.glob("dist/*.whl"))}


def environment_with_the_dependencies(folder):
    """A new virtual environment that borrows this one's libraries, but not its project."""
    venv.create(folder)
    python = folder / BIN / "python"
    purelib = succeed(
        [python, "-c", "import sysconfig; print(sysconfig.get_path('purelib'))"], folder
    )
    Path(purelib.strip(), "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    return python


def test_the_wheel_installs_one_package_and_none_of_the_learners_work(sources):
    with zipfile.ZipFile(sources["wheel"]) as wheel:
        names = wheel.namelist()
        assert {name.split("/")[0] for name in names if "dist-info" not in name} == {"workbook"}
        kata = "workbook/packaged/katas/k01_run_until_stopped"
        assert b"while" not in wheel.read(f"{kata}/game_loop.py")
        assert b"private" not in wheel.read(f"{kata}/test_mine.py")


@pytest.mark.parametrize("source", ["wheel", "git"])
@pytest.mark.parametrize("tool", ["pip", "uv"])
def test_init_makes_a_working_workbook(sources, tmp_path, tool, source):
    python = environment_with_the_dependencies(tmp_path / "env")
    install = {
        "pip": [python, "-m", "pip", "install", "--ignore-installed"],
        "uv": [*UV, "pip", "install", "--python", python],
    }[tool]
    succeed([*install, *NO_INDEX, sources[source]], tmp_path)
    kata = python.with_name("kata")
    said = succeed([kata, "init", "my katas"], tmp_path)
    root = tmp_path / "my katas"

    if sys.platform != "win32":  # type the printed commands into a shell, as they stand
        commands = said.partition("Next:\n")[2].strip() + " check"
        assert "RED: a running game is updated" in run(["sh", "-ec", commands], tmp_path).stdout
    tests = Workbook(root)[1].new_tests
    tests.unlink()
    succeed([kata, "reset", "--tests", "--yes"], root)
    assert tests.exists()
    if (tool, source) == ("pip", "wheel"):  # the four workbooks are the same files
        assert " passed" in succeed([python, "-m", "pytest", "solutions/k15_drive_pygame"], root)
        assert "draws" in succeed([python, "-m", "solutions.sample", "--seconds", "0.1"], root)
        nbval = ["-p", "nbval", "--nbval", "--nbval-current-env", "notebooks/02_catching_up.ipynb"]
        succeed([python, "-m", "pytest", *nbval], root)


def test_init_refuses_a_folder_that_is_not_empty(book):
    result = book.kata("init", "katas")
    assert (result.returncode, "not an empty folder" in result.stdout) == (2, True)


def test_an_upgrade_brings_the_work_and_leaves_the_old_workbook_alone(book):
    def contents():
        return {path: path.read_bytes() for path in book.root.rglob("*") if path.is_file()}

    book.solve(4)
    book[4].mine.write_bytes(b"# caf\xe9\r\n")
    book.save(book[4].folder / "notes.txt", "mine")
    for old_version in (book[1].solution.path, book[2].learner_file):
        book.save(old_version, book[1].solution.text.replace("A game loop", "An old loop"))
    store = Store(book.root)
    store.back_up(book[4].mine)
    store.update(test_first=True, hints_seen={book[4].name: 2})
    store.choose(book[5].name)
    before = contents()

    assert book.kata("init", "../new", "--from", ".").returncode == 0

    new = Workbook(book.root.parent / "new")
    assert contents() == before
    for name in ("game_loop.py", "test_mine.py", "notes.txt"):
        assert (new[4].folder / name).read_bytes() == (book[4].folder / name).read_bytes()
    assert "An old loop" not in new[2].learner_file.read_text()
    progress = Store(new.root).progress
    assert (progress.current, progress.test_first) == (book[5].name, True)
    assert progress.hints_seen == {book[4].name: 2}
    assert len(list(new.root.glob(".kata/backups/*/*"))) == 1


def test_an_upgrade_from_something_else_makes_nothing(book):
    assert book.kata("init", "../new", "--from", "docs").returncode == 2
    assert not (book.root.parent / "new").exists()


def test_a_workbook_made_from_a_clone_can_restore_its_tests_and_names_what_stays_behind(book):
    book.kata("init", "../new")
    new = Workbook(book.root.parent / "new")
    new.save(new[1].new_tests, "# mine")
    new.save(new.root / "katas/shared.py", "# mine")
    said = new.kata("init", "../newer", "--from", ".", GIT_DIR="nowhere").stdout
    assert "test_run_until_stopped.py stay behind" in said
    assert (book.root.parent / "newer/katas/shared.py").exists()
    assert new.kata("reset", "--yes", GIT_DIR="nowhere").returncode == 0
    assert new[1].new_tests.read_text() == book[1].new_tests.read_text()
