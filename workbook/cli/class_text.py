"""A class on a terminal: a line for each learner, and then one for each kata."""

import statistics
from collections.abc import Callable, Sequence

from rich.cells import cell_len, set_cell_size

from workbook.learner.tally import Figures
from workbook.room.classwork.table import Learner, in_order
from workbook.run.source import printable
from workbook.text import classes as words
from workbook.text.failures import counted

MARKS = {True: "+", False: "-", None: "?"}
NOT_BEGUN = "."
NOT_KNOWN = "?"
HAS_A_GAP = "~"
MOST_SPACED_KATAS = 10
GAP = "  "
ROWS_UNDER_A_HEADING = 21
NARROWEST_NAME = 10
END_OF_A_NAME = 4  # it is kept when a name is cut, for the sake of "(2)"
# Each heading takes two lines.
OF_A_LEARNER = [
    ("", "Done"),
    ("", "Runs"),
    ("Test", "first"),
    ("Without", "green"),
    ("Own", "tests"),
    ("Bugs", "caught"),
]
OF_A_KATA = [("", "Kata"), *OF_A_LEARNER[:3], ("", "Cycle"), *OF_A_LEARNER[3:]]

Values = Sequence[float | None]


def class_lines(learners: Sequence[Learner], width: int) -> list[str]:
    katas = in_order({kata for learner in learners for kata in learner.figures})
    space = " " if len(katas) <= MOST_SPACED_KATAS else ""
    headings = [("", "Learner"), _kata_numbers(katas, space), *OF_A_LEARNER]
    rows = []
    for learner in learners:
        marks = space.join(_mark(learner.figures.get(kata)) for kata in katas)
        rows.append([learner.name, marks, *_sums(list(learner.figures.values()))])
    lines = _table(headings, rows, width)
    if katas:
        by_kata = [_of_a_kata(kata, learners) for kata in katas]
        lines += [*_table(OF_A_KATA, by_kata, width), *words.KEY]
    return [*lines, words.AS_REPORTED.format(counted(len(learners), "learner"))]


def _kata_numbers(katas: Sequence[str], space: str) -> tuple[str, str]:
    """The tens stand above the ones, so that a kata takes a single column."""
    numbers = [kata.partition("_")[0].lstrip("k0").rjust(2) for kata in katas]
    tens = space.join(number[-2] for number in numbers)
    ones = space.join(number[-1] for number in numbers)
    return tens, ones


def _mark(figures: Figures | None) -> str:
    return MARKS[figures.done] if figures else NOT_BEGUN


def _sums(katas: Sequence[Figures]) -> list[str]:
    if not katas:
        return ["none", *[""] * (len(OF_A_LEARNER) - 1)]
    without_green = [figures.longest_without_green_seconds for figures in katas]
    return [
        _total([figures.done for figures in katas], sum, _number),
        _total([figures.runs for figures in katas], sum, _number),
        _total([figures.test_first_cycles for figures in katas], sum, _number),
        _total(without_green, max, _clock),
        _total([figures.own_tests for figures in katas], sum, _number),
        _bugs(katas, sum),
    ]


def _of_a_kata(kata: str, learners: Sequence[Learner]) -> list[str]:
    begun = [learner.figures[kata] for learner in learners if kata in learner.figures]
    return [
        kata,
        f"{_total([figures.done for figures in begun], sum, _number)} of {len(begun)}",
        _median([figures.runs for figures in begun], _number),
        _median([figures.test_first_cycles for figures in begun], _number),
        _median([figures.median_cycle_seconds for figures in begun], _clock),
        _median([figures.longest_without_green_seconds for figures in begun], _clock),
        _median([figures.own_tests for figures in begun], _number),
        _bugs(begun, statistics.median),
    ]


def _total(
    values: Values, combine: Callable[[list[float]], float], show: Callable[[float], str]
) -> str:
    known = _known(values)
    if not known:
        return NOT_KNOWN
    total = show(combine(known))
    return total if len(known) == len(values) else f"{HAS_A_GAP}{total}"


def _median(values: Values, show: Callable[[float], str]) -> str:
    return _total(_known(values), statistics.median, show)


def _bugs(katas: Sequence[Figures], combine: Callable[[list[float]], float]) -> str:
    """Among those that were graded."""
    caught = _known([figures.bugs_caught for figures in katas])
    bugs = _known([figures.bugs for figures in katas])
    return f"{_number(combine(caught))}/{_number(combine(bugs))}" if bugs else NOT_KNOWN


def _known(values: Values) -> list[float]:
    return [value for value in values if value is not None]


def _number(value: float) -> str:
    return f"{value:g}"


def _clock(all_seconds: float) -> str:
    minutes, seconds = divmod(round(all_seconds), 60)
    return f"{minutes}:{seconds:02}"


def _table(headings: Sequence[tuple[str, str]], rows: Sequence[list[str]], width: int) -> list[str]:
    """The first column is flush left, and gives way where the table would be too wide."""
    table = [[upper for upper, _ in headings], [lower for _, lower in headings], *rows]
    table = [[printable(cell) for cell in row] for row in table]
    first, *others = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
    space_left = width - sum(others) - len(GAP) * len(others)
    first = min(first, max(space_left, NARROWEST_NAME))
    lines = []
    for name, *cells in table:
        padded = [cell.rjust(size) for cell, size in zip(cells, others, strict=True)]
        lines.append(GAP.join([_fitted(name, first), *padded]).rstrip())
    paged = []
    for start in range(2, len(lines), ROWS_UNDER_A_HEADING):
        paged += [*lines[:2], *lines[start : start + ROWS_UNDER_A_HEADING], ""]
    return paged


def _fitted(name: str, width: int) -> str:
    if cell_len(name) <= width:
        return set_cell_size(name, width)
    end = f"..{name[-END_OF_A_NAME:]}"
    return set_cell_size(name, width - cell_len(end)) + end
