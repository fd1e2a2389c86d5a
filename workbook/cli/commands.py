"""The `kata` command: the watcher, a subcommand for each row of the table, and the tools."""

import contextlib
import io
import sys
from typing import Any

import click

from workbook.app.commands import COMMANDS
from workbook.cli import help_page, options, tools
from workbook.cli.session import Session
from workbook.run.errors import INTERRUPTED, WorkbookError
from workbook.text.trouble import trouble

WRONG_USE = 2


class KataGroup(click.Group):
    """Turns every expected error into a sentence and an exit code."""

    def invoke(self, context: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")  # a console that is not UTF-8
        try:
            return super().invoke(context)
        except KeyboardInterrupt:
            context.exit(INTERRUPTED)
        except BrokenPipeError:
            raise  # click ends quietly
        except (WorkbookError, OSError) as error:
            with contextlib.suppress(OSError):  # the terminal itself may be what has gone
                click.echo(trouble(error), err=True)
            context.exit(WRONG_USE)

    def list_commands(self, context: click.Context) -> list[str]:
        return list(self.commands)  # in the order that a learner meets them

    def format_options(self, context: click.Context, formatter: click.HelpFormatter) -> None:
        """The commands in their groups, and only then the options."""
        help_page.write_groups(self.commands, formatter)
        click.Command.format_options(self, context, formatter)


def watcher_options() -> list[click.Parameter]:
    poll = click.Option(["--poll"], is_flag=True, help="Look for saves, where none is announced.")
    return [poll, options.test_first_option()]


@click.group(
    cls=KataGroup,
    params=watcher_options(),
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="game-loop-katas")
@click.pass_context
def main(context: click.Context, poll: bool, test_first: bool | None) -> None:
    """Your guide through the game loop katas. On its own, it watches the current kata.

    KATA is a number, a name, a unique part of a name, or a path.
    """
    if context.invoked_subcommand is None:
        context.invoke(watch, wanted=None, poll=poll, test_first=test_first)
    elif test_first is not None:
        Session(runs_tests=False).app.switch_test_first(test_first)


@main.command(params=[options.kata_argument(), *watcher_options()])
@click.pass_context
def watch(context: click.Context, wanted: str | None, poll: bool, test_first: bool | None) -> None:
    """Give a verdict after every save."""
    session = Session()
    from workbook.cli import watcher  # only now, so that pytest starts up meanwhile

    session.app.switch_test_first(test_first)
    chosen = session.app.named_kata(wanted)
    if chosen:
        session.app.store.choose(chosen.name)
    watcher.watch(session, chosen, poll=poll or context.find_root().params["poll"])


for command in COMMANDS.values():
    main.add_command(options.as_click_command(command))
for tool in (tools.notebook, tools.export, tools.doctor, tools.init, tools.site, tools.room):
    main.add_command(tool)
main.add_command(tools.join)
main.add_command(tools.hand)
main.add_command(tools.class_table)
