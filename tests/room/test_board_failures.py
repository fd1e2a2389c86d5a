"""Which failures count as shared."""

from dataclasses import replace

from tests.boards import NOW, a_green, a_red, rows_with
from workbook.room.board.failures import shared_failures


def groups_in(*latests):
    return [[row.id for row in shared.rows] for shared in shared_failures(rows_with(*latests), NOW)]


def own(test, *message):
    return a_red(test=test, message=message, is_own_test=True)


def test_pairs_that_fail_one_test_of_the_course_share_it_whatever_the_message():
    assert groups_in(a_red(), a_red(message=["TypeError"]), a_red(test="test_other")) == [[1, 2]]


def test_the_same_test_in_another_kata_is_another_failure():
    assert groups_in(a_red(kata=4), a_red(kata=5)) == []


def test_their_own_tests_share_a_kind_of_message():
    one = own("test_a", "NameError: name 'lag' is not defined", "game_loop.py, line 3: lag")
    other = own("test_b", "NameError: name 'step' is not defined", "game_loop.py, line 9: step")
    assert groups_in(one, other, own("test_a", "TypeError: no")) == [[1, 2]]


def test_their_own_comparisons_are_alike_if_only_the_numbers_differ():
    three = own("test_a", "expected 3", "but got  2")
    five = own("test_b", "expected 5", "but got  4.5")
    nothing = own("test_c", "expected 3", "but got  None")
    assert groups_in(three, five, nothing) == [[1, 2]]


def test_code_that_does_not_load_is_grouped_by_its_message():
    colon = a_red(test="", message=["SyntaxError: expected ':'"])
    indent = a_red(test="", message=["IndentationError: unexpected indent"])
    assert groups_in(colon, indent, colon) == [[1, 3]]


def test_a_run_with_no_failure_to_show_is_shared_with_nobody():
    no_red_yet = a_red(test="", message=[])
    assert groups_in(no_red_yet, no_red_yet, a_green(), a_green()) == []


def test_the_failure_of_an_untouched_starter_is_no_news_at_first():
    assert groups_in(a_red(1, has_given_code=True), a_red(2, has_given_code=True)) == []


def test_the_failure_of_an_untouched_starter_is_news_once_it_lasts():
    assert groups_in(a_red(4, has_given_code=True), a_red(6, has_given_code=True)) == [[1, 2]]


def test_those_who_are_away_or_have_left_share_nothing():
    here, away, left = rows_with(a_red(), a_red(90), a_red())
    assert shared_failures([here, away, replace(left, has_left=True)], NOW) == []


def test_the_most_widely_shared_comes_first():
    assert groups_in(*[a_red(kata=2)] * 2, *[a_red(kata=5)] * 3) == [[3, 4, 5], [1, 2]]


def test_the_commonest_message_stands_for_the_group():
    rows = rows_with(a_red(message=["rare"]), a_red(message=["usual"]), a_red(message=["usual"]))
    [shared] = shared_failures(rows, NOW)
    assert shared.message == "usual"
    assert shared.messages_differ
