"""Your tests, through `Jumper().update` alone. Their names are what became of the test list."""

import pytest

from .jumper import Jumper

WAIT_IN_AIR, PRESS_IN_AIR = (False, False), (True, False)
WAIT_ON_GROUND, PRESS_ON_GROUND = (False, True), (True, True)


def jumps_at_the_end(*updates):
    jumper = Jumper()
    return [jumper.update(pressed, on_ground) for pressed, on_ground in updates][-1]


def test_a_press_on_the_ground_jumps():
    assert jumps_at_the_end(PRESS_ON_GROUND)


def test_standing_still_does_not():
    assert not jumps_at_the_end(WAIT_ON_GROUND)


def test_nor_does_a_press_in_mid_air():
    assert not jumps_at_the_end(PRESS_IN_AIR)


@pytest.mark.parametrize(("early", "jumps"), [(1, True), (6, True), (7, False)])
def test_a_press_may_come_6_updates_before_landing(early, jumps):
    assert jumps_at_the_end(PRESS_IN_AIR, *[WAIT_IN_AIR] * (early - 1), WAIT_ON_GROUND) == jumps


@pytest.mark.parametrize(("late", "jumps"), [(1, True), (6, True), (7, False)])
def test_a_press_may_come_6_updates_after_a_ledge(late, jumps):
    assert jumps_at_the_end(WAIT_ON_GROUND, *[WAIT_IN_AIR] * (late - 1), PRESS_IN_AIR) == jumps


def test_the_latest_press_counts():
    falling = [WAIT_IN_AIR] * 3
    assert jumps_at_the_end(PRESS_IN_AIR, *falling, PRESS_IN_AIR, *falling, WAIT_ON_GROUND)


def test_a_jump_uses_up_its_press():
    assert not jumps_at_the_end(PRESS_ON_GROUND, WAIT_IN_AIR, WAIT_ON_GROUND)


def test_a_jump_uses_up_the_ground():
    assert not jumps_at_the_end(PRESS_ON_GROUND, PRESS_IN_AIR)
