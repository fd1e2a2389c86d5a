"""What grading has to know about loops: doubles, new arguments, and bugs kept for later katas."""

import re

import pytest

from workbook.text.calls import as_text
from workbook.text.grades import grade_pieces
from workbook.text.pieces import flattened
from workbook.text.reports import report_lines

UPDATES_PER_FRAME = """
def updates_per_frame(frames_ms):
    game = SpyGame(FakeTimer(), frames_ms)
    GameLoop(game, NullInputs(), game.timer, step_ms=16).run()
    return game.updates_per_frame
"""
SOUND_TEST = """
def test_two_frames():
    assert updates_per_frame([16, 16]) == [0, 1, 1]
"""
# Kata 5's solution drops the time that is left over after a frame's updates. Kata 7 fixes that.
FINDS_KATA_7S_BUG = """
def test_leftover():
    assert updates_per_frame([8, 8]) == [0, 0, 1]
"""
EXPECTS_KATA_7S_BUG = """
def test_no_leftover():
    assert updates_per_frame([24, 24]) == [0, 1, 1]
"""
REJECTS_AN_ALTERNATIVE = """
def test_a_float_step():
    game = SpyGame(FakeTimer(), [Fraction(33, 2)])
    GameLoop(game, NullInputs(), game.timer, step_ms=16.0).run()
    assert game.updates == 1
"""
ONLY_RUNS = """
def test_only_runs():
    GameLoop(SpyGame(updates=2)).run()
    assert True
"""
ONLY_BUILDS = """
def test_only_builds():
    assert GameLoop(SpyGame(updates=1), NullInputs())
"""
WITH_OWN_DOUBLES = """
from unittest.mock import Mock

class Game:
    def __init__(self):
        self.running = True
        self.updates = 0
        self.times = [32, 16, 0]

    def update(self, state):
        self.updates += 1

    def draw(self):
        self.times.pop()
        self.running = bool(self.times)

@pytest.fixture
def inputs():
    return Mock()

def test_own_doubles(inputs):
    game = Game()
    timer = Mock(now_ms=lambda: game.times[-1] if game.times else 32)
    GameLoop(game, inputs, timer, 16).run()
    assert game.updates == 2
"""
WITH_QUEUES_OF_ANSWERS = """
from unittest.mock import Mock

class QueuedGame:
    def __init__(self):
        self.answers = [True, False]
        self.updates = 0

    @property
    def running(self):
        return self.answers.pop(0)

    def update(self, state):
        self.updates += 1

    def draw(self):
        pass

def test_two_steps():
    game = QueuedGame()
    timer = Mock()
    timer.now_ms.side_effect = [0, 32]
    GameLoop(game, NullInputs(), timer, step_ms=16).run()
    assert game.updates == 2
"""
HOW_TO_LOOSEN = "fixes how often `running` or the clock is read. Loosen it"
REFUSAL = """
def test_refusal():
    with pytest.raises(ValueError):
        GameLoop(SpyGame(frames=0), NullInputs(), FakeTimer(), {arguments})
"""
WRONG_CALLS = """
def test_too_few_arguments():
    GameLoop(SpyGame(frames=1))

def test_an_argument_for_run():
    GameLoop(1, 2, 3).run(4)

def test_a_wrong_double():
    SpyGame(1, 2, 3)
"""

# Added to a solution, this gives it a class, a method and an argument of the learner's own.
OWN_DESIGN = """
class Stopwatch:
    def lap(self):
        return 1

class GameLoop(GameLoop):
    def __init__(self, *parts, name="", **settings):
        super().__init__(*parts, **settings)

    def describe(self):
        return "a loop"
"""
TESTS_OF_THAT_DESIGN = """
from .game_loop import Stopwatch
from .ledger import Ledger

def build(**settings):
    return GameLoop(SpyGame(frames=1), NullInputs(), FakeTimer(), **settings)

def test_a_module():
    assert Ledger().total == 0

def test_a_class():
    assert Stopwatch().lap() == 1

def test_a_method():
    assert build().describe() == "a loop"

def test_an_argument():
    assert build(name="mine")
"""
# Our solutions have a Lag, a Pacer and a tick() too, which take other arguments.
TESTS_OF_NAMESAKES = """
from .game_loop import Lag, Pacer

@pytest.fixture
def lag():
    return Lag()

def test_other_arguments():
    assert Lag(16).add(16) == 1

def test_another_method(lag):
    assert lag.add(16) == 1

def test_the_same_method_with_other_arguments(lag):
    assert lag.take_updates(16) == 1

def test_an_argument_of_another_type():
    assert Pacer(FakeTimer()).wait() is None

def test_a_tick_that_is_given_the_time():
    game = SpyGame(frames=2)
    GameLoop(game, NullInputs(), FakeTimer(), step_ms=10).tick(20)
    assert game.updates == 2
"""


