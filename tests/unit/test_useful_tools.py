"""Each tool is shown when it first has a use: as a key in the watcher, and a button in the page."""

import re
from dataclasses import replace

import pytest
from click.testing import CliRunner

from tests.runs import runs_of
from tests.workbooks import COURSE
from workbook.app.offering import useful_commands
from workbook.app.progress import Checked
from workbook.browser.session import page_fields
from workbook.cli import keys
from workbook.cli.commands import main
from workbook.judge.deciding import decide
from workbook.judge.grade import Grade, Mark
from workbook.judge.report import Advice
from workbook.markup import buttons
from workbook.run.results import Failure, Outcome, SuiteFile

FIVE = COURSE.find("5")


def report_after(lights, *, own_test=False, kata=FIVE):
    failure = None if lights.endswith("G") else Failure("red", (), kata.new_tests)
    ours = SuiteFile(kata.new_tests, kata.number, supplied=True)
    outcomes = [Outcome("suite", ours, "test_ours", failure)]
    if own_test:
        outcomes.append(Outcome("suite", SuiteFile(kata.mine, kata.number, False), "test_mine"))
    return replace(decide(kata, outcomes), recent=runs_of(lights))


@pytest.mark.parametrize("kata", COURSE.katas, ids=lambda kata: kata.name)
def test_the_watcher_opens_with_five_keys(kata):
    five_keys = ["b brief", "h hint", "e edit", "? keys", "q quit"]
    assert keys.footer(kata, None) == five_keys
    assert keys.footer(kata, report_after("R", own_test=True, kata=kata)) == five_keys


@pytest.mark.parametrize(
    ("lights", "tools"),
    [
        ("RR", {"brief", "hint"}),
        ("RRR", {"brief", "hint", "trace", "reset"}),
        ("RG", {"brief", "play", "diff", "next"}),
        ("RGR", {"brief", "hint", "play", "diff", "next"}),
        ("?RgRG", {"brief", "play", "diff", "next", "review"}),
    ],
)
def test_the_tools_that_have_a_use(lights, tools):
    assert useful_commands(report_after(lights)) == tools


def test_grading_has_a_use_once_a_test_of_the_learners_has_passed():
    assert "grade" not in useful_commands(report_after("RR", own_test=True))
    assert "grade" in useful_commands(report_after("RG", own_test=True))


def test_mutating_has_a_use_once_the_grade_is_complete():
    report = report_after("RG", own_test=True)
    grade = Grade(FIVE, (Mark(report.outcomes[1], "counts"),), "red", caught=(), hiding=())
    assert "mutate" not in useful_commands(report)
    assert "mutate" in useful_commands(replace(report, grade=grade))


def test_a_tool_that_does_not_apply_to_the_kata_has_no_key_in_the_footer():
    one = COURSE.find("1")
    footer = keys.footer(one, report_after("RG", kata=one))
    assert footer == ["b brief", "d diff", "n next", "e edit", "? keys", "q quit"]


def test_the_list_of_keys_has_them_all():
    listed = [row.cells[0] for row in keys.every_key().rows]
    assert set(listed) >= {keys.EDIT, keys.QUIT, *keys.calls_by_key(FIVE)}


def test_the_pages_toolbar_opens_with_the_hint_and_holds_the_others_hidden():
    toolbar = buttons.toolbar(FIVE, COURSE.after(FIVE))
    assert re.findall(r'data-tool="(\w+)">', toolbar) == ["hint"]
    assert "diff" in re.findall(r'data-tool="(\w+)" hidden>', toolbar)
    assert "Carry my code to kata 6" in toolbar


def test_a_verdict_tells_the_page_which_tools_have_a_use():
    report = report_after("RG")
    fields = page_fields(Checked([], report=report), COURSE.root)
    assert fields["tools"] == ["brief", "diff", "next", "play"]


def test_the_help_is_grouped_and_has_every_command_once():
    text = CliRunner().invoke(main, ["--help"]).output
    groups = dict(re.findall(r"^(\w[\w ]+):\n((?:  .*\n)+)", text, re.MULTILINE))
    assert list(groups) == ["Today", "Going further", "For facilitators", "For authors", "Options"]
    assert "  hint " in groups["Today"]
    assert "  mutate " in groups["Going further"]
    assert "  export " in groups["Going further"]
    assert "  site " in groups["For facilitators"]
    assert sorted(re.findall(r"^  (\w+)  ", text, re.MULTILINE)) == sorted(main.commands)
    assert "..." not in "".join(groups.values())


def test_the_last_kata_offers_no_next_one():
    report = replace(report_after("RG"), advice=[Advice("rest", FIVE.number)])
    assert "next" not in useful_commands(report)
