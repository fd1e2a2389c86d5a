"""Joining a room in the page, and leaving it."""

import json
import zipfile
from http.server import SimpleHTTPRequestHandler
from urllib.parse import urlsplit

from tests.browsers import Learner, serving
from tests.end_to_end.page.conftest import a_laptop
from tests.end_to_end.room.page.classroom import (
    RoomLearner,
    joined,
    on_the_board,
    requests_to_the_room,
)
from tests.rooms import request

SUBPATH = "/courses/tdd"


def files_in(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def test_a_plain_site_knows_of_no_room(browser, site):
    with serving(site) as host, a_laptop(browser, host) as laptop:
        requests = requests_to_the_room(laptop)
        page = Learner(laptop, host, starts=False).page
        page.wait_for_selector("#welcome")
        assert "your work stays on this computer." in page.inner_text("#welcome")
        assert "Join" not in page.inner_text("body")
        page.click("#begin")
        assert "room" not in page.inner_text("header")
        assert len(page.evaluate("indexedDB.databases()")) == 1
        assert requests == []


def test_the_first_screen_says_what_will_be_sent(laptop_without_python, address):
    page = RoomLearner(laptop_without_python, address).page
    welcome = page.inner_text("#welcome")
    assert not page.evaluate("isSecureContext")
    assert "stays on this computer unless you join the room" in welcome
    assert "each run's verdict, failure and kata files" in welcome
    assert "plain HTTP" in welcome
    assert f"kata join {address}" in welcome


def test_a_name_is_shown_as_the_board_has_it_and_stays_text(laptop_without_python, address, room):
    room.join("<i>Zoë</i>")
    learner = joined(laptop_without_python, address, "<i>Zoë</i>")
    assert learner.page.inner_text("#open-room") == "In the room: <i>Zoë</i> (2)"
    assert learner.brief().startswith("Kata 1")


def test_one_who_has_joined_is_not_asked_again(laptop_without_python, address):
    joined(laptop_without_python, address).page.close()
    later = RoomLearner(laptop_without_python, address)
    assert later.page.inner_text("#open-room") == "In the room: Sam"
    assert later.brief().startswith("Kata 1")


def test_a_blank_name_is_asked_for_again(laptop_without_python, address):
    requests = requests_to_the_room(laptop_without_python)
    learner = RoomLearner(laptop_without_python, address)
    learner.ask_to_join("  ")
    learner.wait_for("#not-joined", "Type a name")
    assert requests == []


def test_a_closed_room_says_so_and_the_katas_still_open(laptop_without_python, address, room):
    on_the_board(room, "close", closed=True)
    learner = RoomLearner(laptop_without_python, address)
    learner.ask_to_join("Sam")
    learner.wait_for("#not-joined", "closed to newcomers")
    learner.press("Work without joining")
    assert learner.brief().startswith("Kata 1")
    assert learner.page.inner_text("#open-room") == "Join the room"


def test_a_join_whose_answer_is_lost_makes_one_row(laptop_without_python, address, room):
    learner = RoomLearner(laptop_without_python, address)
    learner.lose_the_answer_to("Sam")
    learner.ask_to_join("Sam")
    learner.wait_for("#not-joined", "The room does not answer")
    assert list(room.rows()) == ["Sam"]
    learner.page.reload()
    learner.page.wait_for_selector("#welcome")
    learner.join("Sam")
    assert list(room.rows()) == ["Sam"]


def test_one_who_came_by_a_link_joins_from_the_header(laptop_without_python, address, room):
    learner = RoomLearner(laptop_without_python, f"{address}#7")
    learner.join("Sam")
    assert learner.brief().startswith("Kata 7")
    assert list(room.rows()) == ["Sam"]


def test_one_who_leaves_comes_back_to_the_same_row(laptop_without_python, address, room):
    learner = joined(laptop_without_python, address)
    learner.leave()
    assert room.rows()["Sam"].has_left
    learner.press("Join the room")
    assert learner.page.input_value("#your-name") == "Sam"
    learner.press("Join")
    learner.wait_for("#open-room", "In the room")
    assert list(room.rows()) == ["Sam"]
    assert not room.rows()["Sam"].has_left
    assert learner.page.is_hidden("#alarm")


def test_a_second_tab_follows_the_first_in_and_out(laptop_without_python, address):
    first = RoomLearner(laptop_without_python, address)
    second = RoomLearner(laptop_without_python, address)
    first.join("Sam")
    second.wait_for("#open-room", "In the room: Sam")
    assert second.page.is_hidden("#joining")
    first.leave()
    second.wait_for("#open-room", "Join the room")


def test_a_download_has_the_name_and_not_the_token(laptop_without_python, address, tmp_path):
    requests = requests_to_the_room(laptop_without_python)
    learner = joined(laptop_without_python, address, "Zoë and Sam")
    learner.type("# mine")
    files = files_in(learner.download(tmp_path / "work.zip"))
    token = requests[0].headers["authorization"].removeprefix("Bearer ")
    assert json.loads(files["work.json"]) == {"format": 1, "name": "Zoë and Sam"}
    assert token not in json.dumps(files)


def test_the_page_asks_for_nothing_outside_its_subpath(browser, site, room):
    class Proxy(SimpleHTTPRequestHandler):
        def pass_on(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0))) or None
            path = self.path.removeprefix(SUBPATH)
            answer = request(f"http://127.0.0.1:{room.port}{path}", body, dict(self.headers))
            self.send_response(answer.status)
            self.send_header("Content-Type", answer.headers["Content-Type"])
            self.end_headers()
            self.wfile.write(answer.body)

        do_GET = do_POST = pass_on

    with serving(site, Proxy) as host:
        address = f"{host}{SUBPATH}{urlsplit(room.address).path}"
        with a_laptop(browser, address) as laptop:
            learner = joined(laptop, address)
            assert learner.until(lambda: room.letters("Sam"))
            learner.leave()
    assert room.rows()["Sam"].has_left


def test_the_page_finds_the_room_when_it_looks_for_its_server(laptop_without_python, address):
    """Otherwise, over plain HTTP, a red bar would say that a reload is not safe."""
    learner = joined(laptop_without_python, address)
    learner.type("# mine")
    with learner.page.expect_response(address) as looking:
        learner.page.evaluate("dispatchEvent(new Event('focus'))")
    assert looking.value.status == 200
