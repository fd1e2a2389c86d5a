"""The work outlives a command, a crash, a second tab, a full storage and a week away."""

import json
import secrets
import time
import zipfile

import pytest

from tests.browsers import Learner, renderers
from tests.end_to_end.page.samples import FIRST_LOOP, SOLVED, eventually, stored_paths
from tests.workbooks import ROOT

HISTORY = ".kata/history.jsonl"
MINUTE = 60
HOLD_THE_NEXT_REQUEST = """() => {
    const send = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (request) {
        Worker.prototype.postMessage = send;
        window.release = () => send.call(this, request);
    };
}"""
# As release 234b2bb made its database, and wrote to it.
STORE = """async (files) => {
    const opening = indexedDB.open(`game-loop-katas ${new URL(".", location).pathname}`, 1);
    opening.onupgradeneeded = () => {
        opening.result.createObjectStore("files");
        opening.result.createObjectStore("owner");
    };
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const all = opening.result.transaction(["files", "owner"], "readwrite");
    all.objectStore("owner").put(`${Math.random()}`, "tab");
    for (const [path, text] of Object.entries(files)) {
        all.objectStore("files").put(new TextEncoder().encode(text), path);
    }
    await new Promise((resolve) => (all.oncomplete = resolve));
}"""


@pytest.fixture
def laptop_without_python(laptop):
    """Quicker, and it shows that nothing here waits for Python."""
    laptop.route("**/python/**", lambda route: route.abort())
    return laptop


def store(laptop, address, files):
    """Behind the back of any tab that is open."""
    page = laptop.new_page()
    page.goto(f"{address}licences.html")
    page.evaluate(STORE, files)
    page.close()


def texts_in(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def alarm(learner):
    return learner.page.wait_for_selector("#alarm").inner_text()


# A command


def test_what_is_typed_during_a_carry_stays(learner, axe):
    learner.go_to(1)
    learner.save(f"# carried\n{SOLVED[1]}")
    learner.page.evaluate(HOLD_THE_NEXT_REQUEST)
    learner.press("Carry my code to kata 2")
    learner.open_kata(2)
    learner.type("typed_meanwhile")
    learner.page.evaluate("release()")
    assert "What you typed stays" in alarm(learner)
    assert "typed_meanwhile" in learner.verdict()
    assert learner.code() == "typed_meanwhile"
    assert axe(learner.page) == []

    learner.press("Open game_loop.1.py")
    assert learner.code().startswith("# carried")
    assert learner.page.is_hidden("#alarm")


def delete(learner, name):
    learner.press("Files")
    learner.press(f"Delete {name}")


def test_a_file_that_is_typed_in_while_it_is_being_deleted_stays(learner, tmp_path):
    learner.go_to(3)
    learner.add_file("notes.py")
    learner.verdict()
    learner.page.evaluate(HOLD_THE_NEXT_REQUEST)
    delete(learner, "notes.py")
    learner.type("# typed meanwhile", tab="notes.py")
    learner.page.evaluate("release()")
    learner.answer()
    files = texts_in(learner.download(tmp_path / "work.zip"))
    assert files["katas/k03_pass_input_to_update/notes.py"] == "# typed meanwhile"


# A crash, and two tabs


def test_what_was_never_saved_survives_a_crash(laptop_without_python, address):
    other_tabs = set(renderers())
    learner = Learner(laptop_without_python, address)
    learner.type("# never saved")
    assert eventually(lambda: FIRST_LOOP in stored_paths(learner.page))
    with learner.page.expect_event("crash"):
        for process in set(renderers()) - other_tabs:
            process.kill()
    learner.page.close()
    assert Learner(laptop_without_python, address).code() == "# never saved"


def test_two_tabs_show_run_and_download_the_same_work(learner, address, tmp_path):
    learner.go_to(4)
    learner.add_file("test_more.py")
    assert "in_a_file_that_goes" in learner.save("in_a_file_that_goes")
    learner.type("# from the first", tab="game_loop.py")
    second = Learner(learner.page.context, f"{address}#4")
    assert eventually(lambda: second.code() == "# from the first")

    delete(second, "test_more.py")
    second.answer()
    second.save(f"# from the second\n{SOLVED[4]}", tab="game_loop.py")
    assert eventually(lambda: learner.code().startswith("# from the second"))
    assert "test_more.py" not in learner.page.inner_text("#tabs")
    learner.press("Save and run")
    assert learner.verdict().startswith("GREEN")
    assert learner.page.is_hidden("#alarm")

    assert eventually(lambda: HISTORY in stored_paths(learner.page))
    from_the_first = texts_in(learner.download(tmp_path / "first.zip"))
    assert from_the_first == texts_in(second.download(tmp_path / "second.zip"))
    assert "katas/k04_catch_up_on_lag/test_more.py" not in from_the_first
    second.page.close()


def test_a_file_that_two_tabs_change_at_once_keeps_both_versions(laptop_without_python, address):
    learner = Learner(laptop_without_python, address)
    learner.type("# at first")
    assert eventually(lambda: FIRST_LOOP in stored_paths(learner.page))
    store(laptop_without_python, address, {FIRST_LOOP: "# theirs"})
    learner.type("# ours")
    assert "game_loop.py was changed in another tab too" in alarm(learner)
    assert eventually(lambda: len(stored_paths(learner.page)) == 2)

    later = Learner(laptop_without_python, address)
    assert later.code() == "# ours"
    later.open_file("game_loop.1.py")
    assert later.code() == "# theirs"


def test_runs_that_two_tabs_store_at_once_are_all_kept(learner, address, tmp_path):
    learner.go_to(5)
    learner.save("before")
    theirs = '{"format": 1, "from": "another tab"}'
    store(learner.page.context, address, {HISTORY: f"{theirs}\n"})
    learner.save("after_it")
    stored_paths(learner.page)
    runs = texts_in(learner.download(tmp_path / "work.zip"))[HISTORY].splitlines()
    assert theirs in runs
    assert "after_it" in runs[-1]


# Storage that fails

REFUSED = "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError') }"
NEWER = "indexedDB.open(`game-loop-katas ${location.pathname}`, 2)"


@pytest.mark.parametrize(
    ("script", "sentence"),
    [(REFUSED, "refused"), (NEWER, "newer version")],
    ids=["refused", "newer"],
)
def test_storage_that_does_not_open_is_told_and_the_work_can_be_downloaded(
    laptop_without_python, address, tmp_path, script, sentence
):
    laptop_without_python.add_init_script(f"if (location.host) {script}")
    learner = Learner(laptop_without_python, address)
    learner.type("# mine")
    assert sentence in alarm(learner)
    assert texts_in(learner.download(tmp_path / "work.zip"))[FIRST_LOOP] == "# mine"


def test_on_a_phone_the_bar_is_in_view_and_hides_no_answer(laptop_without_python, address):
    laptop_without_python.add_init_script(f"if (location.host) {REFUSED}")
    learner = Learner(laptop_without_python, address)
    learner.page.set_viewport_size({"width": 390, "height": 720})
    learner.type("# mine")
    learner.page.evaluate("document.getElementById('code').scrollIntoView()")
    bar = learner.page.locator("#alarm").bounding_box()
    assert bar["y"] >= 0
    assert learner.page.locator("#code").bounding_box()["y"] >= bar["y"] + bar["height"] - 1


def test_with_a_full_quota_what_is_stored_is_shown_and_downloaded(
    laptop_without_python, address, tmp_path, axe
):
    laptop = laptop_without_python
    settings = laptop.new_page()
    settings.goto(f"{address}licences.html")
    origin = settings.evaluate("origin")
    chromium = laptop.new_cdp_session(settings)
    # Chromium asks for the quota again only when the room that it last heard of is used up.
    chromium.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 100_000})
    store(laptop, address, {FIRST_LOOP: "# stored"})
    chromium.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})

    learner = Learner(laptop, address)
    too_much = f"# {secrets.token_hex(150_000)}"
    learner.type(too_much, tab="test_mine.py")
    assert "storage is full" in alarm(learner)
    assert too_much in texts_in(learner.download(tmp_path / "all.zip")).values()

    later = Learner(laptop, address)
    assert later.code() == "# stored"
    assert texts_in(later.download(tmp_path / "stored.zip"))[FIRST_LOOP] == "# stored"

    chromium.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    learner.type("# there is room again")
    learner.page.wait_for_selector("#alarm .danger", state="detached")


