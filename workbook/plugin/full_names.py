"""Lets a test patch the code under test by its full name, as in "katas.k19_name.snake.random".

That name would otherwise import the learner's file afresh, and the patch would miss.
"""

import importlib
import sys
from collections.abc import Generator

import pytest

from workbook.plugin.collection import Pair
from workbook.run.source import Source

PACKAGE_NAME = pytest.StashKey[str | None]()


class FullNames:
    """A pytest plugin. While such a test runs, the full names mean its suite's own modules."""

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Generator[None, object, object]:
        pair = item.getparent(Pair)
        if pair is None or not isinstance(item, pytest.Function) or not _is_the_learners(pair):
            return (yield)
        if PACKAGE_NAME not in pair.stash:
            pair.stash[PACKAGE_NAME] = _package_named_by(pair)
        name = pair.stash[PACKAGE_NAME]
        if name is None:
            return (yield)

        package = importlib.import_module(name)
        suites_package = pair.obj.__name__.partition(".")[0]
        with pytest.MonkeyPatch.context() as patch:
            for source in (pair.suite.source, *pair.suite.beside):
                module = sys.modules[f"{suites_package}.{source.path.stem}"]
                patch.setitem(sys.modules, f"{name}.{source.path.stem}", module)
                patch.setattr(package, source.path.stem, module, raising=False)
            return (yield)


def _is_the_learners(pair: Pair) -> bool:
    return not pair.file.supplied and pair.file.path.is_relative_to(pair.kata.root / "katas")


def _package_named_by(pair: Pair) -> str | None:
    """The package of the test file's kata, if that file or its conftest.py names it."""
    name = ".".join(pair.file.path.relative_to(pair.kata.root).parts[:2])
    conftest = Source.read(pair.file.path.with_name("conftest.py"))
    if any(name in (source.text or "") for source in (pair.test_source, conftest)):
        return name
    return None
