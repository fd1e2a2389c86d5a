"""Where each light goes on the axis that all rows share."""

from tests.boards import NOW, a_row, a_view, ago, kata_name, lights_of
from workbook.room.board.timeline import SLOTS, end_of_the_axis, placed, slot_of


def picture(lights):
    """A character for each slot: a light's letter, | where a kata begins, and a dot for a gap."""
    by_slot = {mark.slot: mark.light.letter if mark.runs else "|" for mark in placed(lights)}
    return "".join(by_slot.get(slot, ".") for slot in range(min(by_slot), max(by_slot) + 1))


def test_a_pause_shows_as_a_gap():
    assert picture(lights_of("RG", every=2)) == "|R...G"


def test_quick_cycles_keep_every_light_in_order():
    assert picture(lights_of("RgRgRgRgRgRg", every=0.05)) == "|RgRgRgRgRgRg"


def test_a_few_quick_runs_with_one_result_each_have_a_light():
    assert picture(lights_of("RRRG", every=0.05)) == "|RRRG"


def test_a_long_burst_with_one_result_is_stacked_so_that_it_keeps_to_its_time():
    marks = placed(lights_of("R" * 60, every=1 / 6))
    assert sum(mark.runs for mark in marks) == 60
    assert slot_of(ago(10)) - marks[0].slot <= 6


def test_a_gap_takes_up_what_a_burst_has_pushed_aside():
    first, *burst = lights_of("GRgRg", every=0.01)
    [early] = lights_of(first.letter, ending=5)
    assert placed([early, *burst])[1].slot == slot_of(ago(5))


def test_a_change_of_kata_shows():
    lights = lights_of("RG", every=0.5, ending=2) + lights_of("R", kata=5)
    assert picture(lights) == "|RG..|R"
    assert placed(lights)[-2].light.kata == kata_name(5)


def test_a_long_history_is_cut_to_the_length_of_the_axis():
    assert len(placed(lights_of("RG" * 500, every=0.5))) <= SLOTS + 1


def test_the_axis_ends_now():
    view = a_view([a_row(lights=lights_of("R", ending=3))])
    assert end_of_the_axis(view) == slot_of(NOW)


def test_the_axis_stops_at_the_last_run_once_the_whole_room_has_stopped():
    view = a_view([a_row(lights=lights_of("R", ending=600))])
    assert end_of_the_axis(view) == slot_of(ago(600))
