import pytest

from tests.workbooks import fixture_workbook


@pytest.fixture(autouse=True)
def _plugins_load(monkeypatch):
    """In every other folder of tests, a kata's run loads no installed plugin."""
    monkeypatch.delenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD")


@pytest.fixture
def book(tmp_path):
    return fixture_workbook(tmp_path)
