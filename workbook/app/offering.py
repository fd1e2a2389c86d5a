"""Decides which commands the learner is shown: each one when it first has a use.

The watcher makes its footer from these, and the page its toolbar. The others work all the same.
"""

from collections.abc import Sequence

from workbook.judge.report import Report
from workbook.learner.history import Run
from workbook.learner.restoring import can_go_back_to_green

STUCK_RUNS = 3  # the starter's, and two tries
RUNS_WORTH_A_REVIEW = 5


def useful_tools(report: Report | None) -> set[str]:
    """The page's tools: the commands, and those with a flag, named as in `reset_green`."""
    tools = useful_commands(report)
    if report is None:
        return tools
    actions = [advice.action for advice in report.advice]
    if "restore" in actions:
        tools.add("reset_tests")
    if "show" in actions and len(report.recent) > 1:
        tools.add("check_show")
    if report.has_stepped_back:
        tools.add("stepback_undo")
    if report.verdict != "green" and can_go_back_to_green(report.kata):
        tools.add("reset_green")
    return tools


def useful_commands(report: Report | None) -> set[str]:
    """The names of the commands. There is no report until a kata's first run has ended."""
    if report is None:
        return {"brief", "hint"}
    runs = report.recent
    was_green = report.verdict == "green" or any(run.is_green for run in runs)
    was_done = report.full_verdict == "green" or any(run.verdict == "green" for run in runs)

    tools = {"brief"}
    if report.verdict != "green":
        tools.add("hint")
    if any(advice.action == "step_back" for advice in report.advice):
        tools.add("stepback")
    if _is_stuck(runs):
        tools.update(["trace", "reset"])
    if was_done:
        tools.update(["play", "diff"])
    if was_done and not any(advice.action == "rest" for advice in report.advice):
        tools.add("next")
    if was_green and len(runs) >= RUNS_WORTH_A_REVIEW:
        tools.add("review")

    is_working_on_a_grade = report.kata.is_graded and len(runs) > 1
    if report.has_own_tests and (was_green or is_working_on_a_grade):
        tools.add("grade")
    if report.has_own_tests and was_done and _no_named_bug_is_left(report):
        tools.add("mutate")
    return tools


def _is_stuck(runs: Sequence[Run]) -> bool:
    latest = runs[-STUCK_RUNS:]
    return len(latest) == STUCK_RUNS and not any(run.is_green for run in latest)


def _no_named_bug_is_left(report: Report) -> bool:
    if report.kata.pinning_tests:  # such a kata is not graded
        return True
    return report.grade is not None and report.grade.complete
