"""What a page that is in a room gets with an answer, to send there."""

import json

from tests.pages import answer_and_reply
from workbook.browser.replies import room_fields
from workbook.learner.history import parse_run
from workbook.text.calls import Call

CHECK = Call.of("check", 1)


def run_in(fields):
    item = json.loads(fields["roomItem"])
    return parse_run(json.dumps(item["run"]).encode())


def test_a_verdict_comes_with_its_run(book):
    answer, _ = answer_and_reply(book, CHECK)
    assert run_in(room_fields(answer)) == answer.report.run


def test_a_file_that_is_not_utf_8_travels_as_ascii_and_comes_back_whole(book):
    latin_1 = "# coding: latin-1\n# café\n".encode("latin-1")
    book.kata(1).learner_file.write_bytes(latin_1)
    answer, _ = answer_and_reply(book, CHECK)
    fields = room_fields(answer)
    assert fields["roomItem"].isascii()
    assert run_in(fields).data("basket.py") == latin_1


def test_any_other_answer_has_nothing_for_the_room(book):
    answer, _ = answer_and_reply(book, Call.of("hint", 1))
    assert room_fields(answer) == {}
