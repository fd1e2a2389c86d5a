"""Cuts a kata's history into steps: test first, test after, refactoring and the others.

Each stretch of runs is named by what changed in it, and in which order.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from workbook.learner.events import NAMES, Event, Name
from workbook.learner.following import Follower
from workbook.learner.history import Run
from workbook.learner.review import seconds_at_work
from workbook.learner.versions import Version

CYCLES: tuple[Event, ...] = ("code_passed_a_red_test", "code_passed_ours")


@dataclass(frozen=True)
class Step:
    event: Event
    test: str  # the learner's test that it was about, or ""
    first_run: int  # these two count from 1
    last_run: int
    seconds: float | None  # not known if it was all done before the first run, or in a break

    @property
    def name(self) -> Name:
        return NAMES[self.event]


class StepCutter:
    """Is given one run after another. Each step begins where the one before it ended."""

    def __init__(self) -> None:
        self._follower = Follower()
        self._previous: Run | None = None
        self._runs = 0
        self._first_run = 1  # of the step that is under way
        self._seconds = 0.0  # likewise

    def add(self, version: Version) -> list[Step]:
        """The steps that end at this version's run."""
        if self._previous:
            self._seconds += seconds_at_work([self._previous, version.run])
        self._previous = version.run
        self._runs += 1
        steps = []
        for event, test in self._follower.follow(version):
            first_run = min(self._first_run, self._runs)  # one run may end two steps
            steps.append(Step(event, test, first_run, self._runs, self._seconds or None))
            self._first_run = self._runs + 1
            self._seconds = 0.0
        return steps


def steps_in(runs: Sequence[Run]) -> list[Step]:
    """The steps that have ended, in order."""
    steps = []
    cutter = StepCutter()
    version = None
    for run in runs:
        version = Version(run, version)
        steps += cutter.add(version)
    return steps


def count(steps: Sequence[Step], name: Name) -> int:
    return sum(step.name == name for step in steps)


def count_events(steps: Sequence[Step], event: Event) -> int:
    return sum(step.event == event for step in steps)


def cycle_lengths(steps: Sequence[Step]) -> list[float]:
    """The seconds of each step in which code made a red test pass."""
    return [step.seconds for step in steps if step.event in CYCLES and step.seconds]
