"""What snake.py does today, right or wrong."""

import itertools
import random
from pathlib import Path
from unittest.mock import Mock

import pygame
import pytest

from . import snake

KEYS = {"U": pygame.K_UP, "D": pygame.K_DOWN, "L": pygame.K_LEFT, "R": pygame.K_RIGHT}
KEYS["S"] = pygame.K_SPACE
OUT_OF_THE_WAY = (0, 0)
SCORES = Path("highscore.txt")


@pytest.fixture
def play(monkeypatch, tmp_path):
    """Every seam is here. It gives a line for each frame that differs from the one before."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(pygame.time, "Clock", Mock)
    monkeypatch.setattr(snake, "best", 0)

    def play(frames, presses=None, apples=()):
        places = itertools.chain(*apples, itertools.cycle(OUT_OF_THE_WAY))
        squares, pictures = {}, []

        def get_events():
            if len(pictures) == frames:
                return [pygame.event.Event(pygame.QUIT)]
            keys = (presses or {}).get(len(pictures), "")
            return [pygame.event.Event(pygame.KEYDOWN, key=KEYS[key]) for key in keys]

        def draw_square(screen, colour, rect):
            squares.setdefault(colour, []).append((rect[0] // snake.S, rect[1] // snake.S))

        def flip():
            apple = "gold" if "gold" in squares else "red"
            pictures.append(
                f"head {squares['white'][0]} +{len(squares['green'])}, "
                f"{apple} {squares[apple][0]}, {pygame.display.get_caption()[0]}"
            )
            squares.clear()

        monkeypatch.setattr(random, "randrange", lambda size: next(places))
        monkeypatch.setattr(pygame.event, "get", get_events)
        monkeypatch.setattr(pygame.draw, "rect", draw_square)
        monkeypatch.setattr(pygame.display, "flip", flip)
        with pytest.raises(SystemExit):
            snake.main()
        changes = (i for i in range(frames) if i == 0 or pictures[i] != pictures[i - 1])
        return [f"{i}: {pictures[i]}" for i in changes]

    return play


def test_the_right_wall_ends_the_game(play):
    assert "GAME OVER" in play(110)[-1]


def test_the_top_wall_lets_the_snake_through(play):
    """Nobody meant this, and players rely on it."""
    assert "head (5, 11)" in play(70, {0: "U"})[-1]


def test_the_snake_cannot_turn_straight_back(play):
    assert "head (6, 6)" in play(10, {0: "L"})[-1]


def test_two_quick_turns_run_the_snake_into_itself(play):
    """This looks like a bug. Pin it now, and ask later."""
    assert "GAME OVER" in play(10, {0: "UL"})[-1]


@pytest.mark.parametrize(("before", "after"), [("5", "10"), ("90", "90")])
def test_only_a_better_score_is_saved(play, before, after):
    SCORES.write_text(before)
    play(20, {10: "UL"}, apples=[(6, 6)])
    assert SCORES.read_text() == after


def test_a_golden_apple_turns_red_after_180_frames(play):
    lines = play(200, {20: "U"}, apples=[(6, 6), (7, 6)])
    assert next(line for line in lines[3:] if "red" in line).startswith("198:")


def test_golden_master(play):
    """Three apples, a crash and a new game. The lines were pasted from a run, and then read."""
    assert play(60, {28: "UL", 40: "S"}, apples=[(6, 6), (7, 6), (8, 6)]) == GOLDEN_MASTER


GOLDEN_MASTER = [
    "0: head (5, 6) +2, red (6, 6), Score 0  Best 0",
    "9: head (6, 6) +3, red (7, 6), Score 10  Best 0",
    "18: head (7, 6) +4, gold (8, 6), Score 20  Best 0",
    "26: head (8, 6) +5, red (0, 0), Score 70  Best 0",
    "33: head (8, 6) +5, red (0, 0), Score 70  Best 70  GAME OVER, press space",
    "41: head (5, 6) +2, red (0, 0), Score 0  Best 70",
    "50: head (6, 6) +2, red (0, 0), Score 0  Best 70",
]
