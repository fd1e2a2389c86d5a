"""The watcher's keys. All but its own few come from the table of commands."""

from dataclasses import replace

from workbook.app.commands import COMMANDS
from workbook.app.offering import useful_commands
from workbook.cli import room_keys
from workbook.course.kata import Kata
from workbook.judge.report import Report
from workbook.text.blocks import Column, Table, TableRow
from workbook.text.calls import Call, as_command
from workbook.text.in_a_room import Standing

EDIT = "e"
HELP = "?"
QUIT = "q"
YES = "y"
NO = "n"
BACK = "Enter back"


def calls_by_key(kata: Kata) -> dict[str, Call]:
    calls = {}
    for command in COMMANDS.values():
        if command.key:
            calls[command.key] = Call(command.name, kata.name)
        for name, option in command.options.items():
            if option.key:
                calls[option.key] = Call(command.name, kata.name, {name: True})
    return calls


def footer(kata: Kata, report: Report | None, standing: Standing | None = None) -> list[str]:
    """The keys that have a use just now. The others work too, and HELP lists them."""
    useful = useful_commands(report)
    offered = []
    for command in COMMANDS.values():
        if command.key and command.name in useful and command.applies(kata):
            offered.append(f"{command.key} {command.name}")
    offered += room_keys.footer(standing)
    return [*offered, f"{EDIT} edit", f"{HELP} keys", f"{QUIT} quit"]


def every_key(standing: Standing | None = None) -> Table:
    rows = []
    for command in COMMANDS.values():
        if command.key:
            rows.append([command.key, command.name, command.summary])
        for name, option in command.options.items():
            if option.key:
                rows.append([option.key, f"{command.name} --{name}", option.help])
    rows += [
        [EDIT, "", "Open the file to edit."],
        ["Space", "", "Scroll. So do the arrow keys."],
        ["Enter", "", "Go back to the verdict."],
        [QUIT, "", "Quit."],
    ]
    columns = [Column("Key"), Column("Command"), Column("What it does")]
    return Table(columns, [*room_keys.rows(standing), *(TableRow(row) for row in rows)])


def as_a_key(kata: Kata, call: Call) -> str:
    """How to make the call while this kata is on the screen: a key, or else a command to type."""
    here = call
    if call.name == "start":  # advice only ever offers to start the next kata
        here = replace(call, name="next", kata=kata.name)
    elif call.kata in (None, str(kata.number)):
        here = replace(call, kata=kata.name)
    for key, keys_call in calls_by_key(kata).items():
        if keys_call == here:
            return f"press {key}"
    return as_command(call)
