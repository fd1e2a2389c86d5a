"""The addresses at which a room is reached."""

import ipaddress
import socket
from urllib.parse import urlsplit

import psutil

from workbook.run.errors import WorkbookError

EVERY_NETWORK = ("0.0.0.0", "::", "")
USUAL_PORTS = {"http": 80, "https": 443}
BAD_URL = '"{}" is not an address like https://example.org/katas/'


def public_url(typed: str) -> str:
    """The address as a browser spells it, with a slash at its end."""
    if not typed:
        return ""
    try:
        parts = urlsplit(typed.strip())
        port = parts.port
    except ValueError as error:
        raise WorkbookError(BAD_URL.format(typed)) from error
    has_more = parts.query or parts.fragment or parts.username
    if parts.scheme not in USUAL_PORTS or not parts.hostname or has_more:
        raise WorkbookError(BAD_URL.format(typed))
    host = parts.netloc.lower()
    if port == USUAL_PORTS[parts.scheme]:
        host = host.removesuffix(f":{port}")
    return f"{parts.scheme}://{host}{parts.path.rstrip('/')}/"


def local_urls(host: str, port: int) -> list[str]:
    """The likeliest comes first."""
    hosts = [host]
    if host in EVERY_NETWORK:
        hosts = _own_addresses() or ["localhost"]
    return [
        f"http://[{name}]:{port}/" if ":" in name else f"http://{name}:{port}/" for name in hosts
    ]


def _own_addresses() -> list[str]:
    """The busiest network first, since Docker and virtual machines add some that lead nowhere."""
    received = {name: io.bytes_recv for name, io in psutil.net_io_counters(pernic=True).items()}
    working = [name for name, state in psutil.net_if_stats().items() if state.isup]
    networks = psutil.net_if_addrs()
    found = []
    for name in sorted(working, key=lambda name: received.get(name, 0), reverse=True):
        for entry in networks.get(name, []):
            if entry.family == socket.AF_INET and _leads_elsewhere(entry.address):
                found.append(entry.address)
    return found


def _leads_elsewhere(address: str) -> bool:
    parsed = ipaddress.ip_address(address)
    return not parsed.is_loopback and not parsed.is_link_local
