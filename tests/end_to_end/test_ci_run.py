"""`.ci/run` runs every check, and fails if any one does. The tools that it calls are stand-ins."""

import os
import shutil
import sys

import pytest

from tests.processes import environment, run
from tests.workbooks import ROOT

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it is a bash script")

# It notes how it was called, and fails if that is the call that FAILING_STEP names.
STAND_IN = """#!/bin/sh
step=$(echo "${0##*/} $*" | sed -e 's/ --no-sync//' -e 's/ --cache-dir.*//')
echo "CI=$CI $step" >> "$STEP_LOG"
if [ "$step" = "$FAILING_STEP" ]; then
    echo "Trouble in $step"
    exit 1
fi
"""
# With all of these on PATH, the script finds nothing to install.
PROGRAMS = ["uv", "npm", "Xvfb", "xdotool", "tmux", "chromium", "firefox", "nginx", "apt-get"]
STEPS = [
    "uv sync --quiet --all-groups",
    "uv pip install --quiet marionette-driver>=3.8,<4",
    "uv pip install --quiet -r tests/plugins/requirements.txt",
    "uv run ruff check .",
    "uv run ruff format --check .",
    "uv run mypy",
    "uv run mypy --platform win32",
    "npm ci --ignore-scripts --silent",
    "npm run --silent check",
    "uv run python -m scripts.check_wheels",
    "uv run pytest",
    "uv run pytest -m slow",
]


def run_ci(folder, failing_step=""):
    for program in PROGRAMS:
        (folder / program).write_text(STAND_IN)
        (folder / program).chmod(0o755)
    variables = environment(
        PATH=f"{folder}{os.pathsep}{os.environ['PATH']}",
        STEP_LOG=str(folder / "steps.txt"),
        FAILING_STEP=failing_step,
    )
    return run([shutil.which("bash"), ROOT / ".ci" / "run"], folder, env=variables)


def test_run_by_hand_it_runs_every_step_as_ci(tmp_path):
    """The tests of the shipped files skip unless CI is set."""
    result = run_ci(tmp_path)
    assert result.returncode == 0, result.stdout
    logged = (tmp_path / "steps.txt").read_text().splitlines()
    assert sorted(logged) == sorted(f"CI=true {step}" for step in STEPS)


@pytest.mark.parametrize("step", STEPS)
def test_a_step_that_fails_is_shown_and_fails_the_run(tmp_path, step):
    result = run_ci(tmp_path, failing_step=step)
    assert result.returncode != 0
    assert f"Trouble in {step}\n" in result.stdout
