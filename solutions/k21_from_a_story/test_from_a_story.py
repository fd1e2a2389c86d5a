"""The story's acceptance tests. The learner sees only their names, so each is a whole sentence."""

from .jumper import Jumper


def jumps_at(ground_or_air, presses_at):
    jumper, places = Jumper(), enumerate(ground_or_air)
    return [now for now, place in places if jumper.update(now in presses_at, place == "G")]


def test_a_press_on_the_ground_jumps_at_once():
    assert jumps_at(ground_or_air="GGG", presses_at=[2]) == [2]


def test_there_is_no_jump_without_a_press():
    assert jumps_at(ground_or_air="GGGaaaGGG", presses_at=[]) == []


def test_a_press_just_before_landing_jumps_on_landing():
    assert jumps_at(ground_or_air="aaaG", presses_at=[2]) == [3]


def test_a_press_6_updates_before_landing_still_jumps():
    assert jumps_at(ground_or_air="aaaaaaG", presses_at=[0]) == [6]


def test_a_press_7_updates_before_landing_is_forgotten():
    assert jumps_at(ground_or_air="aaaaaaaGG", presses_at=[0]) == []


def test_a_press_just_after_running_off_a_ledge_jumps_at_once():
    assert jumps_at(ground_or_air="GGaa", presses_at=[2]) == [2]


def test_a_press_in_the_6th_update_off_a_ledge_still_jumps():
    assert jumps_at(ground_or_air="GGaaaaaa", presses_at=[7]) == [7]


def test_a_press_in_the_7th_update_off_a_ledge_is_too_late():
    assert jumps_at(ground_or_air="GGaaaaaaa", presses_at=[8]) == []


def test_a_press_that_has_jumped_does_not_jump_again_on_landing():
    assert jumps_at(ground_or_air="GaaGG", presses_at=[0]) == [0]
    assert jumps_at(ground_or_air="GaaaGG", presses_at=[1]) == [1]
    assert jumps_at(ground_or_air="aGaaG", presses_at=[0]) == [1]


def test_there_is_no_second_jump_in_the_air():
    assert jumps_at(ground_or_air="Gaaa", presses_at=[0, 2]) == [0]
    assert jumps_at(ground_or_air="Gaaaa", presses_at=[1, 3]) == [1]
    assert jumps_at(ground_or_air="aGaaa", presses_at=[0, 3]) == [1]


def test_a_hero_who_starts_in_the_air_cannot_jump_there():
    assert jumps_at(ground_or_air="aaa", presses_at=[0]) == []


def test_of_two_presses_before_landing_the_later_one_counts():
    assert jumps_at(ground_or_air="aaaaaaaaG", presses_at=[0, 4]) == [8]


def test_two_presses_before_landing_give_one_jump():
    assert jumps_at(ground_or_air="aaGaG", presses_at=[0, 1]) == [2]


def test_a_press_that_is_too_late_for_the_ledge_still_counts_for_the_landing():
    assert jumps_at(ground_or_air="GaaaaaaaaaG", presses_at=[8]) == [10]


def test_a_press_at_the_end_of_one_jump_starts_the_next_on_landing():
    assert jumps_at(ground_or_air="GaaaaG", presses_at=[0, 3]) == [0, 5]


def test_every_ledge_is_as_fair_as_the_first():
    assert jumps_at(ground_or_air="GaaaaaaaaaGGaaaaaa", presses_at=[1, 17]) == [1, 17]


def test_one_hero_does_not_stand_on_the_ground_of_another():
    standing, falling = Jumper(), Jumper()
    standing.update(False, True)
    assert not falling.update(True, False)
