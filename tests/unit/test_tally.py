"""The figures of one learner in one kata, kept up run by run."""

import statistics
from dataclasses import astuple, replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests import scripted
from tests.scripted import EMPTY, FIRST, KATA, ONE, SUM, SYNTAX_ERROR, TWO, ZERO, Story
from workbook.learner.history import without_repeats
from workbook.learner.steps import cycle_lengths, steps_in
from workbook.learner.tally import Figures, Tally
from workbook.text.json_data import review_data


def figures_of(runs):
    tally = Tally()
    for run in runs:
        tally.add(run)
    return tally.figures


def grade_the_last_run(story, caught, bugs):
    story.runs.append(replace(story.runs[-1], bugs=(caught, bugs)))


def test_without_a_run_nothing_is_known():
    assert set(astuple(Tally().figures)) == {None}


def test_two_cycles_test_first():
    story = Story()
    story.save(tests=EMPTY)
    story.save(code=ZERO)
    story.save(tests=EMPTY + TWO)
    story.save(code=SUM, minutes=5)

    assert figures_of(story.runs) == Figures(
        done=True,
        runs=5,
        test_first_cycles=2,
        median_cycle_seconds=240,
        longest_without_green_seconds=480,
        own_tests=2,
        bugs_caught=None,
        bugs=None,
    )


def test_a_kata_that_is_broken_again_is_not_done():
    story = Story()
    story.save(code=SUM)
    story.save(code=FIRST)
    assert figures_of(story.runs).done is False


def test_a_green_that_the_route_holds_back_is_done():
    story = Story()
    story.save(code=SUM)
    held_back = replace(story.runs[-1], verdict="amber")
    assert figures_of([held_back]).done is True


@pytest.mark.parametrize(
    ("verdict", "message", "done"),
    [("green", [], True), ("red", [], False), ("amber", ["NameError"], False), ("amber", [], None)],
)
def test_an_old_run_tells_what_it_can_about_being_done(verdict, message, done):
    old = replace(Story().runs[0], verdict=verdict, message=message, done=None, findings=None)
    assert figures_of([old]).done is done


def test_tests_below_the_one_that_failed_are_counted():
    story = Story()
    story.save(tests=EMPTY + ONE + TWO)
    assert figures_of(story.runs).own_tests == 3


def test_tests_that_no_longer_parse_are_counted_as_they_last_did():
    story = Story()
    story.save(tests=EMPTY + ONE)
    story.save(tests=EMPTY + ONE + SYNTAX_ERROR)
    assert figures_of(story.runs).own_tests == 2


def test_tests_that_never_parsed_are_not_counted():
    story = Story(unwatched=True)
    story.save(tests=EMPTY + SYNTAX_ERROR)
    assert figures_of(story.runs).own_tests is None


def test_a_repeat_that_brings_a_grade_is_no_new_run():
    story = Story()
    story.save(tests=TWO)
    grade_the_last_run(story, 2, 3)

    figures = figures_of(story.runs)

    assert figures.runs == 2
    assert figures.bugs_caught == 2
    assert figures.bugs == 3


def test_a_grade_outlasts_a_change_of_the_code_and_a_comment():
    story = Story()
    story.save(tests=TWO)
    grade_the_last_run(story, 2, 3)
    story.save(code=SUM, tests=TWO + "# done")
    assert figures_of(story.runs).bugs_caught == 2


def test_a_grade_ends_when_a_test_changes():
    story = Story()
    story.save(tests=TWO)
    grade_the_last_run(story, 2, 3)
    story.save(tests=ONE)

    figures = figures_of(story.runs)

    assert figures.bugs_caught is None
    assert figures.bugs is None


def test_a_run_without_files_counts_and_hides_what_needs_them():
    story = Story()
    story.save(tests=TWO)
    grade_the_last_run(story, 2, 3)
    story.save(code=SUM)
    story.runs[-1] = replace(story.runs[-1], files={}, findings=None)

    assert figures_of(story.runs) == Figures(done=True, runs=3, longest_without_green_seconds=120)


def test_a_run_without_files_has_its_own_grade():
    run = replace(Story().runs[0], files={}, findings=None, bugs=(1, 3))
    assert figures_of([run]).bugs_caught == 1


def test_runs_without_files_differ_by_their_failures():
    run = replace(Story().runs[0], files={}, findings=None)
    assert figures_of([run, run, replace(run, test="test_other")]).runs == 2


CODES = [scripted.STARTER, ZERO, FIRST, SUM, scripted.TIDIED, scripted.CRASHES, SYNTAX_ERROR]
TESTS = ["", EMPTY, EMPTY + ONE, EMPTY + ONE + TWO, scripted.WRONG_TWO, scripted.TYPO_TWO]
SAVES = st.fixed_dictionaries(
    {"minutes": st.sampled_from([-60, 0, 0.5, 1, 7, 45])},
    optional={"code": st.sampled_from(CODES), "tests": st.sampled_from(TESTS)},
)


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(saves=st.lists(SAVES, min_size=3, max_size=15), is_old=st.booleans())
def test_it_agrees_with_the_review(saves, is_old):
    story = Story()
    for save in saves:
        story.save(**save)
    if is_old:
        story.as_an_earlier_release_stored_it()
    runs = list(without_repeats(story.runs))
    steps = steps_in(runs)
    review = review_data(KATA, runs, steps)
    lengths = cycle_lengths(steps)

    figures = figures_of(story.runs)

    assert figures.runs == len(review["runs"])
    assert figures.test_first_cycles == review["test_first_cycles"]
    assert figures.longest_without_green_seconds == review["longest_without_green_seconds"]
    assert figures.median_cycle_seconds == (statistics.median(lengths) if lengths else None)
