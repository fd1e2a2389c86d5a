"""Carries a learner's own code from one kata into a later one, in place of its starter."""

from pathlib import Path

from workbook.course.catalogue import Catalogue, is_untouched
from workbook.course.kata import Kata
from workbook.course.own_files import files_in, is_a_test_file
from workbook.learner.restoring import Change
from workbook.learner.store import Store
from workbook.run.source import Source


def kata_to_carry_from(catalogue: Catalogue, kata: Kata) -> Kata | None:
    """The nearest earlier kata in which the learner has written code that fits this one."""
    for earlier in catalogue.before(kata):
        if kata.grows(earlier) and earlier.learner_file in catalogue.edited(earlier):
            return earlier
    return None


def is_carried(catalogue: Catalogue, kata: Kata) -> bool:
    """Whether its code is still just as the learner left it in an earlier kata."""
    code = Source.read(kata.learner_file).text
    for earlier in catalogue.before(kata):
        if kata.grows(earlier) and Source.read(earlier.learner_file).text == code:
            return True
    return False


def work_in_the_way(catalogue: Catalogue, origin: Kata, kata: Kata) -> list[Path]:
    """The files of this kata in which a carry would replace something that the learner wrote."""
    starters = {starter.path: starter for starter in catalogue.starters(kata)}
    paths = []
    for path in _files_to_carry(origin):
        present = Source.read(kata.folder / path.relative_to(origin.folder))
        if present.text is None or present.reads_like(Source.read(path)):
            continue
        if present.path in starters and is_untouched(present, starters[present.path]):
            continue
        paths.append(present.path)
    return paths


def carry(catalogue: Catalogue, origin: Kata, kata: Kata) -> list[Change]:
    """Copy the learner's code from `origin`. Whatever that replaces is backed up."""
    store = Store(catalogue.root)
    starters = {starter.path: starter.text for starter in catalogue.starters(kata)}
    changes = []
    for path in _files_to_carry(origin):
        copy = kata.folder / path.relative_to(origin.folder)
        backup = store.replace_file(copy, path.read_bytes(), clean=starters.get(copy))
        changes.append(Change(copy, backup))
    return changes


def _files_to_carry(kata: Kata) -> list[Path]:
    """The learner's file, the modules that it may import, and the data files that they name."""
    shipped = [kata.folder / name for name in (*Kata.TEXTS, kata.file)]
    modules = [kata.learner_file]
    other_files = []
    for path in files_in(kata.folder):
        if path in shipped or is_a_test_file(path):
            continue
        if path.suffix == ".py":
            modules.append(path)
        else:
            other_files.append(path)
    code = "".join(Source.read(path).text or "" for path in modules)
    return modules + [path for path in other_files if path.name in code]
