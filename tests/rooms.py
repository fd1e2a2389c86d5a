"""A real `kata room` on this computer, and a learner who speaks to it by plain HTTP."""

import contextlib
import json
import secrets
import shutil
import socket
import subprocess
import sys
import time
from dataclasses import dataclass
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil

from tests.processes import RunningProgram, environment
from workbook.room.reading_rows import row_of
from workbook.room.store import RoomStore
from workbook.sending.protocol import run_item
from workbook.text.shell import SCRIPTS


@dataclass
class Response:
    status: int
    headers: dict
    body: bytes

    @property
    def text(self):
        return self.body.decode()

    @property
    def json(self):
        return json.loads(self.body)


def request(address, body=None, headers=None, method=None):
    """A GET, or a POST if there is a body. The path goes exactly as it is written."""
    parts = urlsplit(address)
    if body is not None:
        headers = {"Content-Type": "application/json", **(headers or {})}
        if not isinstance(body, bytes):
            body = json.dumps(body).encode()
    path = address.partition(parts.netloc)[2]
    with contextlib.closing(HTTPConnection(parts.netloc, timeout=30)) as connection:
        connection.request(method or ("GET" if body is None else "POST"), path, body, headers or {})
        response = connection.getresponse()
        return Response(response.status, dict(response.headers), response.read())


class Guest:
    def __init__(self, address):
        self.address = address
        self.token = secrets.token_hex(16)

    def post(self, name, body, **headers):
        headers["Authorization"] = f"Bearer {self.token}"
        return request(f"{self.address}room/{name}", body, headers)

    def join(self, name):
        return self.post("join", {"name": name})

    def send(self, *items):
        return self.post("send", {"sent_at": time.time(), "items": items})

    def send_runs(self, *runs):
        return self.send(*[run_item(run) for run in runs])


def half_a_request(guest, body):
    """A connection on which the guest has begun to send that body, and has stalled."""
    parts = urlsplit(guest.address)
    headers = [
        f"POST {parts.path}room/send HTTP/1.1",
        f"Host: {parts.netloc}",
        f"Authorization: Bearer {guest.token}",
        "Content-Type: application/json",
        f"Content-Length: {len(body)}",
    ]
    connection = socket.create_connection((parts.hostname, parts.port), timeout=30)
    connection.sendall("\r\n".join(headers).encode() + b"\r\n\r\n" + body[: len(body) // 2])
    return connection


class Room:
    """It listens on 127.0.0.1 only, and finds no npm. Started again, it has the same addresses."""

    def __init__(self, folder, options, launcher):
        self.folder = folder
        self._command = [*launcher, sys.executable, "-m", "workbook", "room", str(folder)]
        self._command += ["--host", "127.0.0.1", *options]
        self.process = None

    def start(self):
        any_port = [] if self.process else ["--port", "0"]
        self.process = subprocess.Popen(
            [*self._command, *any_port],
            cwd=self.folder.parent,
            env=environment(PATH=str(SCRIPTS)),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        self.output = RunningProgram(self.process)
        self.greeting = self.output.until("Ctrl+C")
        said = dict(line.partition(": ")[::2] for line in self.greeting.splitlines())
        self.address = said["Learners"]
        self.board = said["Board"]
        with self.store() as store:
            self.port = store.settings().port

    def kill(self):
        """Returns all that it has printed since its greeting."""
        self.process.kill()
        self.process.wait()
        return self.output.until(None)

    def children(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def join(self, name):
        guest = Guest(self.address)
        assert guest.join(name).status == 200
        return guest

    def store(self):
        return contextlib.closing(RoomStore.to_read(self.folder))

    def rows(self):
        """By name, as they are stored."""
        with self.store() as store:
            return {member.name: row_of(store, member.id, 0) for member in store.members()}

    def letters(self, name):
        return "".join(light.letter for light in self.rows()[name].lights)

    def runs(self, name, kata):
        with self.store() as store:
            return [run for _, run in store.runs(self.rows()[name].id, kata)]


def _end(room):
    """Its children go first: one that was just starting would complain of its parent's end."""
    if room.process.poll() is not None:
        return ""
    psutil.Process(room.process.pid).suspend()
    for child in room.children():
        with contextlib.suppress(psutil.Error):
            child.kill()
    return room.kill()


@contextlib.contextmanager
def running_room(parent, *options, site=None, launcher=()):
    """No test may make the server print an error."""
    room = Room(parent / "a room [2026] é", options, launcher)
    if site:
        shutil.copytree(site, room.folder / "site")
    room.start()
    try:
        yield room
    finally:
        printed = _end(room)
    assert "Traceback" not in printed, printed
