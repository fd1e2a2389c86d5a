"""The commands that only a terminal has, since they start programs or write to the disk.

Each imports its code when it is run, so that the other commands do not wait for that.
"""

import sys
from pathlib import Path

import click

from workbook.cli.session import Session
from workbook.run.errors import WorkbookError
from workbook.run.source import printable
from workbook.text import notices
from workbook.text import site as site_words


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("words", metavar="[KATA] [JUPYTER OPTIONS]", nargs=-1, type=click.UNPROCESSED)
def notebook(words: tuple[str, ...]) -> None:
    """Open a kata's notebook in JupyterLab."""
    from workbook.cli.lab import serve

    jupyter_options = list(words)
    wanted = None
    if words and not words[0].startswith("-"):
        wanted = jupyter_options.pop(0)
    session = Session(runs_tests=False)
    kata = session.app.kata(wanted)
    path = kata.root / "notebooks" / f"{kata.notebook}.ipynb"
    if not path.is_file():
        raise WorkbookError(notices.NO_NOTEBOOK.format(kata.number, path.parent))
    session.say([notices.OPENING.format(path.name)])
    sys.exit(serve(kata.root, path, jupyter_options))


@click.command()
@click.argument("file", metavar="[FILE]", type=Path, default=".")
@click.option("--name", default="", metavar="NAME", help="Put your name in it, for a hand-in.")
@click.option("--yes", "-y", is_flag=True, help="Do not ask before replacing FILE.")
def export(file: Path, name: str, yes: bool) -> None:
    """Write your work to a ZIP, for the browser page or to hand in.

    It has your files, progress, history and backups. FILE is katas-work.zip unless you give one.
    """
    from workbook.cli.export import export_work

    for line in export_work(Session(runs_tests=False).catalogue, file, name, yes=yes):
        click.echo(printable(line))


@click.command()
def doctor() -> None:
    """Check that this computer is ready. Exits 1 if the katas cannot go on."""
    from workbook.cli.doctor import examine

    ready = examine(Session())
    sys.exit(0 if ready else 1)


@click.command()
@click.argument("folder", metavar="DIR", type=Path)
@click.option(
    "--from",
    "old",
    type=Path,
    metavar="OLD",
    help="Bring your work from this workbook, or from a ZIP of the page or of kata export.",
)
def init(folder: Path, old: Path | None) -> None:
    """Make a new workbook in DIR."""
    from workbook.cli.init import make_workbook

    for line in make_workbook(folder, old):
        click.echo(printable(line))


@click.command()
@click.argument("folder", metavar="DIR", type=Path)
@click.option("--host", metavar="HOST", help="Listen only here. At first, it is every network.")
@click.option("--port", metavar="N", type=click.IntRange(0, 65535), help="At first, it is 8000.")
@click.option("--url", metavar="PUBLIC", help="The address that a proxy gives the room.")
def room(folder: Path, host: str | None, port: int | None, url: str | None) -> None:
    """Serve the katas to a room, and a board that shows who is stuck.

    The room is kept in DIR, with its options. Started again on DIR, it is the same room.
    """
    from workbook.cli.room import run_room

    run_room(folder, host, port, url)


@click.command()
@click.argument("folder", metavar="DIR", type=Path)
def site(folder: Path) -> None:
    """Build the workbook for a browser, as a static site in DIR. Needs npm."""
    from workbook.site.building import build_site

    build_site(folder, lambda step: click.echo(step, err=True))
    for line in site_words.built(folder):
        click.echo(printable(line))


@click.command()
@click.argument("address", metavar="[ADDRESS]", required=False)
@click.option("--name", metavar="NAME", help="Your name on the board. Without it, you are asked.")
@click.option("--leave", is_flag=True, help="Leave the room, and send nothing more.")
@click.option("--dismiss", is_flag=True, help="Dismiss the facilitator's invitation to a kata.")
def join(address: str | None, name: str | None, leave: bool, dismiss: bool) -> None:
    """Join a facilitator's room, so that they see your runs.

    Each run's verdict, failure and kata files are sent, until you leave. With no ADDRESS, it says
    where you stand.
    """
    from workbook.cli import join as joining
    from workbook.text import joining as words

    if [address is not None, leave, dismiss].count(True) > 1:
        raise WorkbookError(words.ONE_AT_A_TIME)
    if name is not None and address is None:
        raise WorkbookError(words.NAME_NEEDS_AN_ADDRESS)
    session = Session(runs_tests=False)
    if address is not None:
        joining.join_a_room(session, address, name)
    elif leave:
        joining.leave_the_room(session)
    elif dismiss:
        joining.stay(session)
    else:
        joining.say_where_one_stands(session)


@click.command()
@click.option("--down", is_flag=True, help="Lower it.")
def hand(down: bool) -> None:
    """In a room, put your hand up for the facilitator."""
    from workbook.cli.join import move_the_hand

    move_the_hand(Session(runs_tests=False), is_up=not down)


@click.command("class")
@click.argument("paths", metavar="PATH...", type=Path, nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Answer in JSON.")
@click.option("--csv", type=Path, metavar="FILE", help="Write the table for a spreadsheet.")
@click.option("--html", type=Path, metavar="FILE", help="Write it as a page, with every review.")
@click.option("--yes", "-y", is_flag=True, help="Do not ask before replacing a FILE.")
def class_table(
    paths: tuple[Path, ...], as_json: bool, csv: Path | None, html: Path | None, yes: bool
) -> None:
    """Make one table of a class's hand-ins, or of a room.

    A PATH is a ZIP of work, a workbook, a folder or a ZIP of those, or a room's folder. The table
    shows what was reported: no learner's code is run.
    """
    from workbook.cli.class_table import show_the_class

    show_the_class(paths, as_json=as_json, csv=csv, html=html, yes=yes)
