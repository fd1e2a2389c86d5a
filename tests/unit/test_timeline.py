"""The lines that show a loop's frames below a failure."""

from workbook.gameloop.timeline import Expectation, Row, Timeline

DRAW = Row(8, (("draw", 1),))
UPDATE = Row(16, (("update", 1),))


def frame_column(lines):
    return [line.split()[0] for line in lines[1:]]


def test_a_short_timeline_has_a_line_for_each_frame():
    lines = Timeline([DRAW] * 3).lines()
    assert frame_column(lines) == ["0", "1", "2"]


def test_the_wrong_frame_of_a_long_timeline_stands_alone():
    lines = Timeline([DRAW] * 50, wrong_frame=2).lines()
    assert frame_column(lines) == ["0", "1", "2", "3..49"]
    assert [line for line in lines if "<-" in line] == [lines[3]]


def test_a_late_wrong_frame_is_not_cut_off():
    lines = Timeline([DRAW, UPDATE] * 50, wrong_frame=70).lines()
    assert "70" in frame_column(lines)
    assert len(lines) <= 8


def test_frames_without_times_are_not_shown():
    untimed = Row(None, (("update", 3),))
    assert Timeline([untimed, untimed]).lines() == []
    assert Timeline([untimed, untimed]).picture() is None


def test_the_picture_keeps_a_late_difference_in_view():
    rows = [DRAW, UPDATE] * 50
    expected = [row.calls for row in rows[:70]] + [UPDATE.calls] * 30
    picture = Timeline(rows, expectation=Expectation(expected, 70)).picture()
    assert picture.groups[-1] == ("70", "8 ms", UPDATE.calls, DRAW.calls, True)
    assert picture.has_earlier_frames
    assert picture.has_later_frames


def test_the_picture_has_a_frame_that_was_expected_and_never_came():
    picture = Timeline([DRAW], expectation=Expectation([DRAW.calls] * 2, 1)).picture()
    assert picture.groups[-1] == ("1", "-", DRAW.calls, None, True)
