"""Work goes from the page to a terminal, and back."""

import os
import zipfile

import pytest

from tests.browsers import Learner
from tests.end_to_end.page.samples import SOLVED
from tests.releases import SECOND_PAGES_ZIP
from tests.workbooks import Workbook

KATA_9 = "k09_survive_a_stall"


def files_of(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_work_goes_to_a_terminal_and_comes_back(learner, book, tmp_path):
    learner.go_to(9)
    learner.ask("Hint")
    learner.save(f"# é\n{SOLVED[9]}")
    downloaded = learner.download(tmp_path / "katas-work (1).zip")

    assert book.run_kata("init", tmp_path / "new", "--from", downloaded).returncode == 0
    terminal = Workbook(tmp_path / "new")
    assert terminal.json("check")["verdict"] == "green"
    assert terminal.json("review")["cycles"] == 1
    assert "Hint 2 of 3" in terminal.run_kata("hint").stdout
    terminal.solve(9, "class GameLoop", "# in the terminal\nclass GameLoop")
    terminal.run_kata("check")
    terminal.run_kata("stepback")
    terminal.run_kata("start", 9, "--test-first")
    terminal.run_kata("export")

    learner.type("# later, in the page")
    learner.go_to(2)
    assert "game_loop.2.py" in learner.upload(terminal.root / "katas-work.zip")

    assert "NO RED YET" in learner.verdict()
    assert learner.page.title().startswith("Kata 9:")
    assert learner.page.is_checked("#test-first")
    assert "Hint 3 of 3" in learner.ask("Hint")
    learner.ask("Bring my code back")
    learner.open_file("game_loop.2.py")
    assert learner.code() == "# later, in the page"
    learner.save("# broken", tab="game_loop.py")
    learner.ask("Back to green")
    learner.ask("Yes, restore")
    learner.verdict()
    files = files_of(learner.download(tmp_path / "again.zip"))
    assert b"# in the terminal" in files[f"katas/{KATA_9}/game_loop.py"]
    assert b"# in the terminal" in files[f".kata/backups/{KATA_9}/game_loop.1.py"]


def test_the_zip_of_the_second_release_opens_whole_on_a_first_visit(laptop, address, tmp_path):
    learner = Learner(laptop, address, starts=False)

    assert "Your work is back: 25 files" in learner.upload(SECOND_PAGES_ZIP)

    assert learner.verdict().startswith("GREEN")
    assert learner.page.title().startswith("Kata 5:")
    before = files_of(SECOND_PAGES_ZIP)
    after = files_of(learner.download(tmp_path / "again.zip"))
    assert after[".kata/history.jsonl"].startswith(before[".kata/history.jsonl"])
    for name in before:
        if name.endswith(".py"):
            assert after[name] == before[name]


@pytest.mark.parametrize(
    ("size", "sentence"), [(10, "photo.zip is not a ZIP of work"), (21_000_000, "too big")]
)
def test_a_wrong_upload_gets_a_sentence(learner, tmp_path, size, sentence):
    path = tmp_path / "photo.zip"
    path.touch()
    os.truncate(path, size)
    said = learner.upload(path)
    assert sentence in said
    assert "kata export" in said
