"""What a kata's runs say about how the work went."""

from collections.abc import Sequence
from itertools import pairwise

from workbook.course.catalogue import is_untouched
from workbook.learner.history import Run
from workbook.run.source import Source

BREAK_SECONDS = 30 * 60  # a longer gap between two runs is a break, and is not counted


def cycles(runs: Sequence[Run]) -> int:
    """How often red was followed by green. A run that did not reach its assertion is neither."""
    red_or_green = [run for run in runs if run.is_green or run.verdict == "red"]
    count = 0
    for before, after in pairwise(red_or_green):
        if after.is_green and not before.is_green:
            count += 1
        elif after.verdict == "green" and before.own_green and before.test:
            count += 1  # the old behaviour held, and now the test of the new one passes too
    return count


def was_done(runs: Sequence[Run], starter: Source) -> bool:
    """Whether the kata has been green since the learner was last given its code."""
    for run in reversed(runs):
        if run.verdict == "green":
            return True
        if run.has_given_code:
            return False
        # A run of an earlier release does not say whether its code was given.
        if is_untouched(Source(starter.path, run.text(starter.path.name)), starter):
            return False
    return False


def seconds_at_work(runs: Sequence[Run]) -> float:
    """The time from the first of these runs to the last, without breaks."""
    gaps = [after.at - before.at for before, after in pairwise(runs)]
    return sum(gap for gap in gaps if 0 <= gap <= BREAK_SECONDS)


def longest_without_green(runs: Sequence[Run]) -> float:
    """The most seconds that the learner went without a green run."""
    return max(_seconds_without_green(runs))


def lately_without_green(runs: Sequence[Run]) -> float:
    """The seconds that the learner has now gone without a green run."""
    if runs and runs[-1].is_green:
        return 0
    return _seconds_without_green(runs)[-1]


def without_green_at(run: Run, before: Run | None, seconds_at_before: float) -> float:
    """How long the runs before this one had been failing, given the same for the one before."""
    if before is None or before.is_green:
        return 0.0
    return seconds_at_before + seconds_at_work([before, run])


def _seconds_without_green(runs: Sequence[Run]) -> list[float]:
    """For each run, how long the runs before it had been failing."""
    at_each_run = [0.0]
    for before, run in pairwise(runs):
        at_each_run.append(without_green_at(run, before, at_each_run[-1]))
    return at_each_run
