"""A real nginx in front of a room, with HTTPS and the lines that the manual gives."""

import contextlib
import re
import shutil
import socket
import subprocess

import pytest

from tests.processes import eventually, in_the_background
from tests.workbooks import ROOT

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
needs_nginx = pytest.mark.skipif(
    not NGINX or not shutil.which("openssl"), reason="nginx or openssl is not installed"
)
AROUND_THE_MANUALS_LINES = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {}
http {
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp;
    uwsgi_temp_path temp; scgi_temp_path temp; access_log access.log;
    server {
        listen 127.0.0.1:PORT ssl;
        ssl_certificate certificate.pem;
        ssl_certificate_key key.pem;
        LINES
    }
}
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def lines_in_the_manual():
    manual = (ROOT / "docs" / "room.md").read_text("utf-8")
    return re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1]


@contextlib.contextmanager
def nginx(folder, port, rooms_port):
    """Gives the path of the certificate that a client has to trust."""
    folder.mkdir()
    make_a_certificate = (
        "openssl req -x509 -newkey rsa:2048 -nodes -days 2 -keyout key.pem -out certificate.pem"
        " -subj /CN=localhost -addext subjectAltName=DNS:localhost"
    )
    subprocess.run(make_a_certificate.split(), cwd=folder, check=True, capture_output=True)
    lines = lines_in_the_manual().replace(":8000", f":{rooms_port}")
    settings = AROUND_THE_MANUALS_LINES.replace("PORT", str(port)).replace("LINES", lines)
    (folder / "nginx.conf").write_text(settings)
    with in_the_background([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"], folder):
        eventually(lambda: _is_listening(port))
        yield folder / "certificate.pem"


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
