"""Words a failed assertion as what was expected, and what came instead."""

import ast
import re
from collections.abc import Sequence
from fractions import Fraction

from workbook.plugin.clues import Comparison
from workbook.text import causes

VALUE_CHARACTERS = 120
MOST_ITEMS_AT_A_GLANCE = 8

EXPECTED = {
    "==": "",
    "!=": "anything but ",
    "is": "the very object ",
    "is not": "any object but ",
    "<": "less than ",
    "<=": "at most ",
    ">": "more than ",
    ">=": "at least ",
}
MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}


def assertion_message(
    error: BaseException, statement: ast.stmt | None, comparison: Comparison | None
) -> str:
    """Expected against actual for one plain comparison, and otherwise pytest's own account."""
    pytests_account = str(error) or "The assertion failed."
    if comparison and comparison.account:
        return "\n".join(comparison.account)
    if comparison is None or comparison.operator not in EXPECTED:
        return pytests_account
    if not isinstance(statement, ast.Assert) or not isinstance(statement.test, ast.Compare):
        return pytests_account
    if len(statement.test.comparators) > 1:  # as in `assert 0 <= count < 3`
        return pytests_account

    left, right = statement.test.left, statement.test.comparators[0]
    if _is_literal(left) and not _is_literal(right):  # as in `assert 2 == count`
        comparison = _mirrored(comparison)
    lines = _expected_and_actual(comparison)
    if statement.msg:  # the test's own message is the first line of pytest's account
        lines.insert(0, pytests_account.partition("\n")[0])
    return "\n".join(lines)


def first_different_line(actual: str, expected: str) -> str:
    return _first_difference(actual.split("\n"), expected.split("\n"), "line", counting_from=1)


def _is_literal(expression: ast.expr) -> bool:
    return not any(isinstance(node, ast.Name) for node in ast.walk(expression))


def _mirrored(comparison: Comparison) -> Comparison:
    operator = MIRRORED.get(comparison.operator, comparison.operator)
    return Comparison(operator, comparison.right, comparison.left)


def _expected_and_actual(comparison: Comparison) -> list[str]:
    actual = _brief_repr(comparison.left)
    expected = _brief_repr(comparison.right)
    if comparison.operator == "is" and actual == expected:
        actual = f"another that looks like it: {actual}"
    lines = [causes.EXPECTED + EXPECTED[comparison.operator] + expected, causes.GOT + actual]
    if comparison.operator == "==":
        difference = _difference_that_is_hard_to_see(comparison.left, comparison.right)
        if difference:
            lines.append(difference)
    return lines


def _difference_that_is_hard_to_see(actual: object, expected: object) -> str | None:
    """For texts and lists that are too long to compare at a glance, such as a golden master."""
    is_cut_short = max(len(repr(actual)), len(repr(expected))) > VALUE_CHARACTERS
    unit, counting_from = "item", 0
    if isinstance(actual, str) and isinstance(expected, str):
        unit, counting_from = "line", 1
        actual, expected = actual.split("\n"), expected.split("\n")
    if not isinstance(actual, list) or not isinstance(expected, list):
        return None
    if is_cut_short or len(expected) > MOST_ITEMS_AT_A_GLANCE:
        return _first_difference(actual, expected, unit, counting_from)
    return None


def _first_difference(
    actual: Sequence[object], expected: Sequence[object], unit: str, counting_from: int
) -> str:
    for number, (got, wanted) in enumerate(zip(actual, expected, strict=False), counting_from):
        if got != wanted:
            first_half = f"{unit} {number} is {_brief_repr(got)}"
            separator = "\n" if len(first_half) > VALUE_CHARACTERS / 2 else " "
            return f"{first_half},{separator}not {_brief_repr(wanted)}"
    return f"that is {len(actual)} {unit}s, not {len(expected)}"


def _brief_repr(value: object) -> str:
    text = repr(value)[: VALUE_CHARACTERS * 10]  # it may get shorter below
    text = re.sub(r"Fraction\((-?\d+), (\d+)\)", _as_a_decimal, text)
    if len(text) > VALUE_CHARACTERS:
        return f"{text[:VALUE_CHARACTERS]}..."
    return text


def _as_a_decimal(match: re.Match[str]) -> str:
    fraction = Fraction(int(match[1]), int(match[2]))
    return f"{float(fraction):.10g}"
