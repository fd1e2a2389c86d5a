"""A remote workshop: real nginx with the manual's lines, HTTPS and a subpath."""

from urllib.parse import urlsplit

import pytest

from tests.browsers import PATIENCE_MS, chromium
from tests.end_to_end.page.conftest import a_laptop
from tests.end_to_end.room.page.classroom import joined
from tests.processes import eventually
from tests.proxies import free_port, needs_nginx, nginx
from tests.rooms import Guest, running_room
from tests.senders import workbook_for_a_room

pytestmark = needs_nginx


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("remote")


@pytest.fixture(scope="module")
def public():
    return f"https://localhost:{free_port()}/katas/"


@pytest.fixture(scope="module")
def room(folder, public, site):
    with running_room(folder, "--url", public, site=site) as room:
        yield room


@pytest.fixture(scope="module", autouse=True)
def certificate(folder, public, room):
    with nginx(folder / "nginx", urlsplit(public).port, room.port) as certificate:
        yield certificate


@pytest.fixture
def laptop(browser_tools, public):
    """It must ask for nothing outside the subpath."""
    with chromium("--ignore-certificate-errors") as browser, a_laptop(browser, public) as context:
        context.set_default_timeout(PATIENCE_MS)
        yield context


def test_a_page_the_board_and_the_projector_all_work(laptop, room, folder):
    board = laptop.new_page()
    board.goto(room.board)
    learner = joined(laptop, room.address.removesuffix("/"), "Zoë")
    assert learner.verdict().startswith("RED")
    board.locator("tbody tr", has_text="Zoë").locator(".light").click()
    board.locator("dialog[open]", has_text="Run 1").wait_for()
    board.keyboard.press("Escape")

    board.select_option("select", "k05_stale_previous_time")
    board.get_by_role("button", name="Invite all").click()
    learner.wait_for("#alarm", "kata 5")
    with board.expect_download() as download:
        board.get_by_role("link", name="CSV").click()
    assert "Zoë,k01_run_until_stopped" in download.value.path().read_text("utf-8")

    projector = laptop.new_page()
    projector.goto(f"{room.address}projector")
    assert "/katas/" in projector.inner_text("body")
    assert urlsplit(room.board).path not in (folder / "nginx" / "access.log").read_text()


def test_a_terminal_joins_and_its_run_arrives(room, certificate, tmp_path):
    with workbook_for_a_room(tmp_path) as book:
        book.run("kata", "join", room.address, "--name", "Ada", SSL_CERT_FILE=str(certificate))
        book.run("kata", "check")
        assert eventually(lambda: room.letters("Ada")) == "R"


def test_a_terminal_does_not_trust_an_unknown_certificate(room, tmp_path):
    with workbook_for_a_room(tmp_path) as book:
        result = book.run("kata", "join", room.address, "--name", "Eve")
    assert "does not trust the certificate" in result.stdout
    assert "Eve" not in room.rows()


def test_a_proxy_may_also_pass_the_subpath_on(room):
    direct = f"http://127.0.0.1:{room.port}{urlsplit(room.address).path}"
    assert Guest(direct).join("Bo").status == 200
