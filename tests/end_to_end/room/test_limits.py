"""Too much, and nonsense, against the real server under a cap on its memory."""

import contextlib
import socket
import sys
from dataclasses import replace

import psutil
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.processes import eventually
from tests.rooms import Guest, half_a_request, request, running_room
from tests.runs import KATA, a_run
from workbook.learner.findings import Findings
from workbook.room import limits
from workbook.room.reading import learners_in
from workbook.sending.protocol import MOST_ITEMS, MOST_REQUEST_BYTES, run_item

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it limits another process")
MEMORY_CAP = 300 * 10**6
SEEDED = settings(max_examples=150, derandomize=True, deadline=None, database=None)

any_text = st.text(st.characters(exclude_categories=[]), max_size=20)
any_json = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.just(10**400) | any_text,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(any_text, inner, max_size=3),
    max_leaves=6,
)
A_RUN = replace(a_run(1), findings=Findings("own_red", ["test_mine.py::test_a"], "", 0, []))


@contextlib.contextmanager
def capped_room(parent, **options):
    """Whatever a test does to it, a newcomer must be able to join and send afterwards."""
    with running_room(parent, **options) as room:
        psutil.Process(room.process.pid).rlimit(psutil.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
        yield room
        room.join("Newcomer").send_runs(a_run(1, "G"))
        eventually(lambda: room.rows()["Newcomer"].done == {KATA})


@pytest.fixture
def room(tmp_path):
    with capped_room(tmp_path) as room:
        yield room


@pytest.fixture(scope="module")
def fuzzed(tmp_path_factory):
    with capped_room(tmp_path_factory.mktemp("fuzzed")) as room:
        yield room
        assert learners_in(room.folder)


def a_new_guest(room):
    guest = Guest(room.address)
    guest.join("Fuzzer")
    return guest


@SEEDED
@given(name=st.sampled_from(["join", "send", "leave"]), body=st.binary() | any_json)
def test_any_body_gets_an_answer(fuzzed, name, body):
    assert a_new_guest(fuzzed).post(name, body or b"").status in (200, 400)


@SEEDED
@given(name=any_text)
def test_any_name_is_taken_or_refused(fuzzed, name):
    assert Guest(fuzzed.address).join(name).status in (200, 400)


@SEEDED
@given(data=st.data())
def test_a_run_with_any_value_in_any_field_is_taken_or_passed_over(fuzzed, data):
    item = run_item(A_RUN)
    part = data.draw(st.sampled_from([item, item["run"], item["run"]["findings"]]))
    texts = st.lists(any_text, max_size=2) | st.dictionaries(any_text, any_text, max_size=2)
    part[data.draw(st.sampled_from(sorted(part)))] = data.draw(any_json | texts)
    assert a_new_guest(fuzzed).send(run_item(a_run(0)), item).json["passed_over"] in (0, 1)


@SEEDED
@given(path=st.binary(max_size=20), route=st.sampled_from(["", "room/", "projector"]))
def test_any_path_gets_an_answer(fuzzed, path, route):
    quoted = "".join(f"%{byte:02x}" for byte in path)
    assert request(fuzzed.address + route + quoted).status < 500
    assert request(fuzzed.board + quoted).status < 500


@SEEDED
@given(noise=st.binary(min_size=1), start=st.sampled_from([b"", b"GET /", b"GET / HTTP/1.1\r\n"]))
def test_any_bytes_in_place_of_http_are_no_fault_of_the_servers(fuzzed, start, noise):
    with socket.create_connection(("127.0.0.1", fuzzed.port), timeout=30) as connection:
        connection.sendall(start + noise + b"\r\n\r\n")
        connection.shutdown(socket.SHUT_WR)
        assert b" 500 " not in connection.recv(20)


@pytest.mark.parametrize(
    "body",
    [b"[" * 900_000, b'{"a":' * 150_000, b"1" * 900_000, b"[" + b"[]," * 300_000 + b"0]"],
    ids=["lists", "objects", "digits", "width"],
)
def test_deep_or_huge_json_is_refused(fuzzed, body):
    assert a_new_guest(fuzzed).post("send", body).json["reason"] == "bad_request"


def test_nesting_just_short_of_what_json_refuses_is_passed_over(fuzzed):
    guest = a_new_guest(fuzzed)
    for depth in range(900, 1000):
        run = b'{"a":' * depth + b"1" + b"}" * depth
        body = b'{"sent_at": 1, "items": [{"id": "1", "run": ' + run + b"}]}"
        assert guest.post("send", body).status in (200, 400)


def test_too_many_items_are_refused(fuzzed):
    items = [run_item(a_run(number)) for number in range(MOST_ITEMS + 1)]
    assert a_new_guest(fuzzed).send(*items).status == 413


@pytest.mark.parametrize(
    ("header", "value", "status"),
    [("Content-Length", str(10**12), 413), ("Transfer-Encoding", "chunked", 411)],
)
def test_an_endless_body_is_refused_before_it_is_sent(fuzzed, header, value, status):
    assert a_new_guest(fuzzed).post("send", b"", **{header: value}).status == status


def test_a_whole_class_from_one_address_is_never_refused(room):
    guests = [room.join(f"Pair {number}") for number in range(500)]
    assert {guest.send_runs(a_run(1)).status for guest in guests} == {200}


def test_one_who_floods_the_room_is_refused_and_the_others_are_not(room):
    flooder = room.join("Flooder")
    ada = room.join("Ada")
    body = {"sent_at": 1, "items": [], "padding": "x" * 900_000}
    eventually(lambda: flooder.post("send", body).status == 429)
    assert ada.send_runs(a_run(1)).status == 200


def test_many_large_requests_that_stall_fill_no_memory(room):
    guests = [room.join(f"Pair {number}") for number in range(limits.MOST_LARGE_REQUESTS * 9)]
    body = bytes(MOST_REQUEST_BYTES)
    with contextlib.ExitStack() as stalled:
        for guest in guests:
            stalled.enter_context(half_a_request(guest, body)).sendall(body[: len(body) // 2 - 1])
        assert room.join("Ada").send_runs(a_run(1)).status == 200


def test_idle_connections_lock_nobody_out(tmp_path):
    few_files = ["/usr/bin/prlimit", "--nofile=256"]
    with capped_room(tmp_path, launcher=few_files) as room, contextlib.ExitStack() as idle:
        for _ in range(400):
            idle.enter_context(socket.create_connection(("127.0.0.1", room.port)))
        assert room.join("Ada").send_runs(a_run(1)).status == 200


@pytest.mark.parametrize(
    "code",
    ["x = " + "(" * 50_000, "x = " + "-" * 50_000 + "1", "x = " + "1+" * 400 + "1", "x\0"],
    ids=["brackets", "signs", "sum", "nul"],
)
def test_code_that_is_hard_to_parse_still_gets_its_lights(room, code):
    files = {"basket.py": code, "test_mine.py": f"def test_it():\n    {code}"}
    room.join("Ada").send_runs(a_run(1, "R"), replace(a_run(2, "G"), files=files))
    assert room.letters("Ada") == "RG"
