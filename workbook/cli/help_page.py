"""The commands in `kata --help`, grouped by who needs them."""

from collections.abc import Mapping

import click

# Any command that is in neither of these is for going further.
TODAY = ("watch", "brief", "hint", "check", "diff", "next", "start", "reset")
FOR_FACILITATORS = ("doctor", "init", "site", "room", "class")
FOR_AUTHORS = [
    ("mutate --solutions", "Find what the supplied tests miss in the solutions."),
    ("trace --bug NAME", "See what one of a kata's named bugs does."),
]
MORE_FOR_AUTHORS = "docs/authoring.md has the steps for adding a kata."


def write_groups(commands: Mapping[str, click.Command], formatter: click.HelpFormatter) -> None:
    further = [name for name in commands if name not in (*TODAY, *FOR_FACILITATORS)]
    groups = {"Today": TODAY, "Going further": further, "For facilitators": FOR_FACILITATORS}
    for heading, names in groups.items():
        with formatter.section(heading):
            formatter.write_dl([(name, _first_sentence(commands[name])) for name in names])
    with formatter.section("For authors"):
        formatter.write_dl(FOR_AUTHORS)
        formatter.write_text(MORE_FOR_AUTHORS)


def _first_sentence(command: click.Command) -> str:
    return command.get_short_help_str(limit=len(command.help or ""))
