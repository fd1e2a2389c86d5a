"""What every `kata` command needs: the workbook that it was started in, and a console."""

import contextlib
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from workbook.app import in_a_room
from workbook.app.app import App
from workbook.course.catalogue import Catalogue
from workbook.run.process import ProcessRunner
from workbook.run.results import Runner
from workbook.text import notices
from workbook.text.blocks import Block, Lines
from workbook.text.calls import Line
from workbook.text.shell import relative

if TYPE_CHECKING:
    from rich.progress import Progress


def is_a_terminal() -> bool:
    """Whether somebody can both see a question and answer it."""
    return sys.stdin.isatty() and sys.stdout.isatty()


class Session:
    def __init__(self, *, runs_tests: bool = True) -> None:
        self.catalogue = Catalogue.around(Path.cwd().resolve())
        context = click.get_current_context()
        # Tests hand in a runner that starts no process.
        new_runner: Callable[[Path], Runner] = context.obj or ProcessRunner
        self.runner = new_runner(self.catalogue.root)
        context.call_on_close(self.runner.close)
        context.call_on_close(lambda: in_a_room.wake(self.catalogue.root))
        if runs_tests:
            self.runner.warm_up()
        from rich.console import Console  # only now, so that pytest starts up meanwhile

        self.console = Console(file=sys.stdout, markup=False, highlight=False, emoji=False)
        self._bar: Progress | None = None
        self.app = App(self.catalogue, self.runner)
        self.app.announce = lambda sentence: self.say([sentence])
        self._repair_the_progress_file()

    def show(self, blocks: Iterable[Block]) -> None:
        from workbook.cli import layout

        if self._bar:  # it would be drawn over what is printed
            self._bar.stop()
        for block in blocks:
            # Plain lines are left unwrapped, so that a command can be copied in one piece.
            self.console.print(layout.block(block), soft_wrap=isinstance(block, Lines))
        if self._bar:
            self._bar.start()

    def say(self, lines: Iterable[Line]) -> None:
        self.show([Lines(list(lines))])

    @contextlib.contextmanager
    def progress_bar(self, label: str) -> Iterator[None]:
        if not label or not sys.stderr.isatty():
            yield
            return
        from rich.console import Console
        from rich.progress import Progress

        with Progress(console=Console(stderr=True), transient=True) as bar:
            task = bar.add_task(label, total=None)

            def move_the_bar(done: int, total: int) -> None:
                bar.update(task, completed=done, total=total)

            self.runner.on_progress = move_the_bar
            self._bar = bar
            try:
                yield
            finally:
                self._bar = None

    def _repair_the_progress_file(self) -> None:
        store = self.app.store
        if store.damaged:
            store.update()  # which backs it up first
            click.echo(notices.DAMAGED.format(relative(store.folder / "backups")), err=True)
