"""In real Chromium, a page of another origin that knows both addresses can still do nothing."""

import pytest

from tests.browsers import chromium, serving
from tests.runs import a_run

POST = """([address, body, mode, type]) => fetch(address, {
    method: "POST",
    mode,
    body: JSON.stringify(body),
    headers: { "Content-Type": type, Authorization: `Bearer ${"a".repeat(32)}` },
}).then(() => {}, () => {})"""
READ = "(address) => fetch(address).then((answer) => answer.text(), () => 'refused')"
FRAME = """(src) => new Promise((onload) => {
    document.body.append(Object.assign(document.createElement("iframe"), { src, onload }));
}).then(() => {})"""


@pytest.fixture(scope="module")
def elsewhere(browser_tools, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("elsewhere")) as address, chromium() as browser:
        page = browser.new_page()
        page.goto(address)
        yield page


def test_it_can_neither_join_nor_remove(elsewhere, room):
    room.join("Ada")
    row = {"row": room.rows()["Ada"].id}
    for mode in ("cors", "no-cors"):
        for kind in ("application/json", "text/plain"):
            elsewhere.evaluate(POST, [f"{room.address}room/join", {"name": "Eve"}, mode, kind])
            elsewhere.evaluate(POST, [f"{room.board}remove", row, mode, kind])
    assert list(room.rows()) == ["Ada"]


def test_it_can_neither_read_nor_frame_the_board(elsewhere, room):
    room.join("Ada Lovelace").send_runs(a_run(1))
    assert elsewhere.evaluate(READ, f"{room.board}changes") == "refused"
    elsewhere.evaluate(FRAME, room.board)
    assert "Ada Lovelace" not in elsewhere.frames[1].content()
