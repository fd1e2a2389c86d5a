"""What the board and the projector ask of a real room."""

import time
from dataclasses import replace

import pytest

from tests.boards import kata_name
from tests.rooms import request, running_room
from tests.runs import a_run
from workbook.learner.findings import Findings
from workbook.room.board.pages import PLAIN_STYLE_SOURCE

KATA = kata_name(1)


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    with running_room(tmp_path_factory.mktemp("board")) as room:
        yield room


def red_run(number, **facts):
    run = replace(a_run(number), kata=KATA, at=time.time(), test="test_it", message=["No."])
    return replace(run, **facts)


def test_a_board_is_sent_only_the_row_that_has_changed(room):
    room.join("Still")
    seen = request(f"{room.board}changes").json["seen"]
    room.join("New")
    rows = request(f"{room.board}changes?version={seen['version']}&at={seen['at']}").json["rows"]
    assert list(rows) == [str(room.rows()["New"].id)]


@pytest.mark.parametrize(
    "asked", ["changes?version=x", "changes?at=nan", "changes?at=inf", "review", "review?row=1e9"]
)
def test_a_query_that_makes_no_sense_is_refused(room, asked):
    assert request(room.board + asked).status == 400


@pytest.mark.parametrize(
    ("action", "fields"),
    [
        ("rename", {"row": 1}),
        ("lower-hand", {"row": "1"}),
        ("close", {"closed": "no"}),
        ("invite", {"kata": "k99_not_in_the_course"}),
    ],
)
def test_an_action_that_makes_no_sense_is_refused(room, action, fields):
    assert request(room.board + action, fields).status == 400


def test_a_review_is_of_the_row_that_was_asked_for(room):
    room.join("One").send_runs(red_run(1, files={"game_loop.py": "of_one = 1"}))
    room.join("Other").send_runs(red_run(1, files={"game_loop.py": "of_the_other = 1"}))
    row = room.rows()["One"].id
    review = request(f"{room.board}review?row={row}&kata={KATA}&run=1").json["html"]
    assert "of_one" in review
    assert "of_the_other" not in review


def test_the_review_of_a_removed_row_says_that_it_has_gone(room):
    room.join("Gone").send_runs(red_run(1))
    row = room.rows()["Gone"].id
    request(f"{room.board}remove", {"row": row})
    review = request(f"{room.board}review?row={row}&kata={KATA}&run=1").json["html"]
    assert "no longer in the room" in review


def test_the_room_knows_whose_test_failed_and_whether_the_code_is_as_given(room):
    findings = Findings("own_red", [], "test_mine.py::test_it", 0, given=["basket.py"])
    room.join("Begins").send_runs(red_run(1, findings=findings))
    latest = room.rows()["Begins"].latest
    assert latest.is_own_test
    assert latest.has_given_code


@pytest.mark.parametrize("name", ["table.csv", "table.html"])
def test_the_table_is_a_download_with_no_secret_in_it(room, name):
    room.join(f"Zoë {name}").send_runs(red_run(1))
    download = request(room.board + name)
    assert download.headers["Content-Disposition"].startswith("attachment")
    assert f"Zoë {name}" in download.text
    assert room.board.split("/")[-2] not in download.text


@pytest.mark.parametrize("path", ["", "/progress", "/projector.js", "/projector.css"])
def test_the_projector_has_no_name_and_no_trace_of_the_board(room, path):
    room.join("Unseen")
    response = request(f"{room.address}projector{path}")
    assert response.status == 200
    assert "Unseen" not in response.text
    assert room.board.split("/")[-2] not in response.text


def test_the_projector_forgives_a_last_slash(room):
    assert request(f"{room.address}projector/").headers["Location"] == "../projector"


def test_the_policy_allows_the_style_of_a_page_with_a_sentence(room):
    response = request(f"{room.board}review?row=nonsense")
    assert PLAIN_STYLE_SOURCE in response.headers["Content-Security-Policy"]
