from workbook.room.limits import Allowance


def taken_at(times):
    clock = iter([0, *times])
    allowance = Allowance(at_once=2, a_second=1, clock=lambda: next(clock))
    return [allowance.take() for _ in times]


def test_it_gives_so_much_at_once_and_then_so_much_a_second():
    assert taken_at([0, 0, 0, 1, 1]) == [True, True, False, True, False]


def test_a_long_rest_saves_up_no_more_than_that():
    assert taken_at([100, 100, 100]) == [True, True, False]
