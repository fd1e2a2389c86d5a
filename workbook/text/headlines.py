"""The top of a report: the step in the cycle, and the line that gives the verdict."""

from typing import NamedTuple

from workbook.judge.report import Reason, Report, Step, Whose, whose
from workbook.run.results import Outcome, Verdict
from workbook.text.failures import as_words, counted

LABELS: dict[Verdict, str] = {"green": "GREEN", "red": "RED", "amber": "DID NOT RUN"}
# For these reasons, the verdict's own label would mislead.
LABELS_BY_REASON: dict[Reason, str] = {
    "no_test": "NO RED YET",
    "no_red": "NO RED YET",
    "rejects_the_solution": "CHECK YOUR TEST",
    "partial": "PARTLY RUN",
    "own_tests_pass": "YOUR TESTS PASS",
    "old_behaviour_holds": "OLD BEHAVIOUR HOLDS",
}
SMALL_GREEN = "SMALL GREEN"
COLOURS = {
    LABELS["green"]: "green",
    SMALL_GREEN: "green",
    LABELS_BY_REASON["own_tests_pass"]: "green",
    LABELS_BY_REASON["old_behaviour_holds"]: "green",
    LABELS["red"]: "red",
}  # any other label is yellow
OWNERS: dict[Whose, str] = {"own": "your", "supplied": "our", "earlier": "the earlier katas'"}
STEP_NAMES: dict[Step, str] = {
    "write": "write a test",
    "red": "see it red",
    "green": "make it green",
    "supplied": "refactor",
    "bugs": "refactor",
}
CYCLE = list(dict.fromkeys(STEP_NAMES.values()))


class Headline(NamedTuple):
    label: str
    punctuation: str = ""
    words: str = ""
    aside: str = ""

    def text(self) -> str:
        text = f"{self.label}{self.punctuation}"
        if self.words:
            text += f" {self.words}"
        if self.aside:
            text += f" ({self.aside})"
        return text

    def lines(self) -> list[str]:
        return [self.text()]


def cycle_line(step: Step) -> str:
    """The four steps of the cycle, with this one marked."""
    names = []
    for name in CYCLE:
        names.append(f"[{name.upper()}]" if name == STEP_NAMES[step] else name)
    return " > ".join(names)


def label_of(report: Report) -> str:
    if report.small_green:
        return SMALL_GREEN if report.focus else LABELS_BY_REASON["own_tests_pass"]
    return LABELS_BY_REASON.get(report.reason, LABELS[report.verdict])


def headline(report: Report) -> str:
    return headline_of(report).text()


def headline_of(report: Report) -> Headline:
    label = label_of(report)
    focus = report.focus
    tests = [outcome for outcome in report.outcomes if outcome.test and not outcome.skipped]
    if report.verdict == "green":
        return Headline(label, ".", f"All {counted(len(tests) + len(report.hidden), 'test')} pass.")
    if report.reason == "short_of_goal" and not report.small_green:
        return Headline(label, ":", "not finished yet")
    if focus is None or not focus.test:
        return Headline(label, ".")
    test = as_words(focus.test)
    if report.reason == "old_behaviour_holds" or report.small_green:
        return Headline(label, ".", f"Still red: {test}")
    if ran_on_the_solution(report):
        return Headline(label, ":", test, "on the solution")
    if focus.fatal or focus not in tests:
        return Headline(label, ":", test)
    if report.test_first or report.hidden:
        return Headline(label, ":", test, _tally_of_one_owner(tests, whose(focus)))
    return Headline(label, ":", test, _tally(tests))


def ran_on_the_solution(report: Report) -> bool:
    """Whether the failure that is shown did. Code that a kata gives is its own solution."""
    if report.reason != "rejects_the_solution" or report.kata.gives_its_code:
        return False
    return report.focus not in report.outcomes


def _tally(tests: list[Outcome]) -> str:
    passing = sum(outcome.passed for outcome in tests)
    if all(outcome.ran for outcome in tests):
        return f"{passing} of {len(tests)} pass"
    return f"{passing} of {len(tests)} pass so far"


def _tally_of_one_owner(tests: list[Outcome], owner: Whose) -> str:
    """While some tests are hidden, a total of the rest would match nothing that is on view."""
    theirs = [outcome for outcome in tests if whose(outcome) == owner]
    if len(theirs) == 1:
        return f"{OWNERS[owner]} only test"
    passing = sum(outcome.passed for outcome in theirs)
    verb = "passes" if passing == 1 else "pass"
    return f"{passing} of {OWNERS[owner]} {len(theirs)} tests {verb}"
