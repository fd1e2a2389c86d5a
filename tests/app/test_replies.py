"""What the page is told, beside the HTML of an answer."""

import pytest

from tests.baskets import FAILING_TEST
from tests.pages import reply_to
from workbook.text.calls import Call


@pytest.mark.parametrize(
    ("call", "title", "place"),
    [
        (Call.of("hint", 1), "Hint", "side"),
        (Call.of("grade", 1), "Grade", "side"),
        (Call.of("mutate", 1), "Mutate", "side"),
        (Call.of("reset", 1), "Note", "side"),
        (Call.of("diff", 1), "Are you sure?", "question"),
        (Call.of("diff", 1, yes=True), "Compare", "wide"),
        (Call.of("review", 1), "Review", "wide"),
        (Call.of("review", 1, all=True), "Review", "wide"),
    ],
)
def test_an_answer_has_a_title_and_a_place(book, call, title, place):
    reply = reply_to(book, call)
    assert reply["title"] == title
    assert reply["place"] == place


def test_a_question_can_be_closed(book):
    assert "data-close" in reply_to(book, Call.of("diff", 1))["html"]


def test_a_verdict_is_announced_with_its_message_and_the_next_action(book):
    book.solve(1)
    book.write_tests(1, FAILING_TEST)
    announcement = reply_to(book, Call.of("check", 1))["announcement"]
    assert announcement.startswith("RED: that fails")
    assert "expected 1" in announcement
    assert announcement.endswith("If the test is right, edit basket.py")


def test_a_kata_is_not_done_while_the_route_holds_back_its_green(book):
    book.solve(1)
    assert reply_to(book, Call("check", "1", test_first=True))["done"] == {1: False}
    assert reply_to(book, Call("check", "1", test_first=False))["done"] == {1: True}
