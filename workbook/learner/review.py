"""What a kata's runs say about how the work went."""

from collections.abc import Sequence
from itertools import pairwise

from workbook.learner.history import Run
from workbook.run.source import Source, decode

BREAK_SECONDS = 30 * 60  # a longer gap between two runs was no time spent on the kata


def cycles(runs: Sequence[Run]) -> int:
    """How often red was followed by green. A run that did not reach its assertion is neither."""
    lights = [run.is_green for run in runs if run.is_green or run.verdict == "red"]
    return sum(after and not before for before, after in pairwise(lights))


def was_done(runs: Sequence[Run], starter: Source) -> bool:
    """Whether the kata has been green since it was last begun."""
    for run in reversed(runs):
        if run.verdict == "green":
            return True
        if decode(run.data(starter.path.name)) == starter.text:
            break
    return False


def longest_without_green(runs: Sequence[Run]) -> float:
    return max(_without_green(runs))


def lately_without_green(runs: Sequence[Run]) -> float:
    return 0 if runs and runs[-1].is_green else _without_green(runs)[-1]


def _without_green(runs: Sequence[Run]) -> list[float]:
    """At each run, the seconds since the first run after the last green."""
    seconds = [0.0]
    for before, after in pairwise(runs):
        gap = after.at - before.at
        since = seconds[-1] + (gap if 0 <= gap <= BREAK_SECONDS else 0)
        seconds.append(0 if before.is_green else since)
    return seconds
