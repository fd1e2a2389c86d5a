"""The sample, run as a user runs it."""

import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager

import pygame
import pytest

from solutions.sample import recording
from solutions.sample.rules import RUNNER_SIZE
from solutions.sample.scenery import RUNNER_X
from solutions.sample.style import GROUND_Y, HEIGHT, MINT, WIDTH
from tests.processes import PATIENCE_SECONDS
from tests.workbooks import ROOT
from tests.xvfb import focus_window, xdotool, xvfb

DISPLAY_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "PYGAME_HIDE_SUPPORT_PROMPT")
NO_DISPLAY = {name: value for name, value in os.environ.items() if name not in DISPLAY_VARIABLES}
DUMMY_DISPLAY = {**NO_DISPLAY, "SDL_VIDEODRIVER": "dummy"}

# X's codes for the places of three keys, which are the same on every layout.
KEY_I = "31"
KEY_P = "33"
KEY_S = "39"

# The sample, changed to print what each frame shows, so that a test can wait for a key's effect.
NARRATED_SAMPLE = """
import runpy
from solutions.sample.window import Window

real_show = Window.show

def show(window, world, pose, meter, status):
    real_show(window, world, pose, meter, status)
    print(world.phase, status, flush=True)

Window.show = show
runpy.run_module("solutions.sample", run_name="__main__")
"""

CRASHING_SAMPLE = """
import runpy
from solutions.sample.rules import World

World.update = lambda world, jump: 1 / 0
runpy.run_module("solutions.sample", run_name="__main__")
"""


def run_sample(*arguments, environment=DUMMY_DISPLAY):
    return subprocess.run(
        [sys.executable, "-m", "solutions.sample", *arguments],
        env=environment,
        cwd=ROOT,
        capture_output=True,
        text=True,
        timeout=PATIENCE_SECONDS,
    )


@contextmanager
def narrated_sample(environment, *arguments):
    command = [sys.executable, "-c", NARRATED_SAMPLE, "--seconds", str(PATIENCE_SECONDS)]
    with subprocess.Popen(
        [*command, *arguments],
        env=environment,
        cwd=ROOT,
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def comes_to_show(process, text):
    """Read the narration up to the first frame with this text. False if the sample ends first."""
    return any(text in line for line in process.stdout)


def test_a_timed_run_prints_only_its_totals_and_saves_the_last_frame(tmp_path):
    shot = tmp_path / "shot.png"
    result = run_sample("--seconds", "0.2", "--screenshot", str(shot))
    assert result.returncode == 0
    assert result.stderr == ""
    assert re.fullmatch(r"\d+ updates, \d+ draws\n", result.stdout)
    picture = pygame.image.load(shot)
    assert picture.get_size() == (WIDTH, HEIGHT)
    runner_colour = picture.get_at((RUNNER_X + RUNNER_SIZE // 4, GROUND_Y - RUNNER_SIZE // 4))
    # Scaling the picture rounds its colours a little.
    assert tuple(runner_colour) == pytest.approx(tuple(pygame.Color(MINT)), abs=4)


def test_a_killed_game_leaves_a_recording_that_replays_on_another_display(tmp_path):
    path = tmp_path / "killed.txt"
    with narrated_sample(DUMMY_DISPLAY, "--record", path) as process:
        for _ in range(10):
            assert comes_to_show(process, "WAITING")
    updates = recording.read(path).updates
    result = run_sample("--replay", path, "--hz", "144")
    assert updates > 0
    assert re.fullmatch(rf"{updates} updates, \d+ draws\nScore 0, best 0\n", result.stdout)


def test_a_crash_says_where_its_recording_is(tmp_path):
    path = tmp_path / "crash.txt"
    command = [sys.executable, "-c", CRASHING_SAMPLE, "--record", path]
    result = subprocess.run(command, env=DUMMY_DISPLAY, cwd=ROOT, capture_output=True, text=True)
    assert "ZeroDivisionError" in result.stderr
    assert f"The game up to this error is in {path}." in result.stderr
    assert recording.read(path).updates == 1


def test_a_foreign_recording_gets_a_sentence():
    result = run_sample("--replay", "README.md")
    assert result.returncode == 1
    assert result.stderr == "README.md is not a recording of the sample. Make one with --record.\n"


def test_a_bad_number_gets_a_sentence():
    result = run_sample("--hz", "nan")
    assert result.returncode == 1
    assert result.stderr == "--hz must be from 1 to 1000.\n"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be left without a display")
@pytest.mark.parametrize("extra", [{}, {"DISPLAY": "unusable"}, {"SDL_VIDEODRIVER": "x11"}])
def test_without_a_display_it_says_so(extra, tmp_path):
    environment = {**NO_DISPLAY, "XDG_RUNTIME_DIR": str(tmp_path), **extra}
    result = run_sample("--seconds", "1", environment=environment)
    assert result.returncode == 1
    assert re.fullmatch(r"There is no display .*\n", result.stderr)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send SIGINT to one process")
def test_ctrl_c_leaves_no_traceback():
    with narrated_sample(DUMMY_DISPLAY) as process:
        assert comes_to_show(process, "WAITING")
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate(timeout=PATIENCE_SECONDS)
        assert errors == ""
        assert process.returncode == 130


@contextmanager
def display_with_layout(layout):
    with xvfb() as environment:
        subprocess.run(["setxkbmap", layout], env=environment, check=True)
        yield environment


@pytest.mark.parametrize("layout", ["us", "ru"])
def test_real_keys_drive_the_real_window(layout):
    with display_with_layout(layout) as environment, narrated_sample(environment) as process:
        assert comes_to_show(process, "WAITING")
        focus_window(environment)
        for key, effect in [
            ("space", "RUNNING"),
            ("1", "hz=30"),
            (KEY_I, "interpolating=False"),
            (KEY_S, "slow=True"),
            (KEY_P, "paused=True"),
            (KEY_P, "paused=False"),
            (KEY_P, "paused=True"),
        ]:
            xdotool(environment, "key", "--delay", "0", key)
            assert comes_to_show(process, effect), f"{key} did not lead to {effect}"
        xdotool(environment, "key", "Escape")
        # Half of what --seconds allows, so that only Esc can have ended it.
        output, _ = process.communicate(timeout=PATIENCE_SECONDS / 2)
        assert output.endswith(" draws\n")
        assert process.returncode == 0