# A week away


def test_work_that_release_234b2bb_stored_opens_whole(laptop, address, tmp_path):
    files = texts_in(ROOT / "tests" / "second_release_page.zip")
    del files["work.json"]
    store(laptop, address, {**files, f".kata/backups/other_tab/{FIRST_LOOP}": "# in another tab"})
    learner = Learner(laptop, f"{address}#1")
    assert "only in this browser" in alarm(learner)
    assert learner.verdict().startswith("GREEN")

    now = texts_in(learner.download(tmp_path / "work.zip"))
    assert now[HISTORY].startswith(files[HISTORY])
    hints_seen = json.loads(files[".kata/progress.json"])["hints_seen"]
    assert json.loads(now[".kata/progress.json"])["hints_seen"] == hints_seen
    for name, text in files.items():
        if name.endswith(".py"):
            assert now[name] == text
    learner.open_file("game_loop.1.py")
    assert learner.code() == "# in another tab"


def test_a_learner_with_work_that_is_not_downloaded_is_reminded_and_not_nagged(
    laptop, address, tmp_path
):
    learner = Learner(laptop, address)
    learner.page.evaluate("() => { navigator.storage.persist = async () => (self.asked = true) }")
    seconds = time.time()

    def is_reminded_after(minutes):
        nonlocal seconds
        learner.type(f"# {seconds}")
        seconds += minutes * MINUTE
        learner.page.clock.set_fixed_time(seconds)
        learner.press("Save and run")
        learner.verdict()
        return learner.page.is_visible("#alarm")

    learner.verdict()
    assert not learner.page.evaluate("'asked' in self")
    assert not is_reminded_after(1)
    assert learner.page.evaluate("'asked' in self")
    assert is_reminded_after(15)

    learner.press("Not now")
    assert not is_reminded_after(120)
    assert is_reminded_after(24 * 60)

    learner.download(tmp_path / "work.zip")
    assert learner.page.is_hidden("#alarm")
    assert not is_reminded_after(30)
    assert is_reminded_after(40)
