"""What the page shows of each kata before Python has started: `course.json`."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from workbook.course.catalogue import Catalogue
from workbook.course.kata import Kata
from workbook.course.suites import supplied_files
from workbook.learner.archive import FORMAT, MOST_ZIPPED_MB
from workbook.markup import buttons, markdown
from workbook.run.source import Source
from workbook.sending import protocol
from workbook.text import notices
from workbook.text import site as words


def contents(catalogue: Catalogue) -> dict[str, Any]:
    paths = catalogue.supplied_paths(catalogue.katas, with_doubles=True)
    for kata in catalogue.katas:
        paths += _own_files(catalogue, kata)
    return {
        "format": FORMAT,
        "mostUploadMb": MOST_ZIPPED_MB,
        "roomLimits": {
            "items": protocol.MOST_ITEMS,
            "requestBytes": protocol.MOST_REQUEST_BYTES,
            "nameCharacters": protocol.MOST_NAME_CHARACTERS,
        },
        "katas": [_kata(catalogue, kata) for kata in catalogue.katas],
        "parts": parts(catalogue.katas),
        "testFirstNote": markdown.in_the_page(notices.TEST_FIRST_BRIEF, "README.md"),
        "shipped": {_name(catalogue, path): Source.read(path).text for path in paths},
    }


def parts(katas: Iterable[Kata]) -> list[dict[str, Any]]:
    """Each part's title, and the numbers of its katas."""
    found: list[dict[str, Any]] = []
    for kata in katas:
        if kata.opens_part or not found:
            found.append({"title": kata.opens_part, "katas": []})
        found[-1]["katas"].append(kata.number)
    return found


def _kata(catalogue: Catalogue, kata: Kata) -> dict[str, Any]:
    runs_in_the_page = not kata.needs_pygame
    origin = _name(catalogue, kata.folder / "README.md")
    if runs_in_the_page:
        brief = markdown.in_the_page(kata.brief, origin)
    else:
        brief = markdown.to_read(words.NEEDS_PYGAME + kata.brief, origin)
    return {
        "number": kata.number,
        "title": notices.full_title(kata),
        "folder": _name(catalogue, kata.folder),
        "brief": brief,
        "runs": runs_in_the_page,
        "buttons": buttons.toolbar(kata, catalogue.after(kata)) if runs_in_the_page else "",
        "own": _names(catalogue, _own_files(catalogue, kata)),
        "supplied": _names(catalogue, _supplied_files_on_show(kata)),
        "background": _names(catalogue, _background_files(catalogue, kata)),
        "hiddenIfTestFirst": _name(catalogue, kata.new_tests) if kata.offers_test_first else None,
    }


def _own_files(catalogue: Catalogue, kata: Kata) -> list[Path]:
    """The one to begin with comes first."""
    others = [starter.path for starter in catalogue.starters(kata)]
    return [kata.first_file, *(path for path in others if path != kata.first_file)]


def _supplied_files_on_show(kata: Kata) -> list[Path]:
    if kata.hides_tests:
        return [path for path in kata.supplied_paths if path != kata.new_tests]
    return kata.supplied_paths


def _background_files(catalogue: Catalogue, kata: Kata) -> list[Path]:
    """The earlier tests that still apply, and the doubles."""
    earlier = [file.path for file in supplied_files(catalogue, kata) if file.earlier]
    return earlier + catalogue.supplied_paths([], with_doubles=True)


def _names(catalogue: Catalogue, paths: Iterable[Path]) -> list[str]:
    return [_name(catalogue, path) for path in paths]


def _name(catalogue: Catalogue, path: Path) -> str:
    return path.relative_to(catalogue.root).as_posix()
