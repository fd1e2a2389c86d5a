"""The rules, with no window, clock or file."""

from itertools import chain, repeat

from .snake import LEFT, UP, Round


def round_with(*apples):
    cells = chain(apples, repeat((0, 0)))
    return Round(choose_cell=lambda: next(cells))


def after(steps, game):
    for _ in range(steps):
        game.step()
    return game


def test_the_first_move_comes_with_the_tenth_step():
    assert after(9, round_with()).head == (5, 6)
    assert after(10, round_with()).head == (6, 6)


def test_an_apple_brings_the_next_move_one_step_sooner():
    assert after(19, round_with((6, 6))).head == (7, 6)


def test_an_apple_never_falls_on_the_snake():
    assert round_with((4, 6), (9, 9)).apple == (9, 9)


def test_the_top_is_no_wall():
    game = round_with()
    game.steer(UP)
    assert after(70, game).head == (5, 11)


def test_two_turns_within_one_move_still_run_the_snake_into_itself():
    game = round_with()
    game.steer(UP)
    game.steer(LEFT)
    assert after(10, game).over
