"""`kata review`: one run at a time in a terminal, and all of them otherwise."""

import sys
from collections.abc import Sequence

import click

from workbook.cli import views
from workbook.cli.session import Session
from workbook.course.kata import Kata
from workbook.learner.history import Run
from workbook.text import reviews

BACK = ("b", "\x1b[D", "\x1b[A")  # and the arrow keys for left and up


def step_through(session: Session, kata: Kata, runs: Sequence[Run]) -> None:
    interactive = sys.stdin.isatty() and sys.stdout.isatty()
    starters, summary = session.catalogue.starters(kata), reviews.summary_lines(kata, runs)
    if interactive and runs:
        session.say([*summary, ""])
    index = 0
    while index < len(runs):
        lines = [*reviews.run_lines(runs, index, starters), ""]
        session.console.print(views.text(lines, views.REVIEW_STYLES), soft_wrap=True)
        key = _ask() if interactive else ""
        index = len(runs) if key == "q" else max(0, index - 1) if key in BACK else index + 1
    session.say(summary)


def _ask() -> str:
    click.secho(reviews.STEPPING, fg="cyan", nl=False)
    try:
        return click.getchar()
    except EOFError:
        return "q"
    finally:
        click.echo(f"\r{' ' * len(reviews.STEPPING)}\r", nl=False)