def supplied_tests(book, number):
    return book.kata(number).new_tests.read_text(encoding="utf-8")


def standings(grade):
    return [mark.standing for mark in grade.marks]


def grade_text(grade):
    return "\n".join(as_text(line) for line in flattened(grade_pieces(grade)))


def report_text(report):
    return "\n".join(report_lines(report))


def test_a_test_with_doubles_of_its_own_counts(book, judge):
    book.write_tests(5, WITH_OWN_DOUBLES)
    assert standings(judge.grade(book.kata(5))) == ["counts"]


def test_running_into_the_spys_stop_with_no_real_assertion_catches_nothing(book):
    book.write_tests(1, ONLY_RUNS)
    result = book.run_kata("grade", 1)
    assert result.returncode == 1
    assert "Bugs caught: 0 of 4" in result.stdout
    assert "HIDING  ignores_running: Quitting does nothing" in result.stdout
    assert "bugs in: test_only_runs." in result.stdout


def test_importing_a_protocol_gets_no_remark(book, judge):
    protocols = "from .game_loop import Game, Inputs, Timer\n"
    book.write_tests(5, protocols + UPDATES_PER_FRAME + SOUND_TEST)
    [mark] = judge.grade(book.kata(5)).marks
    assert mark.standing == "counts"
    assert not mark.rejects_correct_code


def test_finding_a_later_katas_bug_is_praised_and_costs_nothing(book, judge):
    book.write_tests(5, supplied_tests(book, 5) + UPDATES_PER_FRAME + FINDS_KATA_7S_BUG)
    grade = judge.grade(book.kata(5))
    assert standings(grade)[-1] == "ahead"
    assert "Well found" in grade_text(grade)
    assert grade.complete


def test_rejecting_a_correct_loop_is_noted_and_costs_nothing(book):
    book.write_tests(5, supplied_tests(book, 5) + REJECTS_AN_ALTERNATIVE)
    grade = book.json("grade", 5)
    assert grade["tests"][-1]["pins"] == ["divmod_steps"]
    assert grade["complete"]
    assert grade["on_starter"] == "red"
    assert grade["hiding"] == []


def test_expecting_a_later_katas_bug_is_not_red_for_the_right_reason(book, judge):
    book.save(book.kata(5).learner_file, book.kata(7).solution.text)
    book.write_tests(5, UPDATES_PER_FRAME + EXPECTS_KATA_7S_BUG)
    text = report_text(judge.check(book.kata(5), test_first=True))
    assert "something that a later kata corrects" in text
    assert "right reason" not in text


def test_the_example_that_passes_on_the_starter_gets_no_rebuke(book, judge):
    kata = book.kata(7)
    book.save(kata.mine, book.catalogue.blank_tests(kata).text.replace("#", ""))
    text = report_text(judge.check(kata, test_first=True))
    assert "This test passes already, even on the starter code. Now write one that fails." in text
    assert "No assertion fails" not in text


class TestLeavingOutADefaultThatALaterKataChanges:
    HELPER = UPDATES_PER_FRAME.replace(", step_ms=16", "")

    def test_it_is_red_for_the_right_reason(self, book, judge):
        book.write_tests(5, self.HELPER + SOUND_TEST)
        report = judge.check(book.kata(5), test_first=True)
        assert "Red for the right reason" in report_text(report)
        assert "later kata" not in grade_text(report.grade)

    def test_it_may_still_find_or_expect_a_later_katas_bug(self, book, judge):
        at_either_step = EXPECTS_KATA_7S_BUG.replace("24", "30")
        book.write_tests(5, self.HELPER + FINDS_KATA_7S_BUG + at_either_step)
        finds, expects = judge.grade(book.kata(5)).marks
        assert finds.standing == "ahead"
        assert expects.fails_later

    def test_the_kata_that_changes_the_default_says_what_to_add(self, book, judge):
        book.write_tests(5, self.HELPER + SOUND_TEST)
        book.solve(8)
        report = judge.check(book.kata(8))
        assert "Add step_ms=16 to its GameLoop(...)" in report_text(report)
        assert [advice.path for advice in report.advice] == [book.kata(5).mine]

    @pytest.mark.parametrize("argument", ["step_ms=16", "16"])
    def test_a_test_that_gives_the_value_is_not_told_to(self, book, judge, argument):
        book.write_tests(5, UPDATES_PER_FRAME.replace("step_ms=16", argument) + EXPECTS_KATA_7S_BUG)
        book.solve(8)
        report = judge.check(book.kata(8))
        assert report.focus.test == "test_no_leftover"
        assert "default" not in report_text(report)


