"""From a suite's outcomes to its verdict."""

from collections.abc import Iterable

from workbook.results import Outcome, Verdict


def first_failed(outcomes: Iterable[Outcome]) -> Outcome | None:
    return next((outcome for outcome in outcomes if outcome.failure), None)


def verdict_of(outcomes: Iterable[Outcome]) -> Verdict:
    """The first failure decides, since that is the one that the learner works on."""
    failed = first_failed(outcomes)
    return failed.failure.verdict if failed and failed.failure else "green"


def sentence(test: str) -> str:
    """A test's name as words."""
    name, bracket, parameters = test.partition("[")
    words = name.rpartition("::")[2].removeprefix("test_").replace("_", " ")
    return f"{words} {bracket}{parameters}".strip()
