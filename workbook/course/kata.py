"""One kata: what its kata.toml declares, and where its files and texts are."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Literal, get_args

from workbook.course.our_course import first_release_defaults
from workbook.course.own_files import is_a_test_file
from workbook.run.errors import WorkbookError
from workbook.run.source import Source

MINE = "test_mine.py"
DAMAGED = "{} is damaged: {}. Fix it, or undo your change to it."

Goal = Literal["tests", "bugs", "both"]
Play = Literal["loop", "adapters", "program", False]
Demand = Literal[
    "avoid_the_real_clock",
    "avoid_supplied_doubles",
    "pass_in_any_order",
    "accept_alternatives",
    "run",
    "check_something",
]


@dataclass(frozen=True)
class Kata:
    """The fields after `number` are the keys of kata.toml, which the manual explains."""

    # Every kata's folder has these, beside the learner's files and the supplied tests.
    TEXTS: ClassVar = ("__init__.py", "README.md", "hints.md", "kata.toml")

    root: Path
    name: str
    number: int  # the one in its name, unless another kata has that number too
    file: str
    edit: list[str] = field(compare=False)
    goal: Goal
    trace: bool
    play: Play
    lasting: bool
    needs_pygame: bool
    solution_has_a_bug: bool
    notebook: str | None = None
    earlier_tests_from: int | None = None
    optional: bool = False
    opens_part: str = ""
    needs_poll: bool = False
    rebuilds: str | None = None
    settings: Mapping[str, float] = field(default_factory=dict, compare=False)
    supplied: list[str] = field(default_factory=list, compare=False)
    hidden_tests: bool = False
    tests_must: list[Demand] = field(default_factory=list, compare=False)
    unit_tests: str = ""

    @classmethod
    def read(cls, root: Path, name: str, number: int) -> "Kata":
        path = root / "katas" / name / "kata.toml"
        try:
            declared = tomllib.loads(Source.read(path).text or "")
            keys = first_release_defaults(number, declared) | declared
            _check_values(keys)
            return cls(root, name, number, **keys)
        except (ValueError, TypeError) as error:
            raise WorkbookError(DAMAGED.format(path, error)) from error

    @property
    def slug(self) -> str:
        """Its name without the number, such as `exact_sixty`."""
        return self.name.partition("_")[2]

    @property
    def title(self) -> str:
        return self.slug.replace("_", " ")

    @property
    def is_graded(self) -> bool:
        """Whether the learner's own tests must catch the named bugs for it to be green."""
        return self.goal != "tests"

    @property
    def has_new_tests(self) -> bool:
        return self.goal != "bugs" and not self.rebuilds

    @property
    def hides_tests(self) -> bool:
        """Whether its supplied tests are counted, and not shown."""
        return self.hidden_tests or bool(self.rebuilds)

    @property
    def offers_test_first(self) -> bool:
        """Whether the test-first route applies. The other katas have their own way of working."""
        return not (self.pinning_tests or self.tests_must or self.hidden_tests or self.unit_tests)

    @property
    def has_a_double_loop(self) -> bool:
        """Whether our tests and test_mine.py are acceptance tests, around the learner's others."""
        return bool(self.unit_tests)

    @property
    def is_a_program(self) -> bool:
        return self.play == "program"

    @property
    def gives_its_code(self) -> bool:
        """Whether `file` is supplied, and must stay as it is."""
        return self.file in self.supplied

    @property
    def stands_alone(self) -> bool:
        """Whether its code neither comes from an earlier kata nor goes on to a later one."""
        return bool(self.rebuilds) or self.gives_its_code

    def grows(self, earlier: "Kata") -> bool:
        """Whether this kata builds on the code of that earlier one."""
        if self.stands_alone or earlier.stands_alone:
            return False
        return earlier.file == self.file

    @cached_property
    def folder(self) -> Path:
        return self.root / "katas" / self.name

    @cached_property
    def solution_folder(self) -> Path:
        return self.root / "solutions" / self.name

    @cached_property
    def learner_file(self) -> Path:
        return self.folder / self.file

    @property
    def first_file(self) -> Path:
        """The file in which the learner's work begins."""
        if self.edit and self.file not in self.edit:
            return self.folder / self.edit[0]
        return self.learner_file

    @property
    def editable_names(self) -> list[str]:
        """The names of the files that the kata gives the learner to change."""
        names = dict.fromkeys([self.file, *self.edit, MINE])
        return [name for name in names if name not in self.supplied]

    @cached_property
    def mine(self) -> Path:
        return self.folder / MINE

    @cached_property
    def new_tests(self) -> Path:
        folder = self.solution_folder if self.hidden_tests else self.folder
        return folder / f"test_{self.slug}.py"

    @cached_property
    def supplied_paths(self) -> list[Path]:
        """The files that must stay as shipped: those that `supplied` names, then its new tests."""
        paths = [self.folder / name for name in self.supplied]
        if self.has_new_tests:
            paths.append(self.new_tests)
        return paths

    @cached_property
    def pinning_tests(self) -> list[Path]:
        """Supplied tests that the starter passes, and that must pass at every step."""
        paths = [self.folder / name for name in self.supplied]
        return [path for path in paths if is_a_test_file(path)]

    @property
    def solution_file(self) -> Path:
        if self.rebuilds:
            return self.root / "solutions" / self.rebuilds / self.file
        return self.solution_folder / self.file

    @property
    def solution(self) -> Source:
        return read_required(self.solution_file)

    @property
    def answers(self) -> list[Source]:
        """The finished form of each file to edit, where the solution shows one."""
        others = [
            Source.read(self.solution_folder / name) for name in self.edit if name != self.file
        ]
        shown = [source for source in others if source.text is not None]
        if shown and self.file not in self.edit:
            return shown
        return [self.solution, *shown]

    @property
    def brief(self) -> str:
        return read_required(self.folder / "README.md").text or ""

    @property
    def notes(self) -> str:
        return read_required(self.solution_folder / "README.md").text or ""

    @property
    def hints(self) -> list[str]:
        markdown = read_required(self.folder / "hints.md").text or ""
        return list(_sections(markdown).values())

    def brief_section(self, heading: str) -> str:
        """The first paragraph under that heading of the brief, on one line."""
        markdown = Source.read(self.folder / "README.md").text or ""
        section = _sections(markdown).get(heading, "")
        first_paragraph = section.partition("\n\n")[0]
        return " ".join(first_paragraph.split())


