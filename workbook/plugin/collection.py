"""The pytest collectors that run a test file against a source.

An editor lists the ids and passes them back, and pytest finds an id by walking from folder to
file to name. So every node stands where its id says: a file of the kata's own at its path, and
any other under the source's, as in `k05/game_loop.py::k04/test_catch_up_on_lag.py::test_it`.
"""

import contextlib
import functools
import random
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

import pytest

from workbook.course.kata import Kata
from workbook.plugin import staging
from workbook.plugin.loading import load_tests
from workbook.run.results import Failure, Suite, SuiteFile
from workbook.run.source import Source, printable

Node = pytest.Item | pytest.Collector
Contents = Callable[[Any], Iterable[Node]]  # makes the children of the collector that it is given


class Holder(pytest.Collector):
    """A collector whose children come from a function."""

    def __init__(self, *, contents: Contents, **keywords: Any) -> None:
        super().__init__(**keywords)
        self._contents = contents

    def collect(self) -> Iterable[Node]:
        return self._contents(self)


class Folder(Holder, pytest.Directory):
    """A kata's folder, or a folder inside it."""


class SourceFile(Holder, pytest.File):
    """The file under test. It holds the tests that have no file in the kata's folder."""


class Pair(Holder, pytest.Module):
    """The collector of one test file, paired with the source that its tests run against."""

    def __init__(self, *, kata: Kata, suite: Suite, file: SuiteFile, **keywords: Any) -> None:
        super().__init__(**keywords)
        self.kata = kata
        self.suite = suite
        self.file = file

    @functools.cached_property
    def test_source(self) -> Source:
        return Source.read(self.file.path)

    @property
    def stage(self) -> Path | None:
        """Where the copy of the kata's folder goes, if the suite needs one."""
        return self._scratch / self.suite.folder.name if staging.needs_a_stage(self.suite) else None

    def sandbox(self) -> contextlib.AbstractContextManager[None]:
        """The context in which the file is loaded, and each of its tests is run."""
        if self.suite.is_a_program:
            return staging.sandbox(self.suite, self._scratch)
        return contextlib.nullcontext()

    def tests(self) -> list[Node]:
        """Load the file, which runs the learner's code, and collect its tests."""
        with _only_the_chosen_functions(self):
            return list(pytest.Module.collect(self))

    def name_of(self, nodeid: str) -> str:
        """The name of one of this file's tests, or "" for the id of the file itself."""
        return nodeid.removeprefix(self.nodeid).removeprefix("::")

    def names_asked_for(self) -> list[list[str]]:
        """This file's tests that the command line names, each as its classes and its function."""
        own_path = self.nodeid.partition("::")[0]
        asked = []
        for argument in self.config.args:
            path, _, names = argument.partition("::")
            nodeid = f"{own_path}::{names}"
            if names and nodeid.startswith(f"{self.nodeid}::") and self._is_at(path):
                asked.append(_split_name(self.name_of(nodeid)))
        return asked

    def _is_at(self, path: str) -> bool:
        return (self.config.invocation_params.dir / path).resolve() == self.path.resolve()

    @functools.cached_property
    def _scratch(self) -> Path:
        scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.config.add_cleanup(scratch.cleanup)
        return Path(scratch.name)

    def _getobj(self) -> ModuleType:
        """pytest calls this to import the test file."""
        if self.stage:
            staging.make_stage(self.suite, self.stage)
        with self.sandbox():
            return load_tests(self.suite, self.file, self.test_source, self.stage)


class Blocked(pytest.Item):
    """Fails in place of tests that cannot run. A collection error would stop every kata."""

    def __init__(self, *, failure: Failure, **keywords: Any) -> None:
        super().__init__(**keywords)
        self.failure = failure

    def runtest(self) -> None:
        pytest.fail("\n".join(self.failure.message), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name


def blocked(parent: pytest.Collector, names: Sequence[str], failure: Failure) -> Node:
    """A Blocked test. Any names before the last are those of the classes around it."""
    name, *inner_names = names
    if not inner_names:
        return Blocked.from_parent(parent, name=name, failure=failure)
    return Holder.from_parent(
        parent, name=name, contents=lambda holder: [blocked(holder, inner_names, failure)]
    )


def under_the_source(folder: Folder, name: str, contents: Contents) -> SourceFile:
    """A node for the source of that name, which holds the contents."""
    path = folder.path / name
    if not path.exists():  # this kata shares the solution of another
        path = folder.path / "README.md"
    nodeid = f"{folder.nodeid}/{path.name}"
    return SourceFile.from_parent(folder, path=path, nodeid=nodeid, contents=contents)


def nodes_for(folder: Folder, suite: Suite, new_pair: Callable[..., Pair]) -> list[Node]:
    """For each file of the suite, its Pair or a collector that holds its Pair."""
    real_folder = folder.path.resolve()  # it may have been reached through a link
    is_the_katas_own_suite = suite.name == folder.name
    nodes = []
    for file in suite.files:
        make_pair = functools.partial(new_pair, suite=suite, file=file)
        if is_the_katas_own_suite and real_folder in file.path.parents:
            nodes.append(_at_its_path(folder, file.path.relative_to(real_folder).parts, make_pair))
        else:
            name = f"{file.path.parent.name}/{file.path.name}"
            if not is_the_katas_own_suite:
                name = f"{suite.name}/{name}"
            nodes.append(_by_its_name(folder, suite, printable(name), make_pair))
    return nodes


def in_each_suites_order(items: Iterable[pytest.Item]) -> list[pytest.Item]:
    ordered = []
    for pair, group in groupby(items, key=lambda item: item.getparent(Pair)):
        tests = list(group)
        order = pair.suite.options.order if pair else 0
        if order == 1 or (pair and pair.file.newest_first):
            tests.reverse()
        elif order > 1:
            random.Random(order).shuffle(tests)
        ordered += tests
    return ordered


@contextlib.contextmanager
def _only_the_chosen_functions(pair: Pair) -> Iterator[None]:
    """Hide the tests that a mutant does not get, since collecting takes as long as running."""
    experiment = pair.suite.experiment
    if experiment is None or experiment.tests is None:
        yield
        return
    chosen = {test.name for test in experiment.tests}
    names = vars(pair.obj)
    hidden = {
        name: names.pop(name)
        for name, value in list(names.items())
        if type(value) is FunctionType and name not in chosen and name.startswith("test")
    }
    try:
        yield
    finally:
        names.update(hidden)


def _at_its_path(parent: Folder, parts: Sequence[str], make_pair: Callable[..., Pair]) -> Node:
    name, *inner_parts = parts
    path = parent.path / name
    nodeid = f"{parent.nodeid}/{printable(name)}"
    if not inner_parts:
        return make_pair(parent, path=path, nodeid=nodeid)

    def contents(folder: Folder) -> list[Node]:
        return [_at_its_path(folder, inner_parts, make_pair)]

    return Folder.from_parent(parent, path=path, nodeid=nodeid, contents=contents)


def _by_its_name(folder: Folder, suite: Suite, name: str, make_pair: Callable[..., Pair]) -> Node:
    def contents(parent: SourceFile) -> list[Node]:
        return [make_pair(parent, path=parent.path, name=name, nodeid=f"{parent.nodeid}::{name}")]

    return under_the_source(folder, suite.source.path.name, contents)


def _split_name(name: str) -> list[str]:
    """Split at each ::, except in the parameters, which may hold any text."""
    before_parameters, bracket, parameters = name.partition("[")
    *classes, function = before_parameters.split("::")
    return [*classes, function + bracket + parameters]
