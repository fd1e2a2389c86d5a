"""Each example of docs/your-own-game.md, run beside the files that the page says to copy."""

import json
import re
import shutil
import sys

import pygame
import pytest

from katas.doubles import FakeTimer, NullInputs, SpyGame
from solutions.full_loop import GameLoop
from solutions.k15_drive_pygame.pygame_io import MOST_EVENTS
from tests.processes import run
from tests.workbooks import ROOT

PAGE = (ROOT / "docs" / "your-own-game.md").read_text(encoding="utf-8")
EXAMPLES = dict(re.findall(r"`(\w+\.py)`:\n\n```python\n(.*?)```", PAGE, re.DOTALL))

# Runs an example. It posts the script's next events after each update, then closes the window,
# and at the end prints the ball's attributes as JSON.
PLAYER = """
import json
import sys

import pygame
import pygame_io

name = sys.argv[1]
script = json.loads(sys.argv[2])
real_acknowledge = pygame_io.PygameInputs.acknowledge


def acknowledge(inputs):
    real_acknowledge(inputs)
    if script:
        for kind, attributes in script.pop(0):
            pygame.event.post(pygame.Event(kind, attributes))
    else:
        pygame.event.post(pygame.Event(pygame.QUIT))
    inputs.poll()  # so that a slow machine, with several updates in a frame, plays the same game


pygame_io.PygameInputs.acknowledge = acknowledge
program = {"__name__": "__main__"}
try:
    exec(open(name).read(), program)
finally:
    print(json.dumps(vars(program["ball"]), default=repr))
"""
# Prints the gusts so far: after a second, after a pause of two seconds, and 50 ms later.
PAUSING = """
from doubles import FakeTimer, StubInputs
from pygame_io import Keys
from wind import GameLoop, WindyBall

ball, timer, gusts = WindyBall(), FakeTimer(), []
ball.draw = lambda alpha: None
loop = GameLoop(ball, StubInputs(Keys()), timer)
loop.tick()
for loop.speed, frames in [(1, 100), (0, 200), (1, 5)]:
    for _ in range(frames):
        timer.advance(10)
        loop.tick()
    gusts.append(ball.x - 320)
print(gusts)
"""
START_X = 320
STEP_PIXELS = 5


def down(key):
    return pygame.KEYDOWN, {"key": key}


def up(key):
    return pygame.KEYUP, {"key": key}


@pytest.fixture
def folder(tmp_path):
    """The examples, beside each file of ours that the page links to."""
    for path in re.findall(r"\]\(\.\./(\S+\.py)\)", PAGE):
        shutil.copy(ROOT / path, tmp_path)
    for name, code in EXAMPLES.items():
        (tmp_path / name).write_text(code, encoding="utf-8")
    return tmp_path


def ball_after(folder, example, script):
    """Play an example with a list of events for each update, and return the ball's attributes."""
    result = run([sys.executable, "-c", PLAYER, example, json.dumps(script)], folder)
    assert result.returncode == 0, result.stdout
    return json.loads(result.stdout.splitlines()[-1])


def test_every_example_is_one_of_those_tested_here():
    programs = ["ball.py", "clicks.py", "wind.py", "menu.py", "hosted.py"]
    assert list(EXAMPLES) == [*programs, "test_ball.py", "test_wind.py"]
    assert len(EXAMPLES) == PAGE.count("```python")


@pytest.mark.parametrize("example", EXAMPLES)
def test_an_example_has_at_most_twenty_lines_of_code(example):
    lines = [line for line in EXAMPLES[example].splitlines() if line]
    assert len(lines) <= 20


@pytest.mark.parametrize("example", ["ball.py", "hosted.py"])
def test_an_arrow_key_moves_the_ball(folder, example):
    held_for_six_updates = [[down(pygame.K_RIGHT)], [], [], [], [], [], [up(pygame.K_RIGHT)]]
    ball = ball_after(folder, example, held_for_six_updates)
    assert ball["x"] == START_X + 6 * STEP_PIXELS


def test_a_click_moves_the_ball_and_text_names_it(folder):
    click = [(pygame.MOUSEBUTTONDOWN, {"pos": (9, 9)})]
    typing = [(pygame.TEXTINPUT, {"text": letter}) for letter in "Al"]
    ball = ball_after(folder, "clicks.py", [click, typing])
    assert ball["x"] == 9
    assert ball["name"] == "Al"


def test_a_key_that_is_released_in_the_menu_does_not_stick(folder):
    one_step_right = [[down(pygame.K_RIGHT)], [down(pygame.K_ESCAPE)]]
    in_the_menu = [[], [up(pygame.K_RIGHT)], [], [down(pygame.K_RETURN)], []]
    three_steps_left = [[down(pygame.K_LEFT)], [], [], [up(pygame.K_LEFT)]]
    ball = ball_after(folder, "menu.py", one_step_right + in_the_menu + three_steps_left)
    assert ball["x"] == START_X + STEP_PIXELS - 3 * STEP_PIXELS


def test_the_wind_blows_by_game_time_and_saves_nothing_up_in_a_pause(folder):
    result = run([sys.executable, "-c", PAUSING], folder)
    assert result.stdout.splitlines()[-1] == "[6, 6, 7]", result.stdout


def test_a_second_press_of_p_plays_on(folder):
    pause_and_resume = [down(pygame.K_p), down(pygame.K_p)]
    ball = ball_after(folder, "wind.py", [[down(pygame.K_SPACE)], pause_and_resume, *[[]] * 7])
    assert ball["x"] == START_X + 1
    assert ball["jumps"] == 1


def test_the_example_tests_pass_and_can_fail(folder):
    command = [sys.executable, "-B", "-m", "pytest", "--disable-plugin-autoload"]
    assert " 2 passed in" in run(command, folder).stdout
    (folder / "ball.py").write_text(EXAMPLES["ball.py"].replace("+= 5", "+= 4"))
    never_cleared = EXAMPLES["test_wind.py"].replace("def acknowledge", "def unused")
    (folder / "test_wind.py").write_text(never_cleared)
    failed = run(command, folder).stdout
    assert " 2 failed in" in failed
    assert "assert 60 == 1" in failed


def test_the_stated_limits_are_the_real_ones():
    game = SpyGame(FakeTimer(), [1000, 0], update_ms=2)
    loop = GameLoop(game, NullInputs(), game.timer)
    loop.speed = 100
    loop.run()
    assert f"may run {game.updates_per_frame[1]:,} updates" in PAGE
    assert f"that is {game.frame_lengths_ms[1] // 1000} s between polls" in PAGE
    assert f"the newest {MOST_EVENTS:,} events" in PAGE