class TestAKataThatAddsAnArgument:
    """Its starter fails every test with a TypeError, so a bug stands in for it."""

    def test_only_passing_the_argument_does_not_catch_the_starter(self, book, judge):
        book.write_tests(3, ONLY_BUILDS)
        assert judge.grade(book.kata(3)).on_starter == "green"

    def test_the_supplied_tests_do_and_the_grade_says_what_stood_in(self, book, judge):
        book.write_tests(3, supplied_tests(book, 3))
        grade = judge.grade(book.kata(3))
        assert grade.complete
        assert "the starter, once it takes the new arguments? Yes" in grade_text(grade)

    @pytest.mark.parametrize(
        ("number", "arguments"),
        [
            (9, "step_ms=0"),
            (9, "step_ms=300"),
            (9, "step_ms=20, max_elapsed_ms=10"),
            (12, "max_fps=0"),
            (12, "max_fps=1"),
            (13, "jitter_ms=-1"),
        ],
    )
    def test_a_refusal_counts_as_the_first_test(self, book, judge, number, arguments):
        book.write_tests(number, REFUSAL.format(arguments=arguments))
        book.solve(number)
        report = judge.check(book.kata(number), test_first=True)
        assert report.verdict == "green"
        assert standings(report.grade) == ["counts"]


class TestDoublesWithQueuesOfAnswers:
    @pytest.fixture(autouse=True)
    def queues(self, book):
        book.write_tests(4, WITH_QUEUES_OF_ANSWERS)

    def test_the_grade_says_how_to_loosen_them(self, book, judge):
        text = grade_text(judge.grade(book.kata(4)))
        assert HOW_TO_LOOSEN in text
        assert "later kata" not in text

    def test_when_a_later_loop_breaks_them_the_test_is_blamed(self, book, judge):
        book.solve(9)
        report = judge.check(book.kata(9))
        assert HOW_TO_LOOSEN in report_text(report)
        assert [advice.path for advice in report.advice] == [book.kata(4).mine]


class TestADesignOfOnesOwn:
    @pytest.fixture(autouse=True)
    def own_design(self, book):
        book.save(book.kata(5).learner_file, book.kata(5).solution.text + OWN_DESIGN)
        book.save(book.kata(5).folder / "ledger.py", "class Ledger:\n    total = 0\n")
        book.write_tests(5, supplied_tests(book, 5) + TESTS_OF_THAT_DESIGN)

    def test_its_tests_are_left_out_of_the_grade(self, book, judge):
        report = judge.check(book.kata(5), test_first=True)
        assert standings(report.grade) == ["counts"] * 3 + ["own_design"] * 4
        assert report.verdict == "green"
        assert report.grade.complete
        assert "design of your own" in grade_text(report.grade)

    def test_its_tests_block_no_later_kata(self, book, judge):
        book.solve(6)
        assert judge.check(book.kata(6)).verdict == "green"

    def test_its_tests_still_run_on_the_learners_loop(self, book, judge):
        book.edit(book.kata(5).learner_file, "return 1", "return 2")
        report = judge.check(book.kata(5), test_first=True)
        assert report.verdict == "red"
        assert report.focus.test == "test_a_class"
        assert "right reason" not in report_text(report)


@pytest.mark.parametrize("number", [11, 13, 14])
def test_a_learners_lag_pacer_and_tick_are_not_graded_by_ours(book, judge, number):
    book.write_tests(number, TESTS_OF_NAMESAKES)
    assert standings(judge.grade(book.kata(number))) == ["own_design"] * 5


@pytest.mark.parametrize(("written_in", "verdict"), [(11, "green"), (13, "green"), (14, "amber")])
def test_tests_of_those_fail_on_our_loop_only_in_their_own_kata(book, judge, written_in, verdict):
    book.write_tests(written_in, TESTS_OF_NAMESAKES)
    book.solve(14)
    assert judge.check(book.kata(14)).verdict == verdict


def test_a_wrong_call_of_what_the_brief_names_is_no_design_of_ones_own(book, judge):
    book.write_tests(13, WRONG_CALLS)
    assert standings(judge.grade(book.kata(13))) == ["rejects_the_solution"] * 3


def test_kata_16_is_not_done_by_the_loop_alone(book):
    book.solve(16)
    result = book.run_pytest(book.kata(16).folder)
    assert result.returncode == 1
    assert re.search(r"passes (\d+) of the course's \1 tests.\nYour tests catch 0", result.stdout)


def test_resetting_kata_16_takes_back_both_the_loop_and_the_tests(book):
    book.solve(16)
    book.write_tests(16, UPDATES_PER_FRAME + SOUND_TEST)
    result = book.run_kata("reset", 16, "--yes")
    assert result.stdout.count("kept in") == 2
    assert book.catalogue.edited(book.kata(16)) == []
