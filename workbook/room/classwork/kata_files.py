"""Holds the files that were handed in for a kata against those of its last run."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cache

from workbook.course.catalogue import Catalogue
from workbook.course.clean_copy import installed_course
from workbook.course.wording import are_alike
from workbook.learner.history import Files, Run, text_in
from workbook.learner.tally import Figures, Tally
from workbook.learner.untouched import checksum_of, early_checksums, is_the_starter
from workbook.learner.versions import Version
from workbook.run.source import Source


@dataclass(frozen=True)
class Shipped:
    starters: dict[str, Source]
    supplied: list[str]


class KataFiles:
    def __init__(self, kata: str, files: Files, checksums: Collection[str]) -> None:
        self._kata = kata
        self._checksums = checksums
        self._shipped = _shipped(kata)
        ours = ["__init__.py", f"test_{kata.partition('_')[2]}.py"]
        if self._shipped:
            ours += self._shipped.supplied
        self._files = {name: text for name, text in files.items() if name not in ours}

    def have_work(self) -> bool:
        return not all(self._is_as_shipped(name, self._files) for name in self._files)

    def figures(self, tally: Tally) -> Figures:
        """What the last run said of other files is not known of these."""
        last = tally.latest
        if last is None:
            unrun = Version(Run(self._kata, 0, "amber", False, "", [], self._files))
            return Figures(own_tests=len(unrun.tests) if unrun.tests_parse else None)
        if self._are_those_of(last.run):
            return tally.figures
        files = self._left_out_of_a_zip(last.run) | self._files
        handed_in = Version(replace(last.run, files=files), last)
        bugs_caught, bugs = tally.score_of(handed_in) or (None, None)
        figures = replace(tally.figures, done=None, bugs_caught=bugs_caught, bugs=bugs)
        if handed_in.tests_parse:
            return replace(figures, own_tests=len(handed_in.tests))
        return figures

    def _are_those_of(self, run: Run) -> bool:
        for name in self._files:
            if name in run.files:
                if not are_alike(run.text(name), text_in(self._files, name)):
                    return False
            elif not self._is_as_shipped(name, self._files):
                return False
        return run.files.keys() <= self._files.keys() | self._left_out_of_a_zip(run).keys()

    def _left_out_of_a_zip(self, run: Run) -> Files:
        """A ZIP has no file that is as shipped. Any other that it lacks was reset or deleted."""
        left_out = {}
        for name in run.files.keys() - self._files.keys():
            was_given = run.findings is not None and name in run.findings.given
            cannot_be_told = run.findings is None and self._shipped is None
            if was_given or cannot_be_told or self._is_as_shipped(name, run.files):
                left_out[name] = run.files[name]
        return left_out

    def _is_as_shipped(self, name: str, files: Files) -> bool:
        starter = self._shipped.starters.get(name) if self._shipped else None
        if starter and is_the_starter(text_in(files, name), starter):
            return True
        content = files[name].encode(errors="surrogateescape")
        checksum = checksum_of(f"katas/{self._kata}/{name}", content)
        return checksum in early_checksums() or checksum in self._checksums


@cache
def _shipped(kata_name: str) -> Shipped | None:
    """Gives None for a kata that somebody has added to their own course."""
    for kata in course().katas:
        if kata.name == kata_name:
            starters = {starter.path.name: starter for starter in course().starters(kata)}
            return Shipped(starters, [path.name for path in kata.supplied_paths])
    return None


@cache
def course() -> Catalogue:
    return installed_course()
