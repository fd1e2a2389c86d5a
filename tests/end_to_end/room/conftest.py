import pytest

from tests.rooms import running_room


@pytest.fixture
def room(tmp_path):
    with running_room(tmp_path) as room:
        yield room
