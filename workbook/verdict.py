"""From a suite's outcomes to its verdict."""

from collections.abc import Iterable, Sequence

from workbook.results import Outcome, Verdict


def first_failed(outcomes: Iterable[Outcome]) -> Outcome | None:
    return next((outcome for outcome in outcomes if outcome.failure), None)


def verdict_of(outcomes: Sequence[Outcome]) -> Verdict:
    """The first failure decides, since that is the one that the learner works on."""
    failures = (outcome.failure for outcome in outcomes if outcome.failure)
    return next((failure.verdict for failure in failures), "green" if outcomes else "amber")


def sentence(test: str) -> str:
    """A test's name as words."""
    name, bracket, parameters = test.partition("[")
    words = name.rpartition("::")[2].removeprefix("test_").replace("_", " ")
    return f"{words} {bracket}{parameters}".strip()
