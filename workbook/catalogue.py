"""What the folders say: the katas, their files and their texts."""

import difflib
import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from workbook.errors import WorkbookError
from workbook.source import Source

MINE = "test_mine.py"
LOOP = "game_loop.py"
FIRST_PLAYABLE_KATA = 3  # the first whose loop takes input
# The constructor only gains optional keywords from here on, so a test written here stays true.
FIRST_LASTING_KATA = 4


@dataclass(frozen=True)
class Kata:
    """One folder of `katas/`. The fields after `name` are the keys of its kata.toml."""

    root: Path
    name: str
    file: str = LOOP
    notebook: str | None = None
    earlier_tests_from: int | None = None
    optional: bool = False
    # The kata whose solution and tests stand in for this one's, which shows none of its own.
    rebuilds: str | None = None
    # Keyword arguments for the loop, in `kata trace` and `kata play`.
    settings: Mapping[str, float] = field(default_factory=dict, compare=False)

    @property
    def number(self) -> int:
        return int(self.name[1:].partition("_")[0])

    @property
    def title(self) -> str:
        return self.name.partition("_")[2].replace("_", " ")

    @property
    def folder(self) -> Path:
        return self.root / "katas" / self.name

    @property
    def solution_folder(self) -> Path:
        return self.root / "solutions" / self.name

    @property
    def learner_file(self) -> Path:
        return self.folder / self.file

    @property
    def mine(self) -> Path:
        return self.folder / MINE

    @property
    def new_tests(self) -> Path:
        return self.folder / f"test_{self.name.partition('_')[2]}.py"

    @property
    def helpers(self) -> list[Path]:
        """The modules that the learner has added, other than tests."""
        usual = (self.file, "__init__.py")
        modules = self.folder.glob("[!.#]*.py")
        return [p for p in modules if p.name not in usual and not p.name.startswith("test_")]

    @property
    def solution(self) -> Source:
        return _required(self.root / "solutions" / (self.rebuilds or self.name) / self.file)

    @property
    def brief(self) -> str:
        return _required(self.folder / "README.md").text or ""

    @property
    def notes(self) -> str:
        return _required(self.solution_folder / "README.md").text or ""

    @property
    def hints(self) -> list[str]:
        return list(_sections(_required(self.folder / "hints.md").text or "").values())

    def brief_section(self, heading: str) -> str:
        """The first paragraph under that heading, on one line."""
        section = _sections(Source.read(self.folder / "README.md").text or "").get(heading, "")
        return " ".join(section.partition("\n\n")[0].split())


@dataclass(frozen=True)
class Catalogue:
    root: Path
    katas: tuple[Kata, ...]

    @classmethod
    def read(cls, root: Path) -> "Catalogue":
        katas = [_read_kata(root, path) for path in root.glob("katas/k[0-9]*_*/kata.toml")]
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

    @property
    def finished_loop(self) -> Source:
        """Under the name that tests import a loop by."""
        source = _required(self.root / "solutions" / "full_loop.py")
        return Source(source.path.with_name(LOOP), source.text)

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
        tests = [kata.new_tests for kata in katas if not kata.rebuilds]
        return [*tests, self.root / "katas" / "doubles.py"] if with_doubles else tests

    def starter(self, kata: Kata) -> Source:
        """The learner's file as shipped: the previous solution, unless the kata keeps its own."""
        own = Source.read(kata.solution_folder / "starter" / kata.file)
        clean = own if own.text is not None else self.before(kata)[0].solution
        return Source(kata.learner_file, clean.text)

    def blank_tests(self, kata: Kata) -> Source:
        """test_mine.py as shipped: the kata's own, or else the nearest earlier one."""
        owners = [kata, *self.before(kata)]
        texts = (Source.read(owner.solution_folder / "starter" / MINE).text for owner in owners)
        return Source(kata.mine, next(filter(None, texts), ""))

    def edited(self, kata: Kata) -> list[Path]:
        """Those of the learner's two files that are there and are not as shipped."""
        return [
            clean.path
            for clean in (self.starter(kata), self.blank_tests(kata))
            if (now := Source.read(clean.path)).text is not None and not now.reads_like(clean)
        ]


def _read_kata(root: Path, path: Path) -> Kata:
    try:
        return Kata(root, path.parent.name, **tomllib.loads(Source.read(path).text or ""))
    except (tomllib.TOMLDecodeError, TypeError) as error:
        raise WorkbookError(f"{path} is damaged: {error}. Undo your change to it.") from error


def _required(path: Path) -> Source:
    source = Source.read(path)
    if source.text is None:
        raise WorkbookError(f"{path} is missing. Copy it from a fresh workbook.")
    return source


def _sections(markdown: str) -> dict[str, str]:
    _, *parts = re.split(r"^## (.+)\n", markdown, flags=re.MULTILINE)
    return {heading: body.strip() for heading, body in zip(parts[::2], parts[1::2], strict=True)}
