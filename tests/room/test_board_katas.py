from tests.boards import KATAS, kata_name
from tests.workbooks import COURSE, fixture_workbook
from workbook.room.board.katas import Katas


def test_a_kata_is_known_by_its_number_and_title():
    assert KATAS.number(kata_name(4)) == "4"
    assert KATAS.title(kata_name(4)) == "Kata 4: catch up on lag"


def test_a_kata_that_the_course_lacks_goes_by_its_name():
    assert KATAS.number("k30_my_own") == "?"
    assert KATAS.title("k30_my_own") == "k30_my_own"


def test_the_note_says_where_people_get_stuck():
    assert KATAS.note(kata_name(6)) == "Polling in the inner loop"


def test_every_kata_of_the_course_has_a_note():
    assert [kata.name for kata in COURSE.katas if not KATAS.note(kata.name)] == []


def test_a_course_without_notes_has_none(tmp_path):
    catalogue = fixture_workbook(tmp_path).catalogue
    assert Katas(catalogue).note(catalogue.katas[0].name) == ""
