"""A network between a learner and a room, on this computer, that a test can make fail."""

import contextlib
import shutil
import socket
import ssl
import subprocess
import threading

import pytest


class Relay:
    def __init__(self, listener, room):
        self._listener = listener
        self._port = room.port
        self.address = room.address.replace(f":{room.port}/", f":{listener.getsockname()[1]}/")
        self.loses_answers = False
        self.lost_requests = []  # the room has answered each
        threading.Thread(target=self._serve, daemon=True).start()

    def _serve(self):
        while self._listener.fileno() != -1:
            with contextlib.suppress(OSError), self._listener.accept()[0] as learner:
                self._pass_on(learner)

    def _pass_on(self, learner):
        request = learner.recv(65536)
        while not request.endswith(b"}") and (more := learner.recv(65536)):
            request += more
        with socket.create_connection(("127.0.0.1", self._port)) as room:
            room.sendall(request)
            with room.makefile("rb") as answers:
                answer = answers.read()
        if self.loses_answers:
            self.lost_requests.append(request)
        else:
            learner.sendall(answer)


@contextlib.contextmanager
def https_relay_to(room, certificate):
    """Writes the certificate that a learner has to trust."""
    if not shutil.which("openssl"):
        pytest.skip("openssl is not installed, so no certificate can be made")
    key = certificate.with_suffix(".key")
    command = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=room -addext"
    rest = ["subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run([*command.split(), *rest], check=True, capture_output=True)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate, key)
    with context.wrap_socket(socket.create_server(("127.0.0.1", 0)), server_side=True) as listener:
        listener.settimeout(0.1)
        relay = Relay(listener, room)
        relay.address = relay.address.replace("http:", "https:")
        yield relay


@contextlib.contextmanager
def relay_to(room):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(0.1)
        yield Relay(listener, room)
