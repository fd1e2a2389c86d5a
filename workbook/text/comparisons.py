"""A learner's file beside the solution, and what is said about the two."""

import difflib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from workbook.course.kata import Kata
from workbook.run.source import Source
from workbook.text.blocks import DIFF_STYLES, Lines
from workbook.text.pieces import Either, Mention
from workbook.text.shell import relative

YOURS = "yours"
SAME = "Your file and the solution are the same."
KEEPS_A_BUG = "This solution keeps a bug on purpose, for a later kata to find."


class Comparison(NamedTuple):
    theirs: Source
    solution: Source
    solution_is_called: str

    def lines(self) -> list[str]:
        changes = difflib.unified_diff(
            self.theirs.trimmed_lines,
            self.solution.trimmed_lines,
            fromfile=f"{YOURS}: {relative(self.theirs.path)}",
            tofile=f"{self.solution_is_called}: {relative(self.solution.path)}",
            lineterm="",
        )
        return list(changes)


def diff(kata: Kata, theirs: Source, solution: Source) -> Lines:
    if theirs.trimmed_lines == solution.trimmed_lines:
        return Lines([Either([SAME], [Mention("", theirs.path.name, f": {SAME}")]), ""])
    ours = "the solution, which keeps a bug" if kata.solution_has_a_bug else "the solution"
    return Lines([Comparison(theirs, solution, ours), ""], DIFF_STYLES)


def keeps_a_bug(passed_already: Sequence[Kata]) -> Lines:
    """`passed_already` are the later katas that fix the bug, and that the learner's code passes."""
    lines = []
    if passed_already:
        names = " and ".join(f"kata {kata.number} ({kata.title})" for kata in passed_already)
        lines.append(f"You are ahead: your code already passes {names}. Keep it.")
    return Lines([*lines, KEEPS_A_BUG, ""])


def not_compared(kata: Kata, modules: Sequence[Path]) -> Lines:
    names = ", ".join(path.relative_to(kata.folder).as_posix() for path in modules)
    return Lines([f"Not compared, since the solution has no such file: your own {names}."])
