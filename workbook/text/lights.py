"""A kata's recent runs as a strip of lights. Each is a letter, so that it needs no colour."""

from collections.abc import Callable, Sequence

from workbook.learner.history import Run
from workbook.learner.review import lately_without_green

MOST_LIGHTS = 10
STUCK_SECONDS = 3 * 60
LETTERS = {"green": "G", "red": "R", "amber": "?"}
COLOURS = {"G": "green", "g": "green", "R": "red", "?": "yellow"}
MEANINGS = {
    "G": "green",
    "g": "green with more to do",
    "R": "red",
    "?": "an error, or no true red",
}
LEGEND = ", ".join(f"{letter} {meaning}" for letter, meaning in MEANINGS.items())


def light(run: Run) -> str:
    """The letter for one run."""
    if run.own_green:
        return "g"
    if run.has_a_wrong_test:  # that is no true red, and correcting the test is no step back
        return "?"
    return LETTERS[run.verdict]


def strip(runs: Sequence[Run], paint: Callable[[str], str] = str) -> str:
    """The latest runs as letters. `paint` gives a letter its colour."""
    lights = " ".join(paint(light(run)) for run in runs[-MOST_LIGHTS:])
    stuck = time_without_green(runs)
    return f"{lights}  {stuck}" if stuck else lights


def time_without_green(runs: Sequence[Run]) -> str:
    """Nothing, until it has been long."""
    seconds = lately_without_green(runs)
    if seconds < STUCK_SECONDS:
        return ""
    return f"{seconds // 60:.0f} min without green"
