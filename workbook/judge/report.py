"""Where the learner stands in a kata. Every front end only presents this."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from workbook.course.kata import Kata
from workbook.judge.defaults import Default
from workbook.judge.grade import Grade
from workbook.judge.slips import Slip
from workbook.learner.history import Run, Tip, Trouble
from workbook.run.results import Outcome, Verdict

# Where the learner is on the test-first route. These values are public, as `step` in the JSON.
Step = Literal[
    "write",  # they have to write a test
    "red",  # they have to see it fail on its assertion
    "green",  # they have to make it pass
    "supplied",  # their own tests pass, and ours do not yet: time to refactor
    "bugs",  # ours pass too: time to refactor, and to hunt the named bugs
]
Reason = Literal[
    "all_pass",
    "failure",
    "partial",  # nothing failed, but not every test ran
    "short_of_goal",  # a hidden test fails, a bug is hiding, or a test has a flaw
    "old_behaviour_holds",  # the pinning tests pass, and the kata's new tests do not yet
    "rejects_the_solution",  # a test of the learner's fails on correct code
    # Only on the test-first route:
    "no_test",
    "no_red",  # no test of the learner's is red on the starter
    "sound_test_fails",  # their test fails on their code, and passes on correct code
    "own_tests_pass",  # their tests pass, and a hidden supplied one does not
    "supplied_asks_more",  # the same, once the learner has asked to see it
]
# A test is this kata's, and then the learner's own or supplied, or else from an earlier kata.
Whose = Literal["own", "supplied", "earlier"]
# text/advice.py has the sentence for each.
Action = Literal[
    "read",
    "write",
    "write_alike",
    "edit",
    "edit_if_right",
    "edit_if_not",
    "restore",
    "reset",
    "run_all",
    "next_test",
    "test_a_part",
    "next_part",
    "show",
    "undo",
    "step_back",
    "bring_back",
    "ask",
    "catch",
    "test_a_rule",
    "refactor",
    "hunt",
    "details",
    "mutate",
    "review",
    "compare",
    "move_on",
    "carry",
    "rest",
]


@dataclass(frozen=True)
class Advice:
    """One thing to do, in the kata of that number. Each front end knows its command or key."""

    action: Action
    number: int
    path: Path | None = None


@dataclass(frozen=True)
class Report:
    kata: Kata
    verdict: Verdict
    reason: Reason
    full_verdict: Verdict  # what `kata list` says. The test-first route may hold back a green
    outcomes: Sequence[Outcome]  # those that the learner may see
    focus: Outcome | None  # the one failure to work on
    step: Step | None = None  # only on the test-first route
    grade: Grade | None = None
    hidden: Sequence[Outcome] = ()  # supplied tests that are counted, and not shown
    every_outcome: Sequence[Outcome] = ()  # shown or not, in the order of the run
    advice: Sequence[Advice] = ()  # one next action; the rest is a fallback, or for afterwards
    regressed: bool = False  # only the learner's tests pass, where all did before
    small_green: bool = False  # in a double loop, only acceptance tests fail, and none is broken
    met_a_limit: bool = False  # then the same files may give another verdict next time
    slips: Sequence[Slip] = ()
    run: Run | None = None  # of this check, even if it repeats the last. A partial one has none
    recent: Sequence[Run] = ()  # this kata's latest runs, ending with this one once it is stored
    history_troubles: Sequence[Trouble] = ()
    tip: Tip | None = None  # from the coach, on the test-first route
    has_stepped_back: bool = False  # the learner's own code is set aside
    # Code that was carried from an earlier kata passes this one already. What is left to do
    # is to write a test that fails on the starter.
    passed_on_arrival: bool = False
    caught_starter: Outcome | None = None  # that test's failure on the starter
    old_default: Default | None = None  # the failing test relies on it, and a later kata changed it

    @property
    def test_first(self) -> bool:
        return self.step is not None

    @property
    def has_own_tests(self) -> bool:
        """Whether the learner has written a test in this kata."""
        return any(whose(outcome) == "own" for outcome in self.outcomes if outcome.test)

    @property
    def rests_on_pins_alone(self) -> bool:
        """Whether the kata has pinning tests, and no test of the learner's passes beside them."""
        own = [outcome for outcome in self.outcomes if whose(outcome) == "own"]
        return bool(self.kata.pinning_tests) and not any(outcome.passed for outcome in own)


def whose(outcome: Outcome) -> Whose:
    if outcome.file.earlier:
        return "earlier"
    return "supplied" if outcome.file.supplied else "own"
