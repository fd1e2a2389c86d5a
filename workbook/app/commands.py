"""The table of commands. A row makes a `kata` command, a key in the watcher and a page's button."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, TypeVar

from workbook.app import (
    loops,
    moving,
    own_tests,
    progress,
    reading,
    resetting,
    reviewing,
    stepping_back,
)
from workbook.app.answers import Answer, Question
from workbook.app.app import App
from workbook.app.requests import Option, Request, options_of
from workbook.course.kata import Kata
from workbook.run.errors import WorkbookError
from workbook.text import notices
from workbook.text.calls import Call

RequestType = TypeVar("RequestType", bound=Request)


@dataclass(frozen=True)
class Command(Generic[RequestType]):
    name: str
    summary: str
    run: Callable[[App, RequestType], Answer | Question]
    request: type[RequestType]
    # Whether to offer it for this kata. If it is called anyway, it says why it does not apply.
    applies: Callable[[Kata], bool] = lambda kata: True
    while_running: str = ""  # what to show meanwhile, if it runs tests
    opens_a_window: bool = False
    can_be_stopped: bool = False  # it then answers with what it has found so far
    # In a terminal:
    kata_argument: Literal["optional", "required", "none"] = "optional"
    has_json: bool = False
    switches_test_first: bool = False
    asks_only_in_a_terminal: bool = False  # a script then goes ahead, as if it had given --yes
    key: str = ""
    # In the page:
    button: str = ""  # it may use {kata}
    tooltip: str = ""  # where the summary says more than the button does
    # The toolbar has a tool for the command and one for each option, or else these say why not.
    no_tool: str = ""
    no_tool_for: Mapping[str, str] = field(default_factory=dict)
    option_applies: Mapping[str, Callable[[Kata], bool]] = field(default_factory=dict)

    @property
    def options(self) -> dict[str, Option]:
        return options_of(self.request)


ANSWERS_A_QUESTION = "It is the button that answers the command's question."
IN_THE_BRIEFS = "It takes a value. A brief or an answer has the button, where one is worth trying."
ON_THE_MAP = "The page's map of the course does this."

TABLE: list[Command[Any]] = [
    Command(
        "brief",
        "Show what the kata asks for.",
        reading.brief,
        Request,
        key="b",
        button="Back to the brief",
        no_tool="The page has a button of its own for the brief.",
    ),
    Command(
        "hint",
        "Show the next hint, and those before it.",
        reading.hint,
        Request,
        key="h",
        button="Hint",
    ),
    Command(
        "check",
        "Give one verdict. Exits 0 on green, 1 otherwise.",
        progress.check,
        progress.Check,
        while_running=notices.CHECKING,
        has_json=True,
        button="Run the tests",
        no_tool="The page has a button of its own for this, beside the editor.",
        option_applies={"show": lambda kata: kata.offers_test_first or kata.hidden_tests},
    ),
    Command(
        "trace",
        "Show your loop beside the solution, frame by frame.",
        loops.trace,
        loops.Trace,
        applies=lambda kata: kata.trace,
        while_running=notices.CHECKING,
        key="t",
        button="Trace",
        no_tool_for={
            "frames": "It takes typed numbers. Trace replays a failing test's frames instead.",
            "bug": IN_THE_BRIEFS,
            "hz": IN_THE_BRIEFS,
        },
    ),
    Command(
        "play",
        "Play the sample game on your loop.",
        loops.play,
        loops.Play,
        applies=lambda kata: bool(kata.play),
        opens_a_window=True,
        key="p",
        button="Play",
        no_tool_for={
            "bug": IN_THE_BRIEFS,
            "hz": IN_THE_BRIEFS,
            "seconds": "It is for scripts. In the page, the player closes the game.",
            "screenshot": "It is for scripts. A browser takes its own screenshots.",
        },
    ),
    Command(
        "grade",
        "Try your own tests on the kata's named bugs.",
        own_tests.grade,
        Request,
        applies=lambda kata: not kata.pinning_tests,
        while_running=notices.GRADING,
        has_json=True,
        key="g",
        button="Grade",
    ),
    Command(
        "mutate",
        "Show small changes to your code that your own tests do not notice.",
        own_tests.mutate,
        own_tests.Mutate,
        while_running=notices.MUTATING,
        can_be_stopped=True,
        has_json=True,
        key="m",
        button="Mutate",
        no_tool_for={
            "solutions": "It is for authors, who work in a clone.",
            "all": "The answer has the button, when it has left changes out.",
        },
    ),
    Command(
        "review",
        "Look back at your steps: test first, test after, refactoring.",
        reviewing.review,
        reviewing.Review,
        has_json=True,
        key="r",
        button="Review",
    ),
    Command(
        "diff",
        "Compare your file with the solution.",
        reading.diff,
        reading.Diff,
        while_running=notices.CHECKING,
        key="d",
        button="Compare",
        no_tool_for={"yes": ANSWERS_A_QUESTION},
    ),
    Command(
        "list",
        "Show every kata and its state.",
        progress.list_katas,
        Request,
        while_running=notices.LISTING,
        kata_argument="none",
        key="l",
        no_tool=ON_THE_MAP,
    ),
    Command(
        "next",
        "Move on to the next kata.",
        moving.next_kata,
        moving.Next,
        kata_argument="none",
        switches_test_first=True,
        asks_only_in_a_terminal=True,
        key="n",
        no_tool="A green verdict has the button, as a call to `start`.",
        no_tool_for={"carry": "The tool of `start --carry` does this.", "yes": ANSWERS_A_QUESTION},
    ),
    Command(
        "previous",
        "Go back to the kata before this one.",
        moving.previous_kata,
        Request,
        kata_argument="none",
        key="v",
        no_tool=ON_THE_MAP,
    ),
    Command(
        "start",
        "Jump to any kata. It needs no earlier one.",
        moving.start,
        moving.Start,
        kata_argument="required",
        switches_test_first=True,
        asks_only_in_a_terminal=True,
        button="Go to kata {kata}",
        no_tool=ON_THE_MAP,
        no_tool_for={"yes": ANSWERS_A_QUESTION},
    ),
    Command(
        "reset",
        "Start a kata again, or go back to its last green, after a backup.",
        resetting.reset,
        resetting.Reset,
        button="Reset",
        tooltip="Start this kata again, after a backup.",
        no_tool_for={"yes": ANSWERS_A_QUESTION},
    ),
    Command(
        "stepback",
        "Set your last fix aside, to see a test fail without it.",
        stepping_back.step_back,
        stepping_back.StepBack,
        applies=lambda kata: kata.offers_test_first,
        key="z",
        button="Step back",
    ),
]
COMMANDS = {command.name: command for command in TABLE}


def command_for(call: Call) -> Command[Any]:
    if call.name not in COMMANDS:
        raise WorkbookError(f'There is no command "{call.name}".')
    command = COMMANDS[call.name]
    for name in call.options:
        if name not in command.options:
            raise WorkbookError(f'The command "{call.name}" has no option "{name}".')
    return command


def answer(app: App, call: Call) -> Answer | Question:
    """Turn the call into the command's own kind of request, and run the command."""
    command = command_for(call)
    kata = app.kata(call.kata)
    app.switch_test_first(call.test_first)
    request = command.request(
        kata=kata,
        kata_was_named=call.kata is not None,
        test_first=app.is_test_first(kata),
        **call.options,
    )
    return command.run(app, request)
