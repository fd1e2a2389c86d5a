"""One situation for each kind of answer. Each prepares a workbook, and gives the call to make."""

from tests.gameloop.slips import SOUND_TEST
from tests.pages import reply_to
from workbook.text.calls import Call

WRONG_TEST = SOUND_TEST.replace("[0, 1]", "[0, 3]")
TWO_STEPS = SOUND_TEST.replace("[16]", "[32]").replace("[0, 1]", "[0, 2]")


def on_the_route(number, **options):
    return Call("check", str(number), options, test_first=True)


def a_starter(book):
    return Call.of("check", 1)


def frames_that_differ(book):
    return Call.of("check", 5)


def calls_that_differ(book):
    return Call.of("check", 6)


def many_frames(book):
    book.solve(7)
    test = SOUND_TEST.replace("[16]", "[4] * 40").replace(
        "[0, 1]", "[0] + [0, 0, 0, 1] * 5 + [1] * 20"
    )
    book.write_tests(7, test)
    return Call.of("check", 7)


def an_error_in_the_code(book):
    book.solve(4, "self.timer.now_ms()", "timer.now_ms()")
    return Call.of("check", 4)


def a_syntax_error(book):
    book.solve(2, "running:", "running")
    return Call.of("check", 2)


def an_endless_loop_that_prints(book):
    book.solve(1, "self.game.update()", "print('again')")
    return Call.of("check", 1)


def a_missing_file(book):
    book.kata(2).learner_file.unlink()
    return Call.of("check", 2)


def an_earlier_test_broken(book):
    book.solve(5)
    book.write_tests(4, WRONG_TEST)
    return Call.of("check", 5)


def altered_doubles(book):
    book.solve(2)
    book.edit(book.catalogue.doubles, "len(states)", "len(states) + 0")
    return Call.of("check", 2)


def a_test_that_may_be_wrong(book):
    book.solve(4)
    book.write_tests(4, WRONG_TEST)
    return Call.of("check", 4)


def green(book):
    book.solve(4)
    book.write_tests(4, SOUND_TEST)
    return Call.of("check", 4)


def a_misnamed_file(book):
    book.solve(1)
    book.save(book.kata(1).folder / "my_tests.py", "def test_it():\n    assert 1 + 1 == 2\n")
    return Call.of("check", 1)


def no_test_yet(book):
    return on_the_route(3)


def red_for_the_right_reason(book):
    book.write_tests(5, SOUND_TEST.replace("[16]", "[16, 16]").replace("[0, 1]", "[0, 1, 1]"))
    return on_the_route(5)


def a_wrong_test(book):
    book.write_tests(4, WRONG_TEST)
    return on_the_route(4)


def a_wrong_test_and_a_guess(book):
    book.write_tests(4, SOUND_TEST.replace("FakeTimer()", "FakeTimer"))
    return on_the_route(4)


def own_tests_pass(book):
    book.solve(4, "while lag_ms >=", "if lag_ms >=")
    book.write_tests(4, SOUND_TEST.replace("[16]", "[15]").replace("[0, 1]", "[0, 0]"))
    return on_the_route(4)


def one_of_ours_shown(book):
    own_tests_pass(book)
    return on_the_route(4, show=True)


def the_fix_came_first(book):
    book.solve(4)
    return on_the_route(4)


def tests_to_repair(book):
    return Call.of("check", 18)


def an_error_in_a_hidden_helper(book):
    book.edit(book.kata(21).learner_file, "def update", "def step")
    book.write_tests(21, "")
    return Call.of("check", 21)


def a_hidden_test_shown(book):
    an_error_in_a_hidden_helper(book)
    return Call.of("check", 21, show=True)


def a_hint(book):
    return Call.of("hint", 4)


def a_trace(book):
    return Call.of("trace", 6)


def a_long_trace(book):
    return Call.of("trace", 7, hz="144")


def a_grade(book):
    book.write_tests(4, TWO_STEPS)
    return Call.of("grade", 4)


def a_grade_with_flaws(book):
    return Call.of("grade", 18)


def mutants(book):
    green(book)
    return Call.of("mutate", 4)


def a_question(book):
    return Call.of("diff", 4)


def a_reset(book):
    book.solve(4)
    return Call.of("reset", 4, yes=True)


def a_comparison(book):
    book.solve(13, "def run(self) -> None:", "def run(self):")
    return Call.of("diff", 13, yes=True)


def a_review(book):
    for situation in (a_test_that_may_be_wrong, an_error_in_the_code, green):
        reply_to(book, situation(book))
    return Call.of("review", 4)


def a_review_of_all(book):
    a_review(book)
    return Call.of("review", 4, all=True)


VERDICTS = [
    a_starter,
    frames_that_differ,
    calls_that_differ,
    many_frames,
    an_error_in_the_code,
    a_syntax_error,
    an_endless_loop_that_prints,
    a_missing_file,
    an_earlier_test_broken,
    altered_doubles,
    a_test_that_may_be_wrong,
    green,
    a_misnamed_file,
    no_test_yet,
    red_for_the_right_reason,
    a_wrong_test,
    a_wrong_test_and_a_guess,
    own_tests_pass,
    one_of_ours_shown,
    the_fix_came_first,
    tests_to_repair,
    an_error_in_a_hidden_helper,
    a_hidden_test_shown,
]
OTHERS = [
    a_hint,
    a_trace,
    a_long_trace,
    a_grade,
    a_grade_with_flaws,
    mutants,
    a_question,
    a_reset,
    a_comparison,
    a_review,
    a_review_of_all,
]