def read_required(path: Path) -> Source:
    """Read a file that the course cannot do without."""
    source = Source.read(path)
    if source.text is None:
        raise WorkbookError(f"{path} is missing. Copy it from a fresh workbook.")
    return source


def number_in(name: str) -> int:
    """The number in a folder's name, such as 8 in `k08_exact_sixty`."""
    return int(name[1:].partition("_")[0])


def _check_values(keys: Mapping[str, Any]) -> None:
    """Raise a ValueError for a key of a kata.toml that is unknown, or has a wrong value."""
    known = [known_field.name for known_field in fields(Kata)]
    for key in keys:
        if key not in known:
            raise ValueError(f"there is no key called {key}")
    for key, choices in (("goal", get_args(Goal)), ("play", get_args(Play))):
        if keys[key] not in choices:
            listed = ", ".join(str(choice).lower() for choice in choices)
            raise ValueError(f"{key} is not one of {listed}")
    for key in ("edit", "supplied", "tests_must"):
        if not isinstance(keys.get(key, []), list):
            raise ValueError(f"{key} is not a list")
    if not isinstance(keys.get("unit_tests", ""), str):
        raise ValueError("unit_tests is not a file's name")
    for demand in keys.get("tests_must", []):
        if demand not in get_args(Demand):
            raise ValueError(f"tests_must takes only {', '.join(get_args(Demand))}")


def _sections(markdown: str) -> dict[str, str]:
    """The text under each second-level heading."""
    parts = re.split(r"^## (.+)\n", markdown, flags=re.MULTILINE)
    headings, bodies = parts[1::2], parts[2::2]
    return {heading: body.strip() for heading, body in zip(headings, bodies, strict=True)}
