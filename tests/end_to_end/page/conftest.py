"""The built site in real Chromium, served from a subfolder by a plain file server.

Starting Python in a page takes seconds. So the tests of a file share one page where they can, and
each has its own kata.
"""

import contextlib
import os

import pytest
from filelock import FileLock

from tests.browsers import Learner, chromium, missing_tools, serving
from tests.end_to_end.page.axe import Axe
from workbook.site.building import build_site


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """All the tests share it, so none may change it."""
    if missing_tools():
        pytest.skip(f"the site's tests need {' and '.join(missing_tools())}")
    of_this_run = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:  # each worker has a folder inside the run's
        of_this_run = of_this_run.parent
    folder = of_this_run / "served" / "a room [2026] é" / "katas"
    with FileLock(of_this_run / "site.lock"):
        if not folder.exists():
            build_site(folder, print)
    return folder


@pytest.fixture(scope="module")
def address(site):
    with serving(site.parent.parent) as host:
        yield f"{host}/a%20room%20[2026]%20%C3%A9/katas/"


@pytest.fixture(scope="module")
def browser(site):
    with chromium() as browser:
        yield browser


@contextlib.contextmanager
def a_laptop(browser, address):
    """No test may cause a script error, or a request to another host."""
    asked = []
    errors = []
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        context.on("request", lambda request: asked.append(request.url))
        context.on("weberror", lambda failure: errors.append(failure.error))
        yield context
    assert [url for url in asked if not url.startswith((address, "blob:", "data:"))] == []
    assert errors == []


@pytest.fixture
def laptop(browser, address):
    """One that has never seen the site."""
    with a_laptop(browser, address) as context:
        yield context


@pytest.fixture(scope="module")
def shared_page(browser, address):
    with a_laptop(browser, address) as context:
        learner = Learner(context, address)
        assert learner.verdict().startswith("RED")
        yield learner


@pytest.fixture
def learner(shared_page):
    yield shared_page
    if shared_page.page.is_checked("#test-first"):
        shared_page.open_kata(1)  # not every kata has the tick box
        shared_page.page.uncheck("#test-first")


@pytest.fixture(scope="session")
def axe(site, tmp_path_factory):
    """Gives a function that lists a page's WCAG AA faults, in light and in dark."""
    return Axe(tmp_path_factory.mktemp("axe")).faults
