"""One row of the table reaches the command line, a key and the page."""

import re
from dataclasses import dataclass
from typing import Annotated

import pytest
from click.testing import CliRunner

from tests.in_process import IsolatedRunner
from tests.workbooks import COURSE
from workbook.app import commands
from workbook.app.answers import Answer
from workbook.app.app import App
from workbook.app.commands import Command
from workbook.app.requests import Option, Request
from workbook.cli import keys
from workbook.cli.options import as_click_command
from workbook.markup import buttons
from workbook.run.errors import WorkbookError
from workbook.text.blocks import Lines
from workbook.text.calls import Call


@dataclass(frozen=True)
class Greet(Request):
    loudly: Annotated[bool, Option("Use capitals.", key="z", button="Shout")] = False


def greet(app, request):
    greeting = f"Hello, kata {request.kata.number}"
    return Answer([Lines([greeting.upper() if request.loudly else greeting])])


GREET = Command("greet", "Say hello.", greet, Greet, key="x", button="Greet")


@pytest.fixture
def app(book):
    return App(book.catalogue, IsolatedRunner(book.root))


@pytest.fixture
def with_a_new_row(monkeypatch):
    monkeypatch.setitem(commands.COMMANDS, GREET.name, GREET)


def test_a_new_row_is_a_command_with_its_options(book, with_a_new_row, monkeypatch):
    monkeypatch.chdir(book.root)
    result = CliRunner().invoke(as_click_command(GREET), ["2", "--loudly"], obj=IsolatedRunner)
    assert result.output == "HELLO, KATA 2\n"


def test_a_new_row_has_its_keys(book, app, with_a_new_row):
    calls = keys.calls_by_key(book.kata(2))
    assert commands.answer(app, calls["x"]).blocks == [Lines(["Hello, kata 2"])]
    assert commands.answer(app, calls["z"]).blocks == [Lines(["HELLO, KATA 2"])]
    assert ["x", "greet", "Say hello."] in [row.cells for row in keys.every_key().rows]


def test_a_new_row_has_its_buttons(book, with_a_new_row):
    toolbar = buttons.toolbar(book.kata(2), None)
    assert 'title="Say hello." data-tool="greet" hidden>Greet<' in toolbar
    assert 'title="Use capitals." data-tool="greet_loudly" hidden>Shout<' in toolbar


@pytest.fixture(scope="module")
def tools():
    """The tools that any of our katas has in its toolbar."""
    toolbars = [buttons.toolbar(kata, COURSE.after(kata)) for kata in COURSE.katas]
    return set(re.findall(r'data-tool="(\w+)"[^>]*>\w', "".join(toolbars)))


@pytest.mark.parametrize("command", commands.TABLE, ids=lambda command: command.name)
def test_each_command_and_option_has_either_a_tool_in_the_page_or_a_reason(command, tools):
    has_a_tool = command.name in tools
    assert has_a_tool != bool(command.no_tool), "Give it a `button`, or a reason in `no_tool`."
    for name in {*command.options, *command.no_tool_for}:
        has_a_tool = f"{command.name}_{name}" in tools
        has_a_reason = bool(command.no_tool_for.get(name))
        assert name in command.options
        assert has_a_tool != has_a_reason, f"Give --{name} a `button`, or a `no_tool_for`."


def test_no_key_has_two_meanings():
    taken = [keys.EDIT, keys.HELP, keys.QUIT, keys.YES]
    for command in commands.COMMANDS.values():
        taken.append(command.key)
        taken += [option.key for option in command.options.values()]
    taken = [key for key in taken if key]
    assert len(taken) == len(set(taken))


def test_a_command_that_does_not_apply_to_a_kata_is_not_offered(book):
    assert "Trace" not in buttons.toolbar(book.kata(1), None)
    assert "Play the solution" not in buttons.toolbar(book.kata(1), None)


def test_one_of_our_tests_is_offered_only_where_they_can_be_hidden():
    assert "Show one of our tests" in buttons.toolbar(COURSE.find("21"), None)
    assert "Show one of our tests" not in buttons.toolbar(COURSE.find("18"), None)


def test_advice_about_this_kata_names_a_key(book):
    assert keys.as_a_key(book.kata(2), Call.of("grade", 2)) == "press g"


def test_advice_about_another_kata_names_the_command(book):
    assert keys.as_a_key(book.kata(2), Call.of("grade", 1)).endswith("kata grade 1")


@pytest.mark.parametrize(
    ("call", "sentence"),
    [
        (Call("fly"), 'There is no command "fly"'),
        (Call("hint", "1", {"test_first": True}), 'has no option "test_first"'),
    ],
)
def test_a_call_that_is_not_in_the_table_gets_a_sentence(app, call, sentence):
    with pytest.raises(WorkbookError, match=sentence):
        commands.answer(app, call)


def test_brief_shows_the_brief(book):
    assert "gets 10 off" in book.run_kata("brief", 2).stdout


def test_previous_goes_back_one_kata(book):
    book.run_kata("start", 3)
    assert "You are on kata 2" in book.run_kata("previous").stdout


def test_previous_says_so_on_the_first_kata(book):
    assert "Kata 1 is the first" in book.run_kata("previous").stdout
