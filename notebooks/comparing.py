"""Charts the learner's loop beside the solution, and says how the two compare."""

import contextlib
import io
import math
from collections.abc import Callable, Iterable
from itertools import zip_longest

from notebooks import charts
from notebooks.picture import Picture
from notebooks.simulation import Loop, Point
from notebooks.yours import LoopTrouble

LoopClass = Callable[..., Loop]
AGAIN = "Save a change, and run this cell again."


def beside(
    yours: LoopClass,
    solution: LoopClass,
    curve: Callable[[LoopClass], Iterable[Point]],
    x_label: str,
    y_label: str,
    *,
    stairs: bool = False,
) -> Picture:
    """`curve` runs a loop, and gives the points to draw."""
    ours = list(curve(solution))
    theirs: list[Point]
    try:
        with contextlib.redirect_stdout(io.StringIO()):  # a debugging print, in every frame
            theirs = [(float(x), float(y)) for x, y in curve(yours)]
    except Exception as error:
        unforeseen = f"Your loop ran, but left nothing to chart ({type(error).__name__}: {error})."
        print(error if isinstance(error, LoopTrouble) else unforeseen, AGAIN)
        title, theirs = "The solution alone, until your loop runs", []
    else:
        difference = _difference(theirs, ours, x_label, y_label)
        print(
            f"{difference} {AGAIN}" if difference else "Your loop does what the solution does here."
        )
        title = (
            "Your loop differs from the solution"
            if difference
            else "Your loop matches the solution"
        )
    series = {"your loop": theirs, "the solution": ours}
    return charts.lines(title, series, x_label, y_label, stairs=stairs)


def _difference(theirs: list[Point], ours: list[Point], x_label: str, y_label: str) -> str | None:
    for point, wanted in zip_longest(theirs, ours):
        if not (point and wanted):
            return f"Not solved yet: your loop {'goes on too long' if point else 'stops too soon'}."
        if not all(math.isclose(a, b, abs_tol=1e-3) for a, b in zip(point, wanted, strict=True)):
            x, y = map(float, wanted)
            return (
                f"Not solved yet: where {x_label} is {x:g}, "
                f"{y_label} should be {y:g}, and your loop gives {point[1]:g}."
            )
    return None
