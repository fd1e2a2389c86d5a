"""Which tests apply to a kata, in which order. pytest, ptw and `kata` all ask here."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from workbook.course.catalogue import Catalogue
from workbook.course.kata import MINE, Kata
from workbook.course.meaning import keeps_every_definition
from workbook.course.own_files import files_in, is_a_test_file
from workbook.course.shipped import shipped_texts
from workbook.run.results import Suite, SuiteFile
from workbook.run.source import Source


def learner_suite(catalogue: Catalogue, kata: Kata, *, hide_new_tests: bool = False) -> Suite:
    """Earlier tests, the learner's own, and then the new ones, against the learner's file."""
    supplied = supplied_files(catalogue, kata)
    files = [file for file in supplied if file.earlier]
    files += _own_earlier_files(catalogue, kata)
    files += _own_files(kata)
    if not hide_new_tests:
        files += [file for file in supplied if not file.earlier]
    files = _with_alterations(catalogue, kata, files)
    return suite_of(kata, kata.name, Source.read(kata.learner_file), files)


def supplied_suite(catalogue: Catalogue, kata: Kata, source: Source, name: str) -> Suite:
    """Our tests against one of our sources, with nothing of the learner's."""
    files = supplied_files(catalogue, kata)
    model_tests = kata.solution_folder / MINE
    if model_tests.exists():
        files.insert(0, SuiteFile(model_tests, kata.number, supplied=True))
    return suite_of(kata, name, source, files, beside=_other_modules(kata, kata.solution_folder))


def suite_of(
    kata: Kata, name: str, source: Source, files: Iterable[SuiteFile], **fields: Any
) -> Suite:
    """These test files against that source. `fields` are any further fields of a Suite."""
    if "beside" not in fields:
        fields["beside"] = _other_modules(kata, kata.folder)
    return Suite(name, kata.folder, source, tuple(files), is_a_program=kata.is_a_program, **fields)


def supplied_files(catalogue: Catalogue, kata: Kata) -> list[SuiteFile]:
    """The supplied tests that this kata must pass, oldest first."""
    if kata.rebuilds:
        rebuilt = catalogue.find(kata.rebuilds)
        return [replace(file, earlier=False) for file in supplied_files(catalogue, rebuilt)]
    files = []
    for owner in (*catalogue.still_applying(kata), kata):
        for path in owner.supplied_paths:
            if is_a_test_file(path):
                files.append(SuiteFile(path, owner.number, supplied=True, earlier=owner != kata))
    return files


def added_test_files(kata: Kata) -> list[Path]:
    known = (kata.mine, kata.new_tests, *kata.pinning_tests)
    return [path for path in files_in(kata.folder) if is_a_test_file(path) and path not in known]


def graded_files(kata: Kata) -> list[Path]:
    """In a double loop, the added files test the learner's own design, which our code lacks."""
    if kata.has_a_double_loop:
        return [kata.mine]
    return [kata.mine, *added_test_files(kata)]


def _own_files(kata: Kata) -> list[SuiteFile]:
    """test_mine.py, and then any other test file that the learner has added."""
    mine = SuiteFile(kata.mine, kata.number, supplied=False)
    others = [SuiteFile(path, kata.number, supplied=False) for path in added_test_files(kata)]
    if kata.has_a_double_loop:  # from the inside out, so that the smallest red is the one shown
        return [*others, replace(mine, newest_first=True)]
    return [mine, *others]


def _own_earlier_files(catalogue: Catalogue, kata: Kata) -> list[SuiteFile]:
    """The tests that the learner wrote in earlier katas, and that still apply."""
    files = []
    for earlier in catalogue.still_applying(kata):
        if not earlier.lasting:
            continue
        if Source.read(earlier.mine).reads_like(catalogue.blank_tests(earlier)):
            continue
        files.append(
            SuiteFile(earlier.mine, earlier.number, supplied=False, earlier=True, borrowed=True)
        )
    return files


def _with_alterations(catalogue: Catalogue, kata: Kata, files: list[SuiteFile]) -> list[SuiteFile]:
    """The test files, each with a list of the altered supplied files that it depends on."""
    shipped = shipped_texts(catalogue.root)

    def is_altered(path: Path) -> bool:
        return path in shipped and not keeps_every_definition(
            Source.read(path).text or "", shipped[path]
        )

    supplied_code = [path for path in kata.supplied_paths if not is_a_test_file(path)]
    altered_code = [path for path in (catalogue.doubles, *supplied_code) if is_altered(path)]
    noted = []
    for file in files:
        altered = list(altered_code)
        if file.supplied and is_altered(file.path):
            altered.append(file.path)
        noted.append(replace(file, altered=tuple(altered)))
    return noted


def _other_modules(kata: Kata, folder: Path) -> tuple[Source, ...]:
    """From that folder, the modules to edit other than the code under test, such as doubles."""
    paths = [folder / name for name in kata.edit if name != kata.file]
    modules = [path for path in paths if path.suffix == ".py" and not is_a_test_file(path)]
    return tuple(Source.read(path) for path in modules)
