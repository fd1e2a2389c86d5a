"""Finds the tests that do not meet a kata's `tests_must`, such as one that uses the real clock."""

import re
from collections.abc import Sequence

from workbook.course.kata import Demand
from workbook.course.variants import Variant
from workbook.judge.checks import checks_nothing
from workbook.judge.grade import Flaw, Mark
from workbook.judge.trials import FORBIDDEN_PROPERTIES, ORDERS, Trials, in_order, on_alternative
from workbook.learner.findings import function_of
from workbook.run.source import Source

A_TEST = re.compile(r"^\s*def test", re.MULTILINE)


def find_flaws(
    trials: Trials, marks: Sequence[Mark], alternatives: Sequence[Variant]
) -> tuple[Flaw, ...]:
    """The first flaw of each test function."""
    if "run" in trials.kata.tests_must and not marks:
        is_skipped_whole = A_TEST.search(Source.read(trials.path).text or "")
        return (Flaw("run", trials.path.name),) if is_skipped_whole else ()

    flaws_by_function: dict[str, Flaw] = {}
    for mark in marks:
        for demand in trials.kata.tests_must:
            flaw = _flaw(demand, mark, trials, alternatives)
            if flaw:
                flaws_by_function.setdefault(flaw.test, flaw)
    return tuple(flaws_by_function.values())


def _flaw(
    demand: Demand, mark: Mark, trials: Trials, alternatives: Sequence[Variant]
) -> Flaw | None:
    outcome = mark.on_solution
    function = function_of(outcome.test)
    if not outcome.passed:
        return Flaw(demand, function) if demand == "run" and outcome.skipped else None
    if demand == "check_something":
        # A test that fails on no named bug may still guard another rule, so its text decides.
        file = Source.read(outcome.file.path)
        module = trials.kata.learner_file.stem
        if mark.standing != "counts" and checks_nothing(file, outcome.test, module):
            return Flaw(demand, function)
    elif demand == "pass_in_any_order":
        for order in ORDERS:
            failed = trials.failed(in_order(order), outcome.test)
            if failed:
                return Flaw(demand, function, failed=failed)
    elif demand == "accept_alternatives":
        for alternative in alternatives:
            failed = trials.failed(on_alternative(alternative), outcome.test)
            if failed:
                return Flaw(demand, function, alternative.about, failed)
    elif demand in FORBIDDEN_PROPERTIES:
        used = outcome.properties.get(FORBIDDEN_PROPERTIES[demand])
        if used:
            return Flaw(demand, function, used)
    return None
