"""`kata room`: builds the site if the room has none, says where everything is, and serves."""

import asyncio
import shutil
import subprocess
import sys
from pathlib import Path

import click

from workbook.room.server.opening import OpenRoom, open_room
from workbook.room.server.serving import serve
from workbook.room.server.site_routes import SITE, has_a_site
from workbook.run.source import printable
from workbook.text import hosting as words


def run_room(folder: Path, host: str | None, port: int | None, url: str | None) -> None:
    with open_room(folder, host, port, url) as opened:
        if not has_a_site(folder) and shutil.which("npm"):
            _build_the_site(folder)
        try:
            asyncio.run(serve(opened.room, opened.sockets, lambda: _announce(opened, folder)))
        except KeyboardInterrupt:
            click.echo(printable(words.stopped(folder)))


def _build_the_site(folder: Path) -> None:
    """In a process of its own, so that the server does not hold on to the build's memory."""
    click.echo(words.BUILDING, err=True)
    command = [sys.executable, "-P", "-m", "workbook", "site", str(folder.resolve() / SITE)]
    subprocess.run(command, stdout=subprocess.DEVNULL)


def _announce(opened: OpenRoom, folder: Path) -> None:
    lines = words.addresses(
        opened.room.learners_address, opened.board_address, opened.other_addresses
    )
    if not has_a_site(folder):
        lines.append(words.BUILD_FAILED if shutil.which("npm") else words.NO_NPM)
    lines.append(words.who_is_there(len(opened.room.view().rows)))
    for line in [*lines, words.HOW_TO_STOP]:
        click.echo(printable(line))
