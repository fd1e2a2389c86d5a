"""A class on a terminal: a line for each learner, and then one for each kata."""

from rich.cells import cell_len

from workbook.cli.class_text import class_lines
from workbook.learner.tally import Figures
from workbook.room.classwork.table import Learner

DONE = Figures(True, 12, 3, 61.5, 200.0, 4, 5, 6)
STUCK = Figures(False, 30, 0, None, 1500.0, 0, None, None)
NEVER_RUN = Figures(own_tests=1)


def learner(name, **figures):
    return Learner(name, figures, runs_of=lambda kata: [])


def line_of(start, learners, width=80):
    [line] = [line for line in class_lines(learners, width) if line.startswith(start)]
    return " ".join(line.split())


def test_a_learners_line_has_a_mark_for_each_kata_and_the_sums():
    learners = [learner("Ada", k01_a=DONE, k02_b=STUCK), learner("Bob", k03_c=DONE)]
    assert line_of("Ada", learners) == "Ada + - . 1 42 3 25:00 4 5/6"


def test_a_sum_with_a_gap_is_marked():
    learners = [learner("Ada", k01_a=DONE, k02_b=NEVER_RUN)]
    assert line_of("Ada", learners) == "Ada + ? ~1 ~12 ~3 ~3:20 5 5/6"


def test_what_is_not_known_is_no_zero():
    assert line_of("Ada", [learner("Ada", k01_a=NEVER_RUN)]) == "Ada ? ? ? ? ? 1 ?"


def test_a_learner_with_no_work_is_there():
    assert line_of("Ada", [learner("Ada"), learner("Bob", k01_a=DONE)]) == "Ada . none"


def test_a_katas_line_has_the_medians():
    learners = [learner(name, k01_a=DONE) for name in "AB"] + [learner("C", k01_a=STUCK)]
    assert line_of("k01_a", learners) == "k01_a 2 of 3 12 3 1:02 3:20 4 5/6"


def test_long_names_and_every_kata_fit_eighty_columns():
    figures = {f"k{number:02}_pause_and_slow_motion": DONE for number in range(1, 22)}
    learners = [learner("山田" * 28 + " (2)", **figures)]
    lines = class_lines(learners, 80)
    assert max(cell_len(line) for line in lines) <= 80
    assert "(2) " in line_of("山田", learners)


def test_control_characters_are_spelled_out():
    text = "".join(class_lines([learner("\x1b[2JAda", **{"k01_\x07\n": DONE})], 80))
    assert text.isprintable()


def test_it_says_that_this_is_what_was_reported():
    assert "reported" in class_lines([learner("Ada")], 80)[-1]


def test_the_headings_come_again_before_they_are_off_the_screen():
    lines = class_lines([learner(f"Sam {number}", k01_a=DONE) for number in range(80)], 80)
    assert sum(line.startswith("Learner") for line in lines) == 4


def test_a_kata_that_nobody_ran_is_not_said_to_be_undone():
    assert line_of("k01_a", [learner("Ada", k01_a=NEVER_RUN)]).startswith("k01_a ? of 1")
