"""The katas of a workbook: their order, and how each was shipped."""

import difflib
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from workbook.course.kata import MINE, Kata, required
from workbook.run.errors import WorkbookError
from workbook.run.source import Source


@dataclass(frozen=True)
class Catalogue:
    root: Path
    katas: tuple[Kata, ...]

    @classmethod
    def read(cls, root: Path) -> "Catalogue":
        katas = [Kata.read(root, p.parent.name) for p in root.glob("katas/k[0-9]*_*/kata.toml")]
        return cls(root, tuple(sorted(katas, key=lambda kata: kata.number)))

    @classmethod
    def around(cls, folder: Path) -> "Catalogue":
        for root in (folder, *folder.parents):
            if (root / "pytest.ini").is_file() and (catalogue := cls.read(root)).katas:
                return catalogue
        raise WorkbookError(
            f"{folder} is not in a workbook. Go to your workbook's folder, "
            "or make one with: kata init my-katas"
        )

    def finished(self, kata: Kata) -> Source:
        """The finished loop, under the name that this kata's tests import a loop by."""
        source = required(self.root / "solutions" / "full_loop.py")
        return Source(source.path.with_name(kata.file), source.text)

    def find(self, wanted: str) -> Kata:
        """The kata with that number, name, unique part of a name, or path."""
        if wanted.strip() and Path(wanted).exists() and (kata := self.holding(Path(wanted))):
            return kata
        text = re.sub(r"[\s-]+", "_", wanted.strip().rstrip("/\\").lower())
        if digits := re.fullmatch(r"k?([0-9]{1,4})", text):
            matches = [kata for kata in self.katas if kata.number == int(digits[1])]
        else:
            parts = re.split(r"[/\\]", text)
            matches = [kata for kata in self.katas if text in kata.name or kata.name in parts]
        if len(matches) == 1:
            return matches[0]
        if matches and text:
            names = ", ".join(kata.name for kata in matches)
            raise WorkbookError(f'"{wanted}" fits more than one kata: {names}.')
        titles = {kata.title: kata.name for kata in self.katas}
        near = [titles[title] for title in difflib.get_close_matches(text, titles, cutoff=0.35)]
        advice = f"Nearest: {', '.join(near)}." if near else f"They go from 1 to {len(self.katas)}."
        raise WorkbookError(f'There is no kata "{wanted}". {advice}')

    def holding(self, path: Path) -> Kata | None:
        """The kata whose folder, or whose solution's folder, holds that path."""
        places = (path.resolve(), *path.resolve().parents)
        for kata in self.katas:
            if kata.folder in places or kata.solution_folder in places:
                return kata
        return None

    def after(self, kata: Kata) -> Kata | None:
        return next((other for other in self.katas if other.number > kata.number), None)

    def before(self, kata: Kata) -> list[Kata]:
        """The earlier katas that grew the same file, nearest first."""
        earlier = [other for other in self.katas if other.number < kata.number]
        return [
            other for other in reversed(earlier) if other.file == kata.file and not other.rebuilds
        ]

    def still_applying(self, kata: Kata) -> list[Kata]:
        """The earlier katas whose tests this one must keep passing, oldest first."""
        first = kata.earlier_tests_from or kata.number
        return [other for other in reversed(self.before(kata)) if other.number >= first]

    def supplied_paths(self, katas: Iterable[Kata], *, with_doubles: bool) -> list[Path]:
        tests = [kata.new_tests for kata in katas if kata.has_new_tests]
        return [*tests, self.root / "katas" / "doubles.py"] if with_doubles else tests

    def starter(self, kata: Kata, name: str | None = None) -> Source:
        """A file of the learner's as shipped: the kata's own starter, or the previous solution."""
        name = name or kata.file
        if name == MINE:
            return self.blank_tests(kata)
        own = Source.read(kata.solution_folder / "starter" / name)
        clean = own if own.text is not None else self.before(kata)[0].solution
        return Source(kata.folder / name, clean.text)

    def blank_tests(self, kata: Kata) -> Source:
        """test_mine.py as shipped: the kata's own, or else the nearest earlier one."""
        owners = [kata, *self.before(kata)]
        texts = (Source.read(owner.solution_folder / "starter" / MINE).text for owner in owners)
        return Source(kata.mine, next(filter(None, texts), ""))

    def starters(self, kata: Kata) -> list[Source]:
        """Every file that is the learner's to change, as shipped."""
        return [self.starter(kata, name) for name in dict.fromkeys([kata.file, *kata.edit, MINE])]

    def edited(self, kata: Kata) -> list[Path]:
        """Those of the learner's files that are there and are not as shipped."""
        return [
            clean.path
            for clean in self.starters(kata)
            if (now := Source.read(clean.path)).text is not None and not now.reads_like(clean)
        ]
