"""What `kata site` says, and what the page calls the buttons that stand for our commands."""

import re
from pathlib import Path

from workbook.text.shell import command

NO_NPM = "Building the site needs npm, which was not found. Install Node.js from nodejs.org."
NOT_EMPTY = "{} is neither empty nor a site that was built before. Give a new name."
NPM_FAILED = "npm could not build the page. It said:\n{}"
FETCHING = "Fetching the editor and Python for the browser, with npm"
COMPILING = "Compiling"

BREAKPOINT = "breakpoint() needs a terminal. Here, use print(): a failure shows what was printed."
OUT_OF_MEMORY = "ran out of memory"
NEEDS_PYGAME = """> This kata needs pygame, which a browser cannot run, so here it is only to read.
> To do it, press
> **Download work**, [install the workbook](../../docs/installing.md), and run
> `uv run kata init ../my-katas --from katas-work.zip` there.

"""
ONLY_TO_READ = """> The cells have been run for you, so answer the questions on paper.
> To change a cell, use [the installed workbook](../docs/notebooks.md)."""
PREDICTED = "I have made my prediction: show the answer"
BACKUPS = "You can open a backup under More, beside the tabs."
UPLOADED = "Your work is back: {}."

LABELS = {
    "start": "Go to kata {number}",
    "start --carry": "Carry my code to kata {number}",
    "check --show": "Show one of our tests",
    "brief": "No, back to the brief",
    "hint": "Hint",
    "trace": "Trace",
    "play": "Play",
    "play --solution": "Play the solution",
    "grade": "Grade",
    "mutate": "Mutate",
    "mutate --all": "Show all changes",
    "review": "Review",
    "diff": "Compare",
    "diff --yes": "Show the solution",
    "reset": "Reset",
    "reset --tests": "Restore our files",
    "reset --green": "Back to green",
    "--test-first": "Test first",
}


def label(words: str) -> str | None:
    """The button for what follows `kata` in a command, if the page has one."""
    name, number, bug, hz = words, "", "", ""
    if found := re.fullmatch(r"(\w+) (\d+)(.*?)(?: --bug ([a-z_]+))?(?: --hz (\d+))?", words):
        name, number, bug, hz = found[1] + found[3], *found.group(2, 4, 5)
    if name.startswith("reset") and name.endswith("--yes"):
        return "Yes, restore"
    if name not in LABELS:
        return None
    return LABELS[name].format(number=number) + " the bug" * bool(bug) + f" at {hz} Hz" * bool(hz)


def built(folder: Path) -> list[str]:
    serve = command("python", "-m", "http.server", "--directory", folder)
    return [f"Built the site in {folder}", f"To serve it at http://localhost:8000, run: {serve}"]
