"""What a kata may ask of a learner's tests, other than that they catch its bugs."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from workbook.course.kata import Demand, Kata
from workbook.course.variants import Variant
from workbook.run.results import REAL_CLOCK, SUPPLIED_DOUBLE, Outcome, Results

ORDERS = (1, 2, 3)  # backwards, which swaps every two tests, and two shuffles
SHUNNED: dict[Demand, str] = {
    "avoid_the_real_clock": REAL_CLOCK,
    "avoid_supplied_doubles": SUPPLIED_DOUBLE,
}


@dataclass(frozen=True)
class Flaw:
    demand: Demand
    test: str
    about: str = ""  # what it used, or how the correct code that it rejects differs
    failed: Outcome | None = None


def flaws(
    kata: Kata, passing: Iterable[Outcome], alternatives: Sequence[Variant], results: Results
) -> tuple[Flaw, ...]:
    """The first of each test function, in the order of the kata's demands."""

    def found(demand: Demand, outcome: Outcome) -> Iterator[Flaw]:
        test = outcome.test.partition("[")[0]
        if used := outcome.properties.get(SHUNNED.get(demand, "")):
            yield Flaw(demand, test, used)
        suites = {
            "pass_in_any_order": {f"order {order}": "" for order in ORDERS},
            "accept_alternatives": {f"correct {it.name}": it.about for it in alternatives},
        }
        for name, about in suites.get(demand, {}).items():
            for other in results.get(f"{kata.name}/{name}", []):
                if other.failure and other.test in (outcome.test, ""):
                    yield Flaw(demand, test, about, other)

    first: dict[str, Flaw] = {}
    for outcome in passing:
        for flaw in (it for demand in kata.tests_must for it in found(demand, outcome)):
            first.setdefault(flaw.test, flaw)
    return tuple(first.values())
