"""One mechanism, "run this test file against that source", as pytest collectors."""

import ast
import functools
import shutil
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import pytest
from _pytest.assertion.rewrite import rewrite_asserts

from workbook.plugin.loading import load_beside, load_source
from workbook.run.results import Failure, Suite, SuiteFile
from workbook.run.source import Source

Nodes = Iterator[pytest.Item | pytest.Collector]
# Calls the loader within the limits, and gives back what went wrong.
Attempt = Callable[["Pair", Callable[[], None]], Failure | None]


class SuiteFolder(pytest.Directory):
    """A kata's folder or a solution's: it holds the tests that apply, wherever they are written."""

    def __init__(self, *, contents: Callable[["SuiteFolder"], Nodes], **keywords: Any) -> None:
        super().__init__(**keywords)
        self._contents = contents

    def collect(self) -> Nodes:
        return self._contents(self)


def pairs(folder: SuiteFolder, suite: Suite, attempt: Attempt) -> Iterator["Pair"]:
    broken: list[Failure] = []
    for file in suite.files:
        if not file.supplied:
            # Python itself loads a learner's conftest.py or helper module, and caches the bytecode.
            cache = file.path.with_name("__pycache__")
            forget = functools.partial(shutil.rmtree, cache, ignore_errors=True)
            forget()
            folder.config.add_cleanup(forget)
        # An editor runs a test by its id, so the folder's own files keep the id they would have.
        at_home = file.path.parent == folder.path.resolve() and suite.name == folder.path.name
        path = folder.path / file.path.name if at_home else file.path  # through a link, perhaps
        name = f"{suite.name}/" if suite.name != folder.path.name else ""
        name += f"{file.path.parent.name}/{file.path.name}"
        nodeid = f"{folder.nodeid}/{file.path.name}" if at_home else f"{folder.nodeid}::{name}"
        yield Pair.from_parent(
            folder, path=path, nodeid=nodeid, suite=suite, file=file, broken=broken, attempt=attempt
        )


class Pair(pytest.Module):
    """One test file, imported in a package of its own beside the suite's source."""

    def __init__(
        self,
        *,
        suite: Suite,
        file: SuiteFile,
        broken: list[Failure],
        attempt: Attempt,
        **keywords: Any,
    ) -> None:
        super().__init__(**keywords)
        self.suite = suite
        self.file = file
        self._attempt = attempt
        self.test_source = Source.read(file.path)
        self._broken = broken  # shared by the suite, so that a source that fails says so once

    def _getobj(self) -> ModuleType:
        home = self.file.path.parent
        loop = load_source(self.suite.source, [home, self.suite.folder])
        package = loop.__package__ or ""
        with pytest.MonkeyPatch.context() as patch:
            # An editor imports by the full path. That must mean this source too.
            patch.setitem(sys.modules, f"katas.{home.name}.{self.suite.source.path.stem}", loop)
            fixtures = {} if self.file.supplied else _fixtures(package, home / "conftest.py")
            tests = load_beside(package, self.test_source, compiled(self.test_source))
        vars(tests).update(fixtures | vars(tests))
        return tests

    def collect(self) -> Nodes:
        if self._broken:
            return
        tests: list[pytest.Item | pytest.Collector] = []
        failure = self._attempt(self, lambda: tests.extend(pytest.Module.collect(self)))
        if not failure and not tests and self.file.supplied:
            gone = "is missing" if self.test_source.text is None else "has no tests left"
            failure = Failure("amber", (f"{self.path.name} {gone}.",), self.file.path)
        if not failure:
            yield from tests
            return
        if failure.path == self.suite.source.path:
            self._broken.append(failure)
        name = f"loading {failure.path.name}"
        yield Unloadable.from_parent(self, name=name, failure=replace(failure, verdict="amber"))


class Unloadable(pytest.Item):
    """Fails in place of a file's tests. A collection error would stop every other kata too."""

    def __init__(self, *, failure: Failure, **keywords: Any) -> None:
        super().__init__(**keywords)
        self.failure = failure

    def runtest(self) -> None:
        pytest.fail("\n".join(self.failure.message), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name


def _fixtures(package: str, conftest: Path) -> dict[str, object]:
    """Loaded again beside this source, since pytest's own copy uses the learner's file."""
    source = Source.read(conftest)
    names = vars(load_beside(package, source, compiled(source)))
    return {name: it for name, it in names.items() if type(it).__module__ == "_pytest.fixtures"}


@functools.lru_cache(maxsize=64)
def compiled(test: Source) -> CodeType:
    """A test file with pytest's assertion rewriting, cached by its content and not by its date."""
    tree = ast.parse(test.text or "", str(test.path))
    rewrite_asserts(tree, (test.text or "").encode(), str(test.path))
    return compile(tree, str(test.path), "exec", dont_inherit=True)
