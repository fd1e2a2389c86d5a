"""What a laptop sends with two tabs, a wrong clock or no storage, and when it sends nothing."""

import time

import pytest

from tests.end_to_end.page.samples import FIRST_LOOP
from tests.end_to_end.room.page.classroom import (
    FIRST_KATA,
    SEND,
    RoomLearner,
    all_code_sent,
    code_sent,
    joined,
    requests_to_the_room,
    wait_for_the_code,
)

# In the page, and in the worker that it makes from a Blob.
AN_HOUR_FAST = """
    const setTheClock = "{ const now = Date.now; Date.now = () => now() + 3600_000; }";
    eval(setTheClock);
    Blob = class extends Blob {
        constructor(parts, options) {
            super(options?.type === "text/javascript" ? [setTheClock, ...parts] : parts, options);
        }
    };
"""
STORE_BYTES = """async ([path, bytes]) => {
    const opening = indexedDB.open(`game-loop-katas ${new URL(".", location).pathname}`);
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const writing = opening.result.transaction("files", "readwrite");
    writing.objectStore("files").put(Uint8Array.from(bytes), path);
    await new Promise((resolve) => (writing.oncomplete = resolve));
}"""
REFUSE_ALL_STORAGE = """
    const refuse = () => { throw new DOMException("Refused", "SecurityError"); };
    IDBFactory.prototype.open = refuse;
    Object.defineProperty(window, "localStorage", { get: refuse });
"""


@pytest.fixture
def learner(laptop, address, room):
    """The starter's run has arrived."""
    learner = joined(laptop, address)
    learner.verdict()
    assert learner.until(lambda: room.letters("Sam"))
    return learner


def test_only_runs_between_joining_and_leaving_are_sent(laptop, address, room):
    requests = requests_to_the_room(laptop)
    learner = RoomLearner(laptop, address)
    learner.press("Work without joining")
    learner.save_each("# private", "# as they join")
    assert requests == []

    learner.join("Sam")
    assert learner.until(lambda: room.letters("Sam"))
    learner.leave()
    requests.clear()
    learner.save_each("# private again", "# as they come back")
    assert requests == []

    learner.join("Sam")
    wait_for_the_code(learner, room, "# as they come back")
    assert all_code_sent(room) == ["# as they join", "# as they come back"]


def test_runs_outlive_their_tab_with_bytes_that_are_not_utf_8(laptop, address, learner, room):
    latin_1 = "# coding: latin-1\n# café\n".encode("latin-1")
    learner.page.route(SEND, lambda route: route.abort())
    learner.save("# 1")
    learner.page.evaluate(STORE_BYTES, [FIRST_LOOP, list(latin_1)])
    learner.page.reload()
    learner.verdict()
    learner.page.close()
    assert code_sent(room) == []

    laptop.route("**/python/**", lambda route: route.abort())  # so that it makes no run itself
    later = RoomLearner(laptop, address)
    assert later.until(lambda: len(code_sent(room)) == 2)
    _, first, second = room.runs("Sam", FIRST_KATA)
    assert first.data("game_loop.py") == b"# 1"
    assert second.data("game_loop.py") == latin_1


def test_two_tabs_share_a_row_and_keep_the_order(laptop, address, learner, room):
    other = RoomLearner(laptop, address)
    other.verdict()
    laptop.route(SEND, lambda route: route.abort())
    learner.save("# 1")
    other.save("# 2")
    learner.save("# 3")
    other.save("# 4")
    laptop.unroute(SEND)
    assert wait_for_the_code(learner, room, "# 4") == ["# 1", "# 2", "# 3", "# 4"]
    assert list(room.rows()) == ["Sam"]


def test_a_clock_that_is_an_hour_fast_is_put_right(laptop, address, room):
    laptop.add_init_script(AN_HOUR_FAST)
    requests = requests_to_the_room(laptop)
    learner = joined(laptop, address)
    learner.verdict()
    learner.page.route(SEND, lambda route: route.abort())
    before = time.time()
    learner.save("# 1")
    after = time.time()
    learner.page.unroute(SEND)
    wait_for_the_code(learner, room, "# 1")

    items = [item for request in requests for item in request.post_data_json.get("items", [])]
    assert items[-1]["run"]["at"] > before + 3500
    assert room.runs("Sam", FIRST_KATA)[-1].at == pytest.approx(after, abs=60)


def test_with_storage_refused_runs_are_sent_from_memory(laptop, address, room):
    laptop.add_init_script(REFUSE_ALL_STORAGE)
    learner = joined(laptop, address)
    learner.verdict()
    learner.save_each("# 1", "# 2")
    assert wait_for_the_code(learner, room, "# 2") == ["# 1", "# 2"]
