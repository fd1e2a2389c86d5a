"""What to do next, in words. Where that is a command, the line offers it as data."""

from workbook.judge.report import Action, Advice, Report
from workbook.text.calls import Call, Offer
from workbook.text.pieces import Mention, about_a_file
from workbook.text.shell import command, relative

SENTENCES: dict[Action, str] = {
    "read": "Your task is in the brief: {path}",
    "write": "Write a test in {path}",
    "write_alike": "Write a test like it in {path}, and see it red.",
    "next_test": "Refactor if you need to. Then write the next test in {path}",
    "test_a_part": "If this is too big for one step, test one part of it in {path}",
    "next_part": "Refactor if you need to. Then join up your parts, or test the next in {path}",
    "show": "If you are stuck, see one of our tests that fails:",
    "undo": "Undo that change by hand, or with:",
    "step_back": "Your fix will be kept. To see a test fail without it:",
    "bring_back": "If you would rather have your earlier fix back:",
    "ask": "If you are not sure, try it on the solution:",
    "catch": "Write a test that fails on the starter code, in {path}",
    "test_a_rule": "Refactor until one rule can run by itself, and test it in {path}",
    "edit": "Edit {path} and save.",
    "edit_if_right": "If the test is right, edit {path}",
    "edit_if_not": "If not, edit {path}",
    "restore": "The supplied files must stay as they are. Restore them with:",
    "reset": "Write your code in {path}, or get the starter code with:",
    "hunt": "See which bugs your tests catch:",
    "details": "If you want the whole list:",
    "mutate": "See which changes to the code your tests miss:",
    "review": "See how small your steps were:",
    "compare": "Compare with the solution:",
    "move_on": "Move on to kata {number}:",
    "carry": "  or take your code along:",
    "rest": "That was the last kata.",
}
AFTERWARDS = "Afterwards:"
# The command that follows a sentence, with its flags.
OFFERED: dict[Action, tuple[str, dict[str, bool]]] = {
    "restore": ("reset", {"tests": True}),
    "reset": ("reset", {}),
    "undo": ("reset", {"green": True}),
    "step_back": ("stepback", {}),
    "bring_back": ("stepback", {"undo": True}),
    "ask": ("grade", {}),
    "show": ("check", {"show": True}),
    "hunt": ("grade", {}),
    "details": ("grade", {}),
    "mutate": ("mutate", {}),
    "review": ("review", {}),
    "compare": ("diff", {}),
    "move_on": ("start", {}),
    "carry": ("start", {"carry": True}),
}


def advice_line(report: Report, advice: Advice) -> str | Offer | Mention:
    if advice.action == "refactor":
        return f"Refactor: {report.kata.brief_section('Refactor')}"
    if advice.action == "run_all":  # only plain pytest can run a part of a kata
        return f"To run all its tests: {command('pytest', advice.path)}"
    sentence = SENTENCES[advice.action]
    if advice.action not in OFFERED:
        return about_a_file(sentence, advice.path) if advice.path else sentence
    path = relative(advice.path) if advice.path else ""
    words = sentence.format(path=path, number=advice.number)
    name, flags = OFFERED[advice.action]
    return Offer(words, Call.of(name, advice.number, **flags))
