"""Which tests apply to a kata, in which order. pytest, ptw and `kata` all ask here."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from workbook.course.catalogue import Catalogue
from workbook.course.kata import Kata
from workbook.course.own_files import files_in, is_a_test_file
from workbook.course.shipped import shipped_texts, still_says
from workbook.run.results import Suite, SuiteFile
from workbook.run.source import Source


def learner_suite(catalogue: Catalogue, kata: Kata, *, hide_new: bool = False) -> Suite:
    """Earlier tests, the learner's own, then the new ones, against the learner's file."""
    others = [
        path
        for path in files_in(kata.folder)
        if is_a_test_file(path) and path not in (kata.mine, kata.new_tests)
    ]
    own = [SuiteFile(path, kata.number, supplied=False) for path in (kata.mine, *others)]
    own_earlier = [
        SuiteFile(other.mine, other.number, supplied=False, earlier=True, borrowed=True)
        for other in catalogue.still_applying(kata)
        if other.lasting and not Source.read(other.mine).reads_like(catalogue.blank_tests(other))
    ]
    supplied = supplied_files(catalogue, kata)
    earlier = [file for file in supplied if file.earlier]
    new = [] if hide_new else [file for file in supplied if not file.earlier]
    files = [*earlier, *own_earlier, *own, *new]
    texts = shipped_texts(catalogue.root)
    altered = [
        path
        for path in (catalogue.doubles, *(file.path for file in supplied))
        if path in texts and not still_says(Source.read(path).text or "", texts[path])
    ]
    files = [
        replace(file, altered=tuple(it for it in altered if it in (catalogue.doubles, file.path)))
        for file in files
    ]
    return suite_of(kata, kata.name, Source.read(kata.learner_file), files)


def supplied_suite(catalogue: Catalogue, kata: Kata, source: Source, name: str) -> Suite:
    return suite_of(kata, name, source, supplied_files(catalogue, kata))


def suite_of(
    kata: Kata, name: str, source: Source, files: Iterable[SuiteFile], **options: Any
) -> Suite:
    options |= {"on_fake_time": kata.trace, "needs_pygame": kata.needs_pygame}
    return Suite(name, kata.folder, source, tuple(files), **options)


def supplied_files(catalogue: Catalogue, kata: Kata) -> list[SuiteFile]:
    if kata.rebuilds:
        course = supplied_files(catalogue, catalogue.find(kata.rebuilds))
        return [replace(file, earlier=False) for file in course]
    return [
        SuiteFile(other.new_tests, other.number, supplied=True, earlier=other != kata)
        for other in (*catalogue.still_applying(kata), kata)
        if other.has_new_tests
    ]
