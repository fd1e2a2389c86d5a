"""The site is built once, for the tests of the page and for those of the room."""

import os

import pytest
from filelock import FileLock

from tests.browsers import missing_tools
from tests.end_to_end.page.axe import Axe
from workbook.site.building import build_site


@pytest.fixture(scope="session")
def browser_tools():
    if missing_tools():
        pytest.skip(f"the tests in a browser need {' and '.join(missing_tools())}")


@pytest.fixture(scope="session")
def site(browser_tools, tmp_path_factory):
    """All the tests share it, so none may change it."""
    of_this_run = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:  # each worker has a folder inside the run's
        of_this_run = of_this_run.parent
    folder = of_this_run / "served" / "a room [2026] é" / "katas"
    with FileLock(of_this_run / "site.lock"):
        if not folder.exists():
            build_site(folder, print)
    return folder


@pytest.fixture(scope="session")
def axe(browser_tools, tmp_path_factory):
    """Gives a function that lists a page's WCAG AA faults, in light and in dark."""
    return Axe(tmp_path_factory.mktemp("axe")).faults
