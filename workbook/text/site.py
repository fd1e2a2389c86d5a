"""What `kata site` says, and the sentences that only the page has."""

from pathlib import Path

from workbook.text.shell import command

NO_NPM = "Building the site needs npm, which was not found. Install Node.js from nodejs.org."
NOT_EMPTY = "{} is neither empty nor a site that was built before. Give a new name."
NPM_FAILED = "npm could not build the page. It said:\n{}"
FETCHING = "Fetching the editor and Python for the browser, with npm"
COMPILING = "Compiling"

BREAKPOINT = "breakpoint() needs a terminal. Here, use print(): a failure shows what was printed."
NEEDS_PYGAME = """> This kata needs pygame, which a browser cannot run, so here it is only to read.
> To do it, press
> **Download work**, [install the workbook](../../docs/installing.md), and run
> `uv run kata init ../my-katas --from katas-work.zip` there.

"""
ONLY_TO_READ = """> The cells have been run for you, so answer the questions on paper.
> To change a cell, use [the installed workbook](../docs/notebooks.md)."""
PREDICTED = "I have made my prediction: show the answer"


def built(folder: Path) -> list[str]:
    serve = command("python", "-m", "http.server", "--directory", folder)
    return [f"Built the site in {folder}", f"To serve it at http://localhost:8000, run: {serve}"]
