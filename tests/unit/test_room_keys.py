"""The watcher's keys for a room."""

from tests.workbooks import COURSE
from workbook.cli import keys, room_keys


def test_no_key_for_a_room_has_another_use():
    others = {keys.EDIT, keys.HELP, keys.QUIT, keys.YES, *keys.calls_by_key(COURSE.katas[0])}
    assert others.isdisjoint([room_keys.HAND, room_keys.ACCEPT, room_keys.DISMISS])
