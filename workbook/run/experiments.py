"""What mutation testing adds to a suite, and what it gets back. Both are plain data."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from workbook.run.source import Source


class TestFunction(NamedTuple):
    """A test with all its parameters, since a change to the code may change those."""

    path: Path
    name: str  # such as "test_it" or "TestBasket::test_it"

    @classmethod
    def of(cls, path: Path, test: str) -> "TestFunction":
        return cls(path, test.partition("[")[0])


class Definition(NamedTuple):
    """Where a function stands, so that it can be compiled without the rest of its file."""

    classes: tuple[str, ...]  # the first line of each class around it, such as "class Basket:"
    first_line: int  # with its decorators
    last_line: int


@dataclass(frozen=True)
class Change:
    """One line to put in the place of some lines of a file."""

    path: Path
    first_line: int
    last_line: int
    text: str
    inside: Definition | None = None  # the function or method whose body holds those lines

    def made_in(self, source: Source) -> Source:
        lines = source.lines
        lines[self.first_line - 1 : self.last_line] = [self.text]
        return Source(source.path, "\n".join(lines))


@dataclass(frozen=True)
class Experiment:
    """A run of a mutant, or without a change, a run that traces which lines each test reaches."""

    sources: tuple[Source, ...]  # the code as it was read, so that a later save changes nothing
    change: Change | None = None
    tests: frozenset[TestFunction] | None = None  # None is all of them
    seconds: float | None = None  # a test that computes for longer is taken to be endless


@dataclass
class Footprint:
    """What a test has done, with its fixtures. Only a traced run fills in the lines."""

    lines: set[tuple[Path, int]] = field(default_factory=set)
    went_out_of_sight: bool = False  # as into another process, so it may have reached any line
    left_state: bool = False  # it has changed something that a later test could see
    seconds: float = 0.0  # of processor time


@dataclass(frozen=True)
class Footprints:
    """The details of an experiment's closing outcome, which comes after those of its tests."""

    of_loading: Footprint
    of_tests: Mapping[TestFunction, Footprint]

    @property
    def left_state(self) -> bool:
        return any(footprint.left_state for footprint in self.of_tests.values())

    def lines(self) -> list[str]:
        return []
