"""A room that serves the site, and laptops that open it in Chromium, over plain HTTP."""

import pytest

from tests.browsers import chromium
from tests.end_to_end.page.conftest import a_laptop
from tests.rooms import running_room

# A browser trusts 127.0.0.1. Under this name, it has only what it has on a room's network.
HOST = "classroom.test"
FLAGS = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1", "--no-proxy-server"]


def on_the_network(room):
    return room.address.replace("127.0.0.1", HOST)


@pytest.fixture(scope="module")
def browser(site):
    with chromium(*FLAGS) as browser:
        yield browser


@pytest.fixture
def room(site, tmp_path):
    with running_room(tmp_path, site=site) as room:
        yield room


@pytest.fixture
def address(room):
    return on_the_network(room)


@pytest.fixture
def laptop(browser, address):
    with a_laptop(browser, address) as context:
        yield context


@pytest.fixture
def laptop_without_python(laptop):
    """Quicker, and it shows that the room does not wait for Python."""
    laptop.route("**/python/**", lambda route: route.abort())
    return laptop
