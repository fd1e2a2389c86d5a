import pytest

from tests.rooms import running_room
from tests.senders import workbook_for_a_room


@pytest.fixture
def room(tmp_path):
    with running_room(tmp_path) as room:
        yield room


@pytest.fixture
def book(tmp_path):
    with workbook_for_a_room(tmp_path) as book:
        yield book
