"""The main path, in Firefox. The other tests of the page drive Chromium."""

import zipfile

import pytest

from tests.end_to_end.page.samples import FIRST_LOOP
from tests.firefox import firefox, missing_for_firefox


@pytest.fixture
def in_firefox(tmp_path):
    if missing_for_firefox():
        pytest.skip(f"this needs {' and '.join(missing_for_firefox())}")
    with firefox(tmp_path) as learner:
        yield learner


def test_a_first_visit_from_red_to_green_and_a_download(address, in_firefox, tmp_path):
    from marionette_driver.keys import Keys

    learner = in_firefox
    learner.driver.navigate(address)
    assert "test-driven development" in learner.read("#welcome")
    learner.press("Start")
    assert learner.verdict().startswith("RED")

    learner.click_on_code("pass")
    learner.type(Keys.END, Keys.BACK_SPACE * len("pass"))
    learner.type("while self.game.running:", Keys.ENTER, "self.game.update()  # mine")
    learner.type(Keys.CONTROL, "s")
    assert learner.verdict().startswith("GREEN")

    learner.press("Compare")
    learner.wait_until(lambda: "# mine" in learner.read("#wide-answer"))  # it is drawn later
    learner.press("Close")

    learner.driver.refresh()
    assert learner.verdict().startswith("GREEN")
    assert "# mine" in learner.read("#editor")

    learner.press("Download work")
    downloaded = tmp_path / "katas-work.zip"
    learner.wait_until(lambda: zipfile.is_zipfile(downloaded))
    with zipfile.ZipFile(downloaded) as archive:
        assert b"# mine" in archive.read(FIRST_LOOP)
