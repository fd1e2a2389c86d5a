"""Which tests apply to a kata, in which order. pytest, ptw and `kata` all ask here."""

from dataclasses import replace

from workbook.catalogue import FIRST_LASTING_KATA, Catalogue, Kata
from workbook.results import Suite, SuiteFile
from workbook.source import Source


def learner_suite(catalogue: Catalogue, kata: Kata, *, hide_new: bool = False) -> Suite:
    """Earlier tests, the learner's own, then the new ones, against the learner's file."""
    others = sorted(set(kata.folder.glob("test_*.py")) - {kata.mine, kata.new_tests})
    own = [SuiteFile(path, kata.number, supplied=False) for path in (kata.mine, *others)]
    supplied = supplied_files(catalogue, kata)
    if kata.rebuilds:
        files = own if hide_new else [*own, *supplied]
    else:
        *earlier, new = supplied
        own_earlier = [
            SuiteFile(other.mine, other.number, supplied=False, earlier=True)
            for other in catalogue.still_applying(kata)
            if other.number >= FIRST_LASTING_KATA
        ]
        files = [*earlier, *own_earlier, *own, *([] if hide_new else [new])]
    return Suite(kata.name, kata.folder, Source.read(kata.learner_file), tuple(files))


def supplied_suite(catalogue: Catalogue, kata: Kata, source: Source, name: str) -> Suite:
    return Suite(name, kata.folder, source, tuple(supplied_files(catalogue, kata)))


def supplied_files(catalogue: Catalogue, kata: Kata) -> list[SuiteFile]:
    if kata.rebuilds:
        course = supplied_files(catalogue, catalogue.find(kata.rebuilds))
        return [replace(file, earlier=False) for file in course]
    return [
        SuiteFile(other.new_tests, other.number, supplied=True, earlier=other != kata)
        for other in (*catalogue.still_applying(kata), kata)
    ]
