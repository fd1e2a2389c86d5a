"""What is known about a failed test, for the code that explains it or guesses at its cause."""

import ast
import functools
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from traceback import walk_tb
from types import FrameType

import pytest

from workbook.plugin.syntax import EMPTY_TREE, every, last_line, name_of, parsed
from workbook.run.limits import Place
from workbook.run.results import Guess
from workbook.run.source import Source


@dataclass(frozen=True)
class Comparison:
    """The values on the two sides of an assertion that failed."""

    operator: str
    left: object
    right: object
    account: tuple[str, ...] = ()  # of the difference, if an installed plugin has given one


@dataclass(frozen=True)
class Scene:
    """The code that was running, and what it left behind."""

    source: Source
    test: Source
    supplied: bool  # the test came with the course, so it is right, and the source is wrong
    printed: str = ""
    comparison: Comparison | None = None

    @property
    def hides_the_source(self) -> bool:
        """Whether a learner's test ran on a solution, whose lines the failure must not quote."""
        return not self.supplied and self.source.path.parent.parent.name == "solutions"

    def file_at(self, place: Place) -> Source:
        """The file of that place as it was run, which is not always as it is on disk."""
        if place.filename == str(self.test.path):
            return self.test
        if place.filename == str(self.source.path):
            return self.source
        return Source.read(Path(place.filename))


@dataclass(frozen=True)
class Clues:
    """An error, and where it arose."""

    error: BaseException
    stack: Sequence[Place]  # outermost first, and without the frames of libraries
    scene: Scene

    @property
    def in_the_source(self) -> bool:
        return self._arose_in(self.scene.source)

    @property
    def in_own_test(self) -> bool:
        """Whether the error arose in a test file that the learner wrote."""
        return self._arose_in(self.scene.test) and not self.scene.supplied

    @property
    def on_assertion(self) -> bool:
        """Whether one of the test's own checks failed. An assert in the source does not count."""
        is_a_check = isinstance(self.error, AssertionError | pytest.fail.Exception)
        return is_a_check and not self.in_the_source

    @property
    def file(self) -> Source:
        """The file in which the error arose."""
        return self.scene.source if self.in_the_source else self.scene.test

    @property
    def code(self) -> str:
        """The line of code at which the error arose."""
        if not self.stack:
            return ""
        return self.file.line(self.stack[-1].line)

    @functools.cached_property
    def own_test(self) -> ast.AST:
        """The test function that failed, if the learner wrote it."""
        if self.scene.supplied or not self.stack:
            return EMPTY_TREE
        for function in every(ast.FunctionDef, parsed(self.scene.test)):
            if function.lineno <= self.stack[0].line <= last_line(function):
                return function
        return EMPTY_TREE

    @property
    def own_functions(self) -> list[ast.AST]:
        """The learner's test function that failed, and the helpers that it calls."""
        called = {name_of(call.func) for call in every(ast.Call, self.own_test)}
        functions = every(ast.FunctionDef, parsed(self.scene.test))
        helpers = [function for function in functions if function.name in called]
        return [self.own_test, *helpers]

    @property
    def frames(self) -> list[FrameType]:
        """The calls that the error ended, outermost first, with those of libraries."""
        return [frame for frame, _ in walk_tb(self.error.__traceback__)]

    def value_of(self, name: str) -> object:
        """What that variable of the test file held when the error arose, or None."""
        for frame in reversed(self.frames):
            if frame.f_code.co_filename == str(self.scene.test.path):
                return frame.f_locals.get(name, frame.f_globals.get(name))
        return None

    def guess_here(self, sentence: str) -> Guess:
        """A guess about the place where the error arose."""
        return Guess(sentence, in_the_test=self.in_own_test)

    def _arose_in(self, file: Source) -> bool:
        return bool(self.stack) and self.stack[-1].filename == str(file.path)


@dataclass(frozen=True)
class Diagnosis:
    """What a plugin that knows the course's subject makes of the clues."""

    guess: Guess | None = None
    cause: str | None = None  # a sentence to show in place of Python's own message
    is_red: bool = False  # the error counts as a failed check, though it is no assertion
    missing_name: str | None = None  # the test uses a name that means something else in the source
