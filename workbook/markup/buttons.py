"""A call as a button. The page sends the call back, as it is, when the button is pressed."""

import html
import json
from dataclasses import asdict
from typing import Any

from workbook.app.commands import COMMANDS, Command
from workbook.app.offering import useful_tools
from workbook.course.kata import Kata
from workbook.text.calls import Call

LAUNCHER = ["uv", "run", "kata"]  # how the course's texts begin a command


def button(call: Call, text: str = "") -> str:
    return f"{opening_tag(call)}{html.escape(text or label(call))}</button>"


def opening_tag(call: Call, attributes: str = "") -> str:
    data = html.escape(json.dumps(asdict(call)))
    return f'<button type="button" data-call="{data}"{attributes}>'


def label(call: Call) -> str:
    """What its button says. It is empty if the page does not offer this call."""
    if call.test_first:
        return "Test first"
    command = COMMANDS[call.name]
    text = command.button.format(kata=call.kata)
    for name, option in command.options.items():
        value = call.options.get(name)
        if text and value:
            text = option.button.format(button=text, value=value, kata=call.kata)
    return text


def toolbar(kata: Kata, following: Kata | None) -> str:
    tools = []
    for command in COMMANDS.values():
        if command.name == "start":  # it goes to another kata, and has a tool only for --carry
            if following and following.grows(kata):
                tools += _tools_of(command, following)
        elif command.applies(kata):
            tools += _tools_of(command, kata)
    return "".join(tools)


def _tools_of(command: Command[Any], kata: Kata) -> list[str]:
    tools = []
    if not command.no_tool:
        call = Call.of(command.name, kata.number)
        tools.append(_tool(command.name, call, command.tooltip or command.summary))
    for name, option in command.options.items():
        applies = command.option_applies.get(name, command.applies)
        if name not in command.no_tool_for and not option.value and applies(kata):
            call = Call.of(command.name, kata.number, **{name: True})
            tools.append(_tool(f"{command.name}_{name}", call, option.help))
    return tools


def _tool(name: str, call: Call, title: str) -> str:
    """Unless it has a use from the start, it is hidden until a verdict says that it has one."""
    attributes = f' title="{html.escape(title)}" data-tool="{name}"'
    if name not in useful_tools(None):
        attributes += " hidden"
    return f"{opening_tag(call, attributes)}{html.escape(label(call))}</button>"


def call_written_as(command_line: str) -> Call | None:
    """The call that a brief means by a command such as `uv run kata play 7 --hz 144`."""
    words = command_line.split()
    if words[: len(LAUNCHER)] != LAUNCHER:
        return None
    if words == [*LAUNCHER, "--test-first"]:
        return Call("start", test_first=True)
    remaining = iter(words[len(LAUNCHER) :])
    command = COMMANDS.get(next(remaining, ""))
    if command is None:
        return None
    kata = None
    options: dict[str, str | bool] = {}
    for word in remaining:
        name = word.removeprefix("--")
        if name == word:
            kata = word
        elif name not in command.options:
            return None
        elif command.options[name].value:
            options[name] = next(remaining, "")
        else:
            options[name] = True
    return Call(command.name, kata, options)
