"""The answers as the page gets them."""

import json

import pytest

from tests.baskets import FAILING_TEST, FIRST_PRICE_ONLY, PASSING_TEST, SYNTAX_ERROR
from tests.pages import Page, answer_and_reply, lines_that_the_page_lacks, reply_to
from tests.runs import a_run
from workbook.learner.history import History
from workbook.text.calls import Call

CHECK = Call.of("check", 1)
ON_THE_ROUTE = Call("check", "1", test_first=True)
AN_ERROR = "def total(prices):\n    return sun(prices)\n"
MARKUP = '"><img src=x onerror=alert(1)>'


@pytest.mark.parametrize(
    ("call", "title", "place"),
    [
        (Call.of("hint", 1), "Hint", "side"),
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


def test_a_kata_is_done_as_the_list_says_while_the_route_holds_back_its_green(book):
    book.solve(1)
    reply = reply_to(book, Call("check", "1", test_first=True))
    assert reply["verdict"] != "green"
    assert reply["done"] == {1: True}
    assert reply_to(book, Call("list"))["done"][1]


@pytest.mark.parametrize(
    ("code", "test", "call"),
    [
        (FIRST_PRICE_ONLY, "", CHECK),
        (AN_ERROR, "", CHECK),
        (SYNTAX_ERROR, "", CHECK),
        ("total = sum", PASSING_TEST, CHECK),
        (FIRST_PRICE_ONLY, FAILING_TEST, ON_THE_ROUTE),
    ],
    ids=["red", "an error", "does not load", "green", "a wrong test"],
)
def test_a_verdict_holds_all_that_the_terminal_says(book, code, test, call):
    """tests/end_to_end/page/test_answers.py has many more kinds, on the real katas."""
    book.save(book.kata(1).learner_file, code)
    book.write_tests(1, test)
    answer, reply = answer_and_reply(book, call)
    assert lines_that_the_page_lacks(answer.report, reply["html"]) == []
    assert reply["html"].count("primary") == 1


def test_an_error_is_marked_in_the_code_and_then_in_the_test(book):
    book.save(book.kata(1).learner_file, AN_ERROR)
    in_the_code, in_the_test = reply_to(book, CHECK)["marks"]
    assert in_the_code["path"] == "katas/k01_add_up_prices/basket.py"
    assert in_the_code["line"] == 2
    assert in_the_code["message"].startswith("NameError: name 'sun' is not defined")
    tests = (book.root / in_the_test["path"]).read_text().split("\n")
    assert "assert total(" in tests[in_the_test["line"] - 1]


def test_a_learners_words_stay_text_in_a_verdict_and_in_the_review(book):
    book.solve(1)
    book.write_tests(
        1,
        f"import pytest\n@pytest.mark.parametrize('word', [{MARKUP!r}])\ndef test_it(word):\n"
        f"    print(word)\n    assert [word] == [{MARKUP!r}, 1], word\n",
    )
    for call in (CHECK, Call.of("review", 1)):
        page = Page(reply_to(book, call)["html"])
        assert MARKUP in page.text
        assert page.values_of("onerror") == []


def test_a_review_has_every_run_with_only_the_lines_around_its_change(book):
    history = History(book.root)
    for number in range(120):
        run = a_run(number)
        run.files["basket.py"] = "# above\n" * 50 + f"# {number}\n" + "# below\n" * 50
        history.add(run)
    page = Page(reply_to(book, Call.of("review", 1))["html"])
    assert page.values_of("class").count("run") == 120
    newest = json.loads(page.values_of("data-versions")[0])
    assert newest["before"] == "# above\n" * 3 + "# 118" + "\n# below" * 3
    assert newest["after"] == "# above\n" * 3 + "# 119" + "\n# below" * 3
    assert newest["firstLine"] == 48


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Tidy up.", ["basket.py", "test_mine.py"]),
        ("Tidy up `test_mine.py`.", ["test_mine.py", "basket.py"]),
    ],
)
def test_the_advice_to_refactor_opens_first_the_file_that_it_is_about(book, words, expected):
    book.solve(1)
    book.save(book.kata(1).folder / "README.md", f"## Refactor\n\n{words}")
    html = reply_to(book, Call.of("check", 1))["html"]
    names = [path.rpartition("/")[2] for path in Page(html).values_of("data-open")]
    assert names == expected
