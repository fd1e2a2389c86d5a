"""`kata room` as a facilitator starts, stops and misuses it."""

import signal
import socket
import sys

import pytest

from tests.processes import all_gone, environment, eventually, run
from tests.rooms import request, running_room
from tests.runs import KATA, a_run
from workbook.room.reading import learners_in
from workbook.text.shell import SCRIPTS


def kata_room(folder, *options):
    command = [sys.executable, "-m", "workbook", "room", folder, "--host", "127.0.0.1", *options]
    return run(command, folder.parent, env=environment(PATH=str(SCRIPTS)))


def test_without_npm_it_says_so_and_serves_all_the_same(room):
    assert "serves no page to work in, since npm was not found" in room.greeting
    assert "plain HTTP" in room.greeting
    assert "kata join" in request(room.address).text


def test_started_again_it_has_the_same_addresses_and_learners(room):
    addresses = [room.address, room.board]
    ada = room.join("Ada")
    ada.send_runs(a_run(1, "R"))
    room.kill()
    room.start()
    ada.send_runs(a_run(2, "G"))
    assert [room.address, room.board] == addresses
    assert room.letters("Ada") == "RG"


def test_it_says_whether_the_room_is_new_so_that_a_wrong_folder_is_noticed(room):
    assert "Nobody has joined this room yet" in room.greeting
    room.join("Ada")
    room.kill()
    room.start()
    assert "same room as before, with 1 learner" in room.greeting


def test_the_figures_follow_the_runs(room):
    room.join("Ada").send_runs(a_run(1, "R"), a_run(2, "G"))
    eventually(lambda: room.rows()["Ada"].done == {KATA})
    (ada,) = learners_in(room.folder)
    assert ada.figures[KATA].runs == 2


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_it_stops_with_a_sentence_and_leaves_no_process(room, name):
    room.join("Ada").send_runs(a_run(1, "G"))
    eventually(lambda: room.rows()["Ada"].done)
    children = [child.pid for child in room.children()]
    room.process.send_signal(getattr(signal, name))
    assert room.output.until(None).strip().startswith("The room has stopped.")
    assert room.process.wait() == 0
    assert all_gone(children)


def test_killed_it_leaves_no_process(room):
    room.join("Ada").send_runs(a_run(1, "G"))
    eventually(lambda: room.rows()["Ada"].done)
    children = [child.pid for child in room.children()]
    room.kill()
    assert all_gone(children)


def test_one_folder_has_one_server(room):
    second = kata_room(room.folder, "--port", "0")
    assert second.returncode == 2
    assert "is running already" in second.stdout


def test_a_folder_with_other_files_is_left_alone(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    assert "neither empty nor a room" in kata_room(tmp_path).stdout
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]


def test_a_port_in_use_gets_a_sentence(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        result = kata_room(tmp_path / "room", "--port", port)
    assert f"Port {port} is in use" in result.stdout


@pytest.mark.parametrize("url", ["example.org", "ftp://example.org", "https://example.org:x/"])
def test_a_wrong_url_gets_a_sentence_and_makes_no_folder(tmp_path, url):
    assert "is not an address like" in kata_room(tmp_path / "room", "--url", url).stdout
    assert not (tmp_path / "room").exists()


def test_the_public_address_is_spelled_as_a_browser_spells_it(tmp_path):
    with running_room(tmp_path, "--url", "https://Example.org:443/katas") as room:
        assert room.address.startswith("https://example.org/katas/")
        assert room.board.startswith("https://example.org/katas/board/")
        assert "plain HTTP" not in room.greeting
