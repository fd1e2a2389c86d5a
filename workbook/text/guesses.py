"""The likely causes of a failure in any kata. Each says "Perhaps", and fits two lines of a pane."""

from typing import NamedTuple

from workbook.judge.slips import Kind, Slip
from workbook.text.pieces import Mention

# From the error.
NEEDS_A_DOT = "Perhaps it needs a dot, for this folder: from .{0} import ..., or from . import {0}"
NEEDS_THE_FULL_NAME = "Perhaps it needs the full name, as in: from katas.doubles import ..."
NO_SUCH_MODULE = (
    "Perhaps the name is misspelt. If not, leave the import as it is, "
    "and make {}.py in this kata's folder."
)
TEST_ARGUMENT = "Perhaps `{}` should go from the brackets after the test's name. Most take nothing."

# From the text of a test that checks less than it seems to.
SLIPS: dict[Kind, str] = {
    "file_name": "Perhaps {name} should be renamed: pytest runs only files called test_*.py.",
    "in_the_code": "Perhaps the test on {place} belongs in test_mine.py: here, it never runs.",
    "class_name": "Perhaps class {name} ({place}) should start with Test, or its tests never run.",
    "not_named_test": "Perhaps {name} ({place}) should start with test_, or it never runs.",
    "same_name": "Perhaps the test on {place} needs a new name: it replaces one of the same name.",
    "nested": "Perhaps the test on {place} is indented too far: inside another, it never runs.",
    "other_kata": "Perhaps you should copy what {place} imports: it runs another kata's code.",
    "uncalled": "Perhaps {place} lacks brackets: without them, the check is never made.",
    "returned": "Perhaps {place} should say assert: pytest ignores what a test returns.",
    "no_assert": "Perhaps {place} lacks the word assert, so nothing is checked.",
    "checks_nothing": "Perhaps the test on {place} needs an assert: it checks nothing.",
    "tuple": "Perhaps the brackets on {place} should go: assert (a, b) always passes.",
    "comma": "Perhaps {place} should have == for its comma: what follows a comma is not checked.",
}


class Perhaps(NamedTuple):
    sentence: Mention

    def lines(self) -> list[str]:
        return self.sentence.lines()


def about_a_slip(slip: Slip) -> Perhaps:
    place = f"line {slip.line} of {slip.path.name}"
    sentence = SLIPS[slip.kind].format(name=slip.name, place=place)
    before, name, after = sentence.partition(slip.name if slip.kind == "file_name" else place)
    return Perhaps(Mention(before, name, after, slip.path, slip.line))


def slip_line(slip: Slip) -> str:
    return about_a_slip(slip).lines()[0]
