"""Decides which of the learner's files are mutated, and why each of the others is not."""

from collections.abc import Collection
from pathlib import Path
from typing import Literal

from workbook.course.kata import Kata
from workbook.course.own_files import files_in, is_a_test_file
from workbook.judge.own_modules import added_modules, helps_the_tests, imported_by, own_modules
from workbook.run.source import Source

Reason = Literal["not_imported", "helps_the_tests", "does_not_parse", "outside_the_kata"]
OUR_FOLDERS = ("solutions", "workbook", "notebooks")


def files_left_out(kata: Kata, ran: Collection[Path]) -> dict[Path, Reason]:
    """`ran` has the files that the tests were seen to run, by whatever kind of import."""
    code = own_modules(kata)
    left_out: dict[Path, Reason] = {}
    for path in added_modules(kata):
        if path not in code and helps_the_tests(kata, path):
            left_out[path] = "helps_the_tests"
        elif path not in code and path not in ran:
            left_out[path] = "not_imported"
        elif _has_a_syntax_error(Source.read(path)):
            left_out[path] = "does_not_parse"
    tests = filter(is_a_test_file, files_in(kata.folder))
    for path in sorted(imported_by(kata, [kata.learner_file, *tests])):
        if _is_the_learners_elsewhere(kata, path):
            left_out[path] = "outside_the_kata"
    return left_out


def _has_a_syntax_error(source: Source) -> bool:
    return not Source(source.path, f"{source.text}\npass").parses  # it may have only comments


def _is_the_learners_elsewhere(kata: Kata, path: Path) -> bool:
    if path.suffix != ".py" or path.is_relative_to(kata.folder):
        return False
    if any(path.is_relative_to(kata.root / folder) for folder in OUR_FOLDERS):
        return False
    return path not in (kata.root / "katas" / "doubles.py", *kata.root.glob("katas/**/__init__.py"))
