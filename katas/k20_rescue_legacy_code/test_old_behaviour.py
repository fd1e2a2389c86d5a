"""What the game does today, on a 60 Hz display. Keep these green at every step."""

import pytest
from pygame import Color

from .arcade import play
from .key_scripts import random_script
from .players import Eater
from .side_by_side import assert_alike


def test_the_snake_starts_three_long_and_heads_right():
    first, second = play(".").screens
    assert (first.head, first.body, first.title) == ((5, 6), {(3, 6), (4, 6)}, "Score 0  Best 0")
    assert second.head == (6, 6)


def test_the_board_is_black_above_a_gray_bar_with_white_writing():
    picture = play("").first_picture
    assert picture.get_size() == (512, 416)
    assert [picture.get_at((511, y)) for y in (383, 384)] == [Color("black"), Color("gray20")]
    assert any(picture.get_at((x, 400)) == Color("white") for x in range(150))


def test_a_black_line_parts_the_squares_of_the_snake():
    picture = play("").first_picture
    from_the_neck_to_the_head = [picture.get_at((x, 208)) for x in range(144, 176)]
    assert Color("black") in from_the_neck_to_the_head


def test_it_starts_at_six_moves_a_second():
    screens = play("." * 7).screens
    assert screens[-1].at_ms - screens[1].at_ms == pytest.approx(1000, rel=0.06)


def test_the_arrows_steer():
    heads = [screen.head for screen in play("UL.DDR").screens[1:]]
    assert heads == [(5, 5), (4, 5), (3, 5), (3, 6), (3, 7), (4, 7)]


def test_it_cannot_turn_straight_back():
    heads = [screen.head for screen in play("LUDLRDU").screens[1:]]
    assert heads == [(6, 6), (6, 5), (6, 4), (5, 4), (4, 4), (4, 5), (4, 6)]


@pytest.mark.parametrize(("script", "head"), [("R" * 11, (15, 6)), ("D" * 6, (5, 11))], ids="RD")
def test_the_right_and_bottom_walls_end_the_game(script, head):
    last = play(script).screens[-1]
    assert (last.head, last.over) == (head, True)


@pytest.mark.parametrize(("script", "head"), [("ULLLLLL", (15, 5)), ("U" * 7, (5, 11))], ids="LU")
def test_the_left_and_top_walls_let_it_through(script, head):
    last = play(script).screens[-1]
    assert (last.head, last.over) == (head, False)


def test_running_into_itself_ends_the_game_even_at_the_tail():
    game = play(Eater(1))
    last = game.presses[-1]
    circles = {"R": ["ULD", "DLU"], "L": ["URD", "DRU"], "U": ["LDR", "RDL"], "D": ["LUR", "RUL"]}
    x, y = game.screens[-1].head
    circle = circles[last][y < 6 if last in "LR" else x < 8]  # away from the nearer wall
    assert play(game.presses + circle).screens[-1].over


def test_apples_fall_by_chance_and_never_on_the_snake():
    seeds = [13, 21, 44, 88]  # with these, the usual ways to pick a cell first hit the snake
    apples = [play("", seed=seed).screens[0].apple for seed in [1, *seeds]]
    assert None not in apples  # one that is under the snake cannot be seen
    assert len(set(apples)) > 1


def test_an_apple_makes_it_longer_and_scores_10_and_every_third_is_golden_and_scores_50():
    firsts = {len(it.body): (it.title, it.golden) for it in play(Eater(6)).screens[::-1]}
    scores = [0, 10, 20, 70, 80, 90, 140]
    assert [firsts.get(2 + apples) for apples in range(7)] == [
        (f"Score {score}  Best 0", apples in (2, 5)) for apples, score in enumerate(scores)
    ]


def test_a_golden_apple_turns_red_after_three_seconds():
    screens = play(Eater(3, lets_gold_fade=True)).screens
    assert sum(screen.golden for screen in screens) == pytest.approx(
        23, abs=1
    )  # 7.5 moves a second
    assert screens[-1].title == "Score 30  Best 0"


def test_it_speeds_up_with_each_apple_to_twelve_moves_a_second():
    fast = [screen.at_ms for screen in play(Eater(8)).screens if len(screen.body) - 2 >= 6]
    assert len(fast) > 1
    assert (fast[-1] - fast[0]) / (len(fast) - 1) == pytest.approx(1000 / 12, rel=0.1)


@pytest.mark.parametrize(
    ("before", "after"), [(None, "10"), ("5", "10"), ("90", "90"), ("?", "10")]
)
def test_a_crash_saves_only_a_better_score(before, after):
    game = play(Eater(1, then="X"), high_score=before)
    assert game.screens[-1].title == f"Score 10  Best {after}  GAME OVER, press space"
    assert game.high_score == after


def test_space_after_a_crash_starts_a_new_game_at_the_first_speed():
    *_, new, moved, moved_again = play(Eater(2, then="XS..")).screens
    assert (new.head, len(new.body), new.title) == ((5, 6), 2, "Score 0  Best 20")
    assert moved_again.at_ms - moved.at_ms > 145


def test_space_does_nothing_in_mid_game():
    assert play(".S").screens[-1].head == (7, 6)


def test_escape_quits():
    assert len(play("E....").screens) == 1


def test_a_new_game_has_a_new_apple():
    *_, crashed, new = play(Eater(1, then="XS")).screens
    if new.apple == crashed.apple:  # as may happen by chance
        *_, crashed, new = play(Eater(1, then="XS"), seed=2).screens
    assert new.apple != crashed.apple


# The tests above are examples. Those below play whole scripts on both games, and compare them.


@pytest.mark.parametrize("seed", range(1, 11))
def test_random_keys_play_as_on_the_old_game(seed):
    assert_alike(random_script(seed), seed=seed)


def test_a_best_score_outlasts_a_worse_game_and_one_that_is_given_up():
    assert_alike("eat eat crash wait S eat crash S eat eat eat E", best=10)


def test_a_long_game_that_ends_by_biting_its_tail_through_the_top_wall():
    assert_alike("eat " * 5 + "wait " + "eat " * 4 + "top U L " + "U " * 12)
