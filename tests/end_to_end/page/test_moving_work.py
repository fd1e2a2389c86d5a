"""Work goes from the page to a terminal, and back."""

import os

import pytest

from tests.end_to_end.page.samples import SOLVED
from tests.workbooks import Workbook


def test_the_zip_goes_to_a_workbook_and_back_to_a_page(learner, book, tmp_path):
    learner.go_to(9)
    learner.save(f"# é\n{SOLVED[9]}")
    path = learner.download(tmp_path / "katas-work (1).zip")
    assert book.run_kata("init", tmp_path / "new", "--from", path).returncode == 0
    new = Workbook(tmp_path / "new")
    assert new.json("check")["verdict"] == "green"
    assert new.json("review")["cycles"] == 1

    learner.type("# later")
    assert "game_loop.1.py" in learner.upload(path)
    assert learner.verdict().startswith("GREEN")
    assert learner.code().startswith("# é")


@pytest.mark.parametrize(
    ("size", "sentence"), [(10, "photo.zip is not a ZIP of work"), (21_000_000, "too big")]
)
def test_a_wrong_upload_gets_a_sentence(learner, tmp_path, size, sentence):
    path = tmp_path / "photo.zip"
    path.touch()
    os.truncate(path, size)
    assert sentence in learner.upload(path)
