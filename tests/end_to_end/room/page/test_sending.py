"""Each run of a page in a room arrives once and in order, whatever happens on the way."""

import json

import pytest

from tests.end_to_end.page.conftest import a_laptop
from tests.end_to_end.page.samples import SOLVED
from tests.end_to_end.room.page.classroom import (
    FIRST_KATA,
    FRESH_START,
    SEND,
    all_code_sent,
    code_sent,
    joined,
    requests_to_the_room,
    wait_for_the_code,
)
from tests.end_to_end.room.page.conftest import on_the_network
from tests.rooms import running_room
from workbook.sending.protocol import MOST_ITEMS, MOST_REQUEST_BYTES

FILL_THE_STORAGE = """() => {
    const { add } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.add = function (value) {
        const request = add.call(this, value);
        this.transaction.abort();
        return request;
    };
    window.makeSpace = () => { IDBObjectStore.prototype.add = add; };
}"""


@pytest.fixture(scope="module")
def room(site, tmp_path_factory):
    with running_room(tmp_path_factory.mktemp("room"), site=site) as room:
        yield room


@pytest.fixture(scope="module")
def shared_page(browser, room):
    """Starting Python in a page takes seconds, so these tests share one."""
    address = on_the_network(room)
    with a_laptop(browser, address) as laptop:
        learner = joined(laptop, address)
        learner.verdict()
        yield learner


@pytest.fixture
def learner(shared_page, room):
    """Sam is in the room, and nothing waits."""
    shared_page.page.unroute(SEND)
    if shared_page.page.is_hidden("#hand"):
        shared_page.join("Sam")
    shared_page.save(FRESH_START)
    assert shared_page.until(lambda: all_code_sent(room)[-1:] == [FRESH_START])
    return shared_page


def test_each_run_reaches_the_room_with_its_verdict_failure_and_files(learner, room):
    assert learner.save(SOLVED[1]).startswith("GREEN")
    assert wait_for_the_code(learner, room, SOLVED[1]) == [SOLVED[1]]
    red, *_, green = room.runs("Sam", FIRST_KATA)
    assert red.verdict == "red"
    assert red.test.startswith("test_")
    assert green.verdict == "green"

    learner.go_to(2)
    assert learner.until(lambda: room.rows()["Sam"].latest.kata.startswith("k02"))
    learner.go_to(1)  # a repeat, which the history drops
    assert learner.until(lambda: room.rows()["Sam"].latest.kata == FIRST_KATA)


def test_runs_wait_for_a_room_that_was_killed_and_the_page_says_so_if_it_lasts(learner, room):
    room.kill()
    learner.save("# 1")
    assert "for the room" not in learner.page.inner_text("#alarm")
    learner.save_each("# 2", "# 3")
    learner.wait_for("#alarm", "3 runs wait for the room")
    room.start()
    assert wait_for_the_code(learner, room, "# 3") == ["# 1", "# 2", "# 3"]
    learner.page.locator("#alarm", has_text="for the room").wait_for(state="hidden")


def test_a_stalled_request_holds_up_no_verdict_and_is_given_up(learner, room):
    stalled = []
    learner.page.route(SEND, lambda route: stalled.append(route), times=1)
    learner.save_each("# 1", "# 2")
    assert len(stalled) == 1
    assert wait_for_the_code(learner, room, "# 2") == ["# 1", "# 2"]


def test_a_run_whose_answer_is_lost_is_sent_again_and_counts_once(learner, room):
    requests = requests_to_the_room(learner.page)
    learner.lose_the_answer_to("# 1")
    learner.save_each("# 1", "# 2")
    assert wait_for_the_code(learner, room, "# 2") == ["# 1", "# 2"]
    assert sum('"# 1"' in request.post_data for request in requests) == 2


@pytest.mark.parametrize("page", ["<h1>Sign in to the wifi</h1>", '{"ok": true}'])
def test_a_200_from_a_captive_portal_loses_no_run(learner, room, page):
    taken = []

    def answer(route):
        taken.append(route.request.post_data)
        route.fulfill(body=page)

    learner.page.route(SEND, answer)
    learner.save("# 1")
    assert learner.until(lambda: '"# 1"' in "".join(taken))
    learner.page.unroute(SEND)
    assert wait_for_the_code(learner, room, "# 1") == ["# 1"]


def test_a_long_wait_goes_in_requests_that_the_room_takes(learner, room):
    texts = [f"# {number} {'é' * 40_000}" for number in range(5)]
    assert len(json.dumps(texts)) > MOST_REQUEST_BYTES
    learner.page.route(SEND, lambda route: route.abort())
    learner.page.evaluate(
        "clicks => { while (clicks--) document.getElementById('hand').click(); }", MOST_ITEMS + 1
    )
    learner.save_each(*texts)
    learner.page.unroute(SEND)
    assert wait_for_the_code(learner, room, texts[-1]) == texts
    assert room.rows()["Sam"].hand_since is not None


def test_runs_keep_their_order_while_storage_fills_and_empties(learner, room):
    learner.page.route(SEND, lambda route: route.abort())
    learner.save("# stored")
    learner.page.evaluate(FILL_THE_STORAGE)
    learner.save("# stored later")
    learner.page.evaluate("makeSpace()")
    learner.save("# stored too")
    learner.page.evaluate(FILL_THE_STORAGE)
    learner.save("# never stored")
    learner.page.unroute(SEND)
    sent = wait_for_the_code(learner, room, "# never stored")
    learner.page.evaluate("makeSpace()")
    assert sent == ["# stored", "# stored later", "# stored too", "# never stored"]


def test_leaving_says_how_many_runs_never_arrived_and_drops_them(learner, room):
    room.kill()
    learner.save_each("# 1", "# 2")
    assert "2 runs did not reach it" in learner.leave()
    learner.save("# 3")
    room.start()
    learner.join("Sam")
    assert wait_for_the_code(learner, room, "# 3") == ["# 3"]


def test_leaving_first_sends_what_waits(learner, room):
    stalled = []
    learner.page.route(SEND, lambda route: stalled.append(route), times=1)
    learner.save("# 1")
    assert "did not reach it" not in learner.leave()
    assert code_sent(room) == ["# 1"]
