"""What a learner, a stranger and a page of another site can get from the real server."""

import pytest

from tests.rooms import Guest, request, running_room
from tests.runs import a_run
from workbook.room.server import board_routes
from workbook.sending.protocol import run_item

PRIVATE = b"not for learners"


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    parent = tmp_path_factory.mktemp("guards")
    site = parent / "built"
    (site / "docs").mkdir(parents=True)
    (site / "index.html").write_text('<html lang="en">the page')
    (site / "docs" / "reading.js").write_text("// a script")
    with running_room(parent, site=site) as room:
        (room.folder / "private.txt").write_bytes(PRIVATE)
        (room.folder / "site-private.txt").write_bytes(PRIVATE)
        (room.folder / "site" / "link.txt").symlink_to(room.folder / "private.txt")
        yield room


def root_of(room):
    return f"http://127.0.0.1:{room.port}/"


def code_of(room):
    return room.address.split("/")[-2]


def test_the_page_is_told_that_it_is_in_a_room(room):
    assert request(room.address).text == '<html lang="en" data-room>the page'


def test_a_script_has_its_type(room):
    assert "javascript" in request(f"{room.address}docs/reading.js").headers["Content-Type"]


def test_a_code_in_capitals_with_no_dash_leads_to_the_one_address(room):
    typed = code_of(room).upper().replace("-", "")
    assert request(root_of(room) + typed).headers["Location"] == f"./{typed}/"
    assert request(f"{root_of(room)}{typed}/").headers["Location"] == f"../{code_of(room)}/"


def test_the_servers_own_address_gives_nothing_away(room):
    answer = request(root_of(room))
    assert "Ask your facilitator" in answer.text
    assert code_of(room) not in answer.text


@pytest.mark.parametrize(
    "path",
    [
        "../private.txt",
        "%2e%2e/private.txt",
        "..%2fprivate.txt",
        "..%5cprivate.txt",
        "docs/../../private.txt",
        "../site-private.txt",
        "../room.sqlite",
        "link.txt",
        "docs",
        "docs/reading.js%00",
        "%ff",
        "x" * 5000,
    ],
    ids=lambda path: path[:30],
)
def test_no_path_reaches_a_file_outside_the_site(room, path):
    answer = request(room.address + path)
    assert answer.status in (400, 403, 404)
    assert PRIVATE not in answer.body


def test_an_absolute_path_reaches_no_file(room):
    path = "".join(f"%{byte:02x}" for byte in bytes(room.folder / "private.txt"))
    assert request(room.address + path).status in (403, 404)


def test_a_wrong_code_lets_nobody_join(room):
    answer = Guest(f"{root_of(room)}bbbbb-bbbbb/").join("A stranger")
    assert answer.json["reason"] == "no_such_room"
    assert "A stranger" not in room.rows()


def test_every_route_of_the_board_takes_its_secret():
    for _, handler in board_routes.BOARD_ROUTES:
        assert handler.has_the_right_address is board_routes.BoardHandler.has_the_right_address


def test_a_learner_knows_nothing_that_opens_the_board(room):
    ada = room.join("Ada")
    for guess in (code_of(room), ada.token):
        answer = request(f"{root_of(room)}board/{guess}/remove", {"row": room.rows()["Ada"].id})
        assert answer.json["reason"] == "no_such_room"
    assert "Ada" in room.rows()


def test_a_learner_writes_only_their_own_row_and_reads_no_other(room):
    room.join("Victim").send_runs(a_run(1, "R"))
    victim = room.rows()["Victim"]
    forged = {**run_item(a_run(2, "G")), "learner": victim.id, "name": "Victim"}
    body = {"sent_at": 0, "items": [forged], "learner": victim.id, "row": victim.id}
    answer = room.join("Forger").post("send", body)
    assert room.letters("Victim") == "R"
    assert room.letters("Forger") == "G"
    assert "Victim" not in answer.text


def test_taking_anothers_name_gives_a_row_of_ones_own(room):
    room.join("Sam").send_runs(a_run(1, "R"))
    room.join("Sam").send_runs(a_run(1, "G"))
    assert room.letters("Sam") == "R"
    assert room.letters("Sam (2)") == "G"


def test_nothing_is_taken_from_one_who_has_not_joined(room):
    assert Guest(room.address).send_runs(a_run(1)).json["reason"] == "unknown"
    assert request(f"{room.address}room/join", {"name": "No token"}).json["reason"] == "unknown"


def test_a_removed_learner_is_told_so_even_with_much_to_send(room):
    rude = room.join("Rude")
    request(f"{room.board}remove", {"row": room.rows()["Rude"].id})
    answer = rude.post("send", {"sent_at": 0, "items": ["x" * 900_000]})
    assert answer.json["reason"] == "removed"
    assert rude.join("Polite").json["reason"] == "removed"


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://elsewhere.test"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Content-Type": "text/plain"},
        {"Content-Type": "application/x-www-form-urlencoded"},
    ],
    ids=str,
)
def test_another_origin_can_do_nothing_even_with_both_addresses(room, headers):
    assert Guest(room.address).post("join", {"name": "Forged"}, **headers).status >= 400
    assert "Forged" not in room.rows()
    name = Guest(room.address).join("Target").json["name"]
    assert request(f"{room.board}remove", {"row": room.rows()[name].id}, headers).status >= 400
    assert name in room.rows()


def test_no_browser_is_allowed_to_ask_from_another_origin(room):
    headers = {"Origin": "http://elsewhere.test", "Access-Control-Request-Method": "POST"}
    answer = request(f"{room.address}room/join", headers=headers, method="OPTIONS")
    assert answer.status == 405
    assert "Access-Control-Allow-Origin" not in answer.headers
