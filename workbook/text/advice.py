"""What to do next, in words. The front end says how: a command to type, or a key to press."""

from collections.abc import Callable

from workbook.judge.report import Action, Advice, Report
from workbook.text.shell import command, relative

Controls = Callable[[Advice], str]

SENTENCES: dict[Action, str] = {
    "read": "Begin with the brief: {path}",
    "write": "Write it in {path}",
    "next_test": "Refactor, or write the next test in {path}",
    "show": "See one that fails, if you need to: {how}",
    "undo": "Undo it by hand, or with: {how}",
    "ask": "To try this test on the solution: {how}",
    "catch": "Write a test that catches the starter, in {path}",
    "edit": "Edit {path} and save.",
    "edit_if_right": "If the test is right, edit {path}",
    "edit_if_not": "If not, edit {path}",
    "restore": "The supplied files must stay as they are. Restore them with: {how}",
    "reset": "Write {path}, or get the starter with: {how}",
    "run_all": "All of it: {how}",
    "refactor": "Refactor: {refactor}",
    "hunt": "Hunt bugs with more tests: {how}",
    "details": "See all that is left: {how}",
    "mutate": "See which changes to the code your tests miss: {how}",
    "review": "See how small your steps were: {how}",
    "compare": "Compare with the solution: {how}",
    "move_on": "Move on to kata {number}: {how}",
    "carry": "  or take your code along: {how}",
    "rest": "That was the last kata.",
}
COMMANDS: dict[Action, tuple[str, ...]] = {
    "restore": ("reset", "--tests"),
    "reset": ("reset",),
    "undo": ("reset", "--green"),
    "ask": ("grade",),
    "show": ("check", "--show"),
    "hunt": ("grade",),
    "details": ("grade",),
    "mutate": ("mutate",),
    "review": ("review",),
    "compare": ("diff",),
    "move_on": ("start",),
    "carry": ("start", "--carry"),
}
KEYS: dict[Action, str] = {
    "ask": "g",
    "show": "s",
    "hunt": "g",
    "details": "g",
    "mutate": "m",
    "review": "r",
    "compare": "d",
    "move_on": "n",
    "carry": "c",
}


def advice_line(report: Report, advice: Advice, controls: Controls) -> str:
    sentence = SENTENCES[advice.action]
    return sentence.format(
        path=advice.path and relative(advice.path),
        number=advice.number,
        how="{how}" in sentence and controls(advice),
        refactor="{refactor}" in sentence and report.kata.brief_section("Refactor"),
    )


def by_command(advice: Advice) -> str:
    if advice.action == "run_all":
        return command("pytest", advice.path)
    name, *flags = COMMANDS[advice.action]
    return command("kata", name, advice.number, *flags)


def by_key(advice: Advice) -> str:
    return f"press {KEYS[advice.action]}" if advice.action in KEYS else by_command(advice)


def by_ptw(advice: Advice, *, follows: bool, mine: bool) -> str:
    """Bare ptw follows the saves. Given a folder, it would be deaf to every other kata."""
    if advice.action != "move_on" or not advice.path:
        return by_command(advice)
    edit = f"edit {relative(advice.path)}"
    if follows:
        return f"read its README.md, and {edit}"
    root = advice.path.parents[2]
    there = "" if relative(root) == "." else f" in {relative(root)}"
    return f"run {command('ptw', *['--', '--mine'] * mine)}{there}, and {edit}"
