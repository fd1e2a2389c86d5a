"""The built site in real Chromium, served from a subfolder by a plain file server.

Starting Python in a page takes seconds. So the tests of a file share one page where they can, and
each has its own kata.
"""

import contextlib

import pytest

from tests.browsers import Learner, chromium, serving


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
