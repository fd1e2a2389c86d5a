"""Sets two loops' timelines side by side, and finds where they part."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from workbook.run.results import Outcome, Results, Row

CALLS = ("poll", "update", "draw", "sleep")


@dataclass(frozen=True)
class Trace:
    theirs: Outcome  # of the learner's loop, or of a named bug
    solution: Sequence[Row]
    first_difference: int | None
    ahead: bool  # it differs from the solution only by doing what the finished loop does

    @property
    def has_frames(self) -> bool:
        failure = self.theirs.failure
        did_not_run = failure is not None and failure.verdict == "amber"
        return bool(self.theirs.timeline or (self.solution and not did_not_run))


def compare(theirs: Outcome, results: Results) -> Trace:
    def timeline(suite: str) -> Sequence[Row]:
        same = (o for o in results[suite] if (o.file, o.test) == (theirs.file, theirs.test))
        return next((outcome.timeline for outcome in same), ())

    solution, finished = timeline("solution"), timeline("finished")
    pairs = enumerate(zip_longest(theirs.timeline, solution))
    difference = next((number for number, (left, right) in pairs if left != right), None)
    departures = [call for call in CALLS if _only(call, theirs.timeline) != _only(call, solution)]
    ahead = (
        bool(departures and finished)
        and not theirs.failure
        and all(_only(call, theirs.timeline) == _only(call, finished) for call in departures)
    )
    return Trace(theirs, solution, difference, ahead)


def _only(name: str, timeline: Sequence[Row]) -> list[list[tuple[str, int]]]:
    """One kind of call at a time, since a loop can be ahead on lag and not yet poll."""
    return [[call for call in row.calls if call[0].startswith(name)] for row in timeline]
