"""Prints a measured figure beside its target, and remembers whether it was missed."""

import statistics
import sys
from collections.abc import Callable, Mapping, Sequence

missed: list[str] = []


def at_most(name: str, figure: float, target: float) -> None:
    if figure <= target:
        result = "met"
    else:
        result = "MISSED"
        missed.append(name)
    print(f"{result:6} {name}: {figure:.3g} (at most {target:g})", flush=True)


def compare_times(name: str, ours: Sequence[float], theirs: Sequence[float], target: float) -> None:
    """The figure is the median of our times, in seconds, divided by the median of theirs."""
    our_median = statistics.median(ours)
    their_median = statistics.median(theirs)
    label = f"{name}, {1000 * our_median:.0f} ms against {1000 * their_median:.0f}"
    at_most(label, our_median / their_median, target)


def exit_code() -> int:
    return 1 if missed else 0


def run_the_parts(parts: Mapping[str, Callable[[], None]]) -> int:
    """Run the parts that the command line names, or else all of them."""
    names = sys.argv[1:]
    if not names:
        names = list(parts)
    for name in names:
        if name not in parts:
            raise SystemExit(f"There is no part {name}. Choose from: {', '.join(parts)}.")
    for name in names:
        parts[name]()
    return exit_code()
