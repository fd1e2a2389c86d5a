"""What to do about a failure that has to do with an engineer's own library."""

from pathlib import Path

import pytest

from workbook.plugin.approvals import NotApproved
from workbook.plugin.clues import Comparison
from workbook.plugin.collection import Pair
from workbook.plugin.installed import LOADER
from workbook.plugin.staging import runs_the_learners_file
from workbook.run.results import Guess
from workbook.text import libraries
from workbook.text.shell import command


def library_advice(error: BaseException, pair: Pair, comparison: Comparison | None) -> Guess | None:
    """The output of our code is never offered for approval, but a test may lack any at all."""
    is_a_check = runs_the_learners_file(pair.suite)
    if isinstance(error, pytest.FixtureLookupError) and error.argname in libraries.FIXTURES:
        return Guess(libraries.how_to_get(libraries.FIXTURES[error.argname]), in_the_test=True)
    if isinstance(error, ModuleNotFoundError) and error.name in libraries.PACKAGES:
        return Guess(libraries.how_to_get(error.name), in_the_test=True)
    if isinstance(error, NotApproved) and (is_a_check or error.is_new):
        return _how_to_approve(error.approved, is_new=error.is_new)
    if isinstance(error, AssertionError) and comparison and _is_with_a_snapshot(comparison):
        is_new = any(line.endswith("does not exist!") for line in comparison.account)
        if is_a_check or is_new:
            return Guess(libraries.UPDATE.format(_update_command(pair)), in_the_test=is_new)
    return None


def _how_to_approve(approved: Path, *, is_new: bool) -> Guess | None:
    if ".approved." not in approved.name:  # it is kept in the test's docstring
        return None
    received = approved.name.replace(".approved.", ".received.")
    return Guess(libraries.APPROVE.format(received, approved.name), in_the_test=is_new)


def _is_with_a_snapshot(comparison: Comparison) -> bool:
    sides = (comparison.left, comparison.right)
    return any(type(side).__module__.startswith("syrupy.") for side in sides)


def _update_command(pair: Pair) -> str:
    arguments = [f"katas/{pair.kata.name}", "--snapshot-update"]
    if LOADER not in pair.config.getini("addopts"):  # the workbook is of an earlier release
        arguments += ["-p", "syrupy"]
    return command("pytest", *arguments)
