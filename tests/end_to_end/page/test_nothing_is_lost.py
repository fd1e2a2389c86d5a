"""The work outlives a crash, a full storage, a second tab and a server that has gone."""

import json
import zipfile

import pytest

from tests.browsers import Learner, renderers
from tests.end_to_end.page.samples import FIRST_LOOP, stored_paths


@pytest.mark.parametrize("name", ["worker.js", "python/workbook.zip"])
def test_a_python_that_does_not_load_gets_a_sentence(laptop, address, name):
    laptop.route(f"**/{name}", lambda route: route.fulfill(status=404))
    learner = Learner(laptop, address)
    assert "Reload the page" in learner.verdict()
    assert learner.page.inner_text("#progress") == ""  # and not "0 of 21 done"


def test_work_survives_a_crash_a_second_tab_and_a_rebuilt_site(laptop, address, site):
    other_tabs = set(renderers())
    learner = Learner(laptop, address)
    learner.go_to(2)
    learner.type("# never saved")
    stored_paths(learner.page)
    with learner.page.expect_event("crash"):
        for process in set(renderers()) - other_tabs:
            process.kill()
    learner.page.close()

    first = Learner(laptop, address)
    first.answer()
    assert first.code() == "# never saved"
    second = Learner(laptop, address)
    first.page.wait_for_selector("#elsewhere[open]")
    second.answer()
    second.type("# from the second tab")
    stored_paths(second.page)

    course = json.loads((site / "course.json").read_text())
    course["shipped"][FIRST_LOOP] = "# a better starter"
    laptop.route("**/course.json", lambda route: route.fulfill(json=course))
    with first.page.expect_navigation():
        first.press("Go on here instead")
    first.answer()
    assert first.code() == "# from the second tab"
    first.open_kata(1)
    assert first.code() == "# a better starter"


REFUSED = "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError') }"
FULL = """IDBObjectStore.prototype.put = function () {
    if (this.name == 'files') throw new DOMException('', 'QuotaExceededError');
    return this.count();
}"""
NEWER = "indexedDB.open(`game-loop-katas ${location.pathname}`, 2)"


@pytest.mark.parametrize(
    ("script", "sentence"),
    [(REFUSED, "refused"), (FULL, "full"), (NEWER, "newer version")],
    ids=["refused", "full", "newer"],
)
def test_storage_that_fails_is_told_and_the_work_can_be_downloaded(
    laptop, address, tmp_path, script, sentence
):
    laptop.add_init_script(f"if (location.host) {script}")
    learner = Learner(laptop, address)
    learner.answer()
    learner.type("# mine")
    assert sentence in learner.page.wait_for_selector("#alarm").inner_text()
    with zipfile.ZipFile(learner.download(tmp_path / "work.zip")) as archive:
        assert archive.read(FIRST_LOOP) == b"# mine"
