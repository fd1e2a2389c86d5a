"""From outcomes to a verdict and its advice. Nothing is run: the outcomes are written out."""

import pytest

from tests.workbooks import COURSE
from workbook.course.variants import bugs
from workbook.judge.advising import advise
from workbook.judge.deciding import decide
from workbook.judge.grade import Grade, Mark
from workbook.run.results import Failure, Outcome, SuiteFile
from workbook.text.reasons import reason_lines

FOUR = COURSE.find("4")
FIVE = COURSE.find("5")
SIX = COURSE.find("6")
SIXTEEN = COURSE.find("16")  # it rebuilds the loop, against hidden tests and named bugs

# The test files of a learner who is on kata 5.
EARLIER = SuiteFile(FOUR.new_tests, 4, supplied=True, earlier=True)
OWN = SuiteFile(FIVE.mine, 5, supplied=False)
NEW = SuiteFile(FIVE.new_tests, 5, supplied=True)


def passes(file):
    return Outcome("suite", file, "test_it")


def fails(file, verdict="red", *, at=None, test="test_it", fatal=False):
    path = file.path if at is None else at
    return Outcome("suite", file, test, Failure(verdict, (), path, 1, fatal=fatal))


def graded(standing="counts", on_starter="red", hiding=(), kata=FIVE):
    on_solution = fails(OWN) if standing == "rejects_the_solution" else passes(OWN)
    return Grade(kata, (Mark(on_solution, standing),), on_starter, caught=(), hiding=tuple(hiding))


def advice_for(outcomes, grade=None, *, begun=True, following=SIX, refactoring=None):
    report = decide(FIVE, outcomes, grade)
    return advise(
        report, begun=begun, following=following, code=FIVE.learner_file, refactoring=refactoring
    )


def actions(advice):
    return [step.action for step in advice]


@pytest.mark.parametrize(
    ("outcomes", "verdict"),
    [
        ([passes(EARLIER), passes(NEW)], "green"),
        ([fails(OWN, "amber"), fails(NEW)], "amber"),
        ([fails(OWN), fails(NEW, "amber")], "red"),
        ([], "amber"),
    ],
)
def test_the_first_failure_decides(outcomes, verdict):
    assert decide(FIVE, outcomes).verdict == verdict


@pytest.mark.parametrize(
    ("outcomes", "grade", "step", "verdict", "reason"),
    [
        ([fails(NEW)], graded(on_starter="green"), "write", "amber", "no_test"),
        ([passes(OWN), fails(NEW)], graded("never_fails", "green"), "red", "amber", "no_red"),
        ([fails(OWN)], graded("rejects_the_solution"), "red", "red", "rejects_the_solution"),
        ([fails(OWN, "amber")], graded(), "red", "amber", "sound_test_fails"),
        ([fails(OWN), fails(NEW)], graded(), "green", "red", "sound_test_fails"),
        ([fails(EARLIER), passes(OWN)], graded(), "green", "red", "failure"),
        ([passes(OWN), fails(NEW)], graded(), "supplied", "red", "own_tests_pass"),
        ([passes(OWN), passes(NEW)], graded(), "bugs", "green", "all_pass"),
    ],
)
def test_each_step_of_the_test_first_route(outcomes, grade, step, verdict, reason):
    report = decide(FIVE, outcomes, grade)
    assert report.step == step
    assert report.verdict == verdict
    assert report.reason == reason


def test_the_route_hides_a_new_test_that_fails():
    report = decide(FIVE, [fails(NEW)], graded())
    assert report.outcomes == []
    assert report.focus is None


def test_the_route_knows_whether_the_new_tests_pass():
    assert decide(FIVE, [fails(NEW)], graded()).full_verdict == "red"
    assert decide(FIVE, [passes(NEW)], graded()).full_verdict == "green"


