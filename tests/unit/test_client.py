"""What a learner is told when that which answers is not a working room."""

import contextlib
import socket
import threading
import time

import pytest

from workbook.sending.client import Client, NotTaken, Removed
from workbook.sending.membership import Membership

NEWS = b'{"room": 1, "name": "Sam", "hand": false, "invitation": null, "passed_over": 0}'


def an_answer(status, body=b"", headers=""):
    return f"HTTP/1.1 {status} X\r\nContent-Length: {len(body)}\r\n{headers}\r\n".encode() + body


@contextlib.contextmanager
def answering(pieces, scheme="http"):
    """Gives an address on this computer, where one request gets these pieces as its answer."""

    def serve():
        with contextlib.suppress(OSError), listener.accept()[0] as connection:
            connection.recv(65536)
            for piece in pieces:
                connection.sendall(piece)
            connection.shutdown(socket.SHUT_WR)
            while connection.recv(65536):
                pass

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=serve, daemon=True).start()
        yield f"{scheme}://127.0.0.1:{listener.getsockname()[1]}/bcdfg-hjkmn/"


@pytest.fixture
def join(tmp_path):
    def join(address, patience_seconds=10):
        return Client(Membership(tmp_path, address, "0" * 32), patience_seconds).join("Sam")

    return join


def test_a_rooms_answer_is_its_news(join):
    with answering([an_answer(200, NEWS)]) as address:
        assert join(address).name == "Sam"


@pytest.mark.parametrize(
    "answer",
    [
        an_answer(200, b"<h1>Sign in to the network</h1>"),
        an_answer(200, b'{"room": 1, "name": 7}'),
        an_answer(200, b"[" * 100_000),
        an_answer(404, NEWS),
        an_answer(200, b'{"reason": "removed", "error": "No."}'),
    ],
    ids=["a sign-in page", "other JSON", "deep JSON", "news with an error", "a refusal with 200"],
)
def test_any_other_answer_is_no_room(join, answer):
    with answering([answer]) as address, pytest.raises(NotTaken, match="is not a room"):
        join(address)


@pytest.mark.parametrize(
    "answer",
    [
        b"",
        b"SSH-2.0\r\n\r\n",
        an_answer(200, NEWS)[:-5],
        an_answer(502),
        an_answer(200, NEWS * 20_000),
    ],
    ids=["nothing", "not HTTP", "cut off", "a proxy with no room", "huge"],
)
def test_a_broken_answer_is_no_answer(join, answer):
    with answering([answer]) as address, pytest.raises(NotTaken, match="No room answers"):
        join(address)


def test_an_answer_that_trickles_for_ever_is_given_up(join):
    def trickle():
        yield b"HTTP/1.1 200 OK\r\nContent-Length: 100000\r\n\r\n"
        while True:
            time.sleep(0.01)
            yield b" "

    with answering(trickle()) as address, pytest.raises(NotTaken, match="No room answers"):
        join(address, patience_seconds=0.2)


def test_a_refusal_is_told_in_the_rooms_words_on_one_line(join):
    refusal = an_answer(403, b'{"reason": "removed", "error": "You are\\nremoved."}')
    with answering([refusal]) as address, pytest.raises(Removed, match="You are removed"):
        join(address)


def test_a_redirect_is_not_followed(join):
    with answering([an_answer(200, NEWS)]) as elsewhere:
        redirect = an_answer(307, headers=f"Location: {elsewhere}room/join\r\n")
        with answering([redirect]) as address, pytest.raises(NotTaken) as refusal:
            join(address)
    assert f"leads on to {elsewhere}," in str(refusal.value)


def test_https_to_a_plain_server_says_so(join):
    with (
        answering([an_answer(400)], scheme="https") as address,
        pytest.raises(NotTaken, match="does not answer securely"),
    ):
        join(address)