@pytest.mark.parametrize(
    ("supplied", "hiding", "verdict"),
    [(passes(NEW), [], "green"), (fails(NEW), [], "red"), (passes(NEW), bugs(SIXTEEN), "red")],
)
def test_a_rebuilt_loop_needs_the_hidden_tests_and_the_bugs(supplied, hiding, verdict):
    report = decide(SIXTEEN, [passes(OWN), supplied], graded(hiding=hiding, kata=SIXTEEN))
    assert report.verdict == verdict
    assert report.focus is None
    assert report.hidden == [supplied]


@pytest.mark.parametrize(
    ("outcome", "file_to_edit"),
    [
        (fails(NEW), FIVE.learner_file),
        (fails(OWN, at=FIVE.learner_file), FIVE.learner_file),
        (fails(OWN, "amber", fatal=True), FIVE.mine),
    ],
)
def test_the_advice_names_the_file_to_edit(outcome, file_to_edit):
    [advice] = advice_for([outcome])
    assert advice.action == "edit"
    assert advice.path == file_to_edit


def test_when_an_own_test_fails_the_solution_can_say_whether_it_is_right():
    if_right, ask = advice_for([fails(OWN)])
    assert if_right.action == "edit_if_right"
    assert if_right.path == FIVE.learner_file
    assert ask.action == "ask"
    assert ask.number == 5


def test_when_an_own_test_of_an_earlier_kata_fails_either_file_may_be_wrong():
    advice = advice_for([fails(SuiteFile(FOUR.mine, 4, supplied=False, earlier=True))])
    assert actions(advice) == ["edit_if_right", "edit_if_not"]
    assert [step.path for step in advice] == [FIVE.learner_file, FOUR.mine]


def test_an_earlier_katas_tests_that_do_not_load_are_to_be_restored():
    [advice] = advice_for([fails(EARLIER, "amber", test="")])
    assert advice.action == "restore"
    assert advice.number == 4


def test_a_newcomer_is_sent_to_the_brief_first():
    first = advice_for([fails(NEW)], begun=False)[0]
    assert first.action == "read"
    assert first.path == FIVE.folder / "README.md"


def test_after_green_come_refactoring_the_solution_and_the_next_kata():
    advice = advice_for([passes(OWN), passes(NEW)])
    assert actions(advice) == ["refactor", "compare", "move_on"]


def test_once_tests_are_refactored_they_are_tried_on_the_bugs():
    advice = advice_for([passes(OWN), passes(NEW)], refactoring="tests")
    assert actions(advice) == ["hunt", "compare", "move_on"]


def test_code_that_was_refactored_is_worth_taking_along():
    advice = advice_for([passes(NEW)], refactoring="code")
    assert actions(advice) == ["compare", "move_on", "carry"]


def test_no_code_is_carried_into_a_kata_that_starts_from_nothing():
    advice = advice_for([passes(NEW)], following=SIXTEEN, refactoring="code")
    assert actions(advice)[-1] == "move_on"


def test_after_a_complete_grade_comes_mutation_testing():
    advice = advice_for([passes(OWN)], graded(), refactoring="tests")
    assert actions(advice) == ["mutate", "compare", "move_on"]


def test_after_the_last_kata_there_is_none_to_move_on_to():
    advice = advice_for([passes(NEW)], following=None)
    assert actions(advice) == ["refactor", "compare", "rest"]


@pytest.mark.parametrize(
    ("own", "action", "is_said"),
    [
        ([], "test_a_rule", True),
        ([Outcome("suite", OWN, "test_it", skipped=True)], "test_a_rule", True),
        ([passes(OWN)], "refactor", False),
    ],
)
def test_a_green_on_pinning_tests_alone_asks_for_a_test_of_one_rule(own, action, is_said):
    kata = COURSE.find("20")
    pins = SuiteFile(kata.pinning_tests[0], 20, supplied=True)
    report = decide(kata, [*own, passes(pins)])
    advice = advise(report, begun=True, following=None, code=kata.learner_file)
    assert report.verdict == "green"
    assert advice[0].action == action
    assert ("No rule has a test of its own yet" in str(reason_lines(report))) == is_said
