"""Imports a test file and a source into a package of their own, so many sources share a process.

Code is compiled from its text, never from bytecode: a same-size edit within a second of the last
one would reuse the old .pyc, and give a verdict on code that is gone.
"""

import ast
import contextlib
import functools
import importlib
import itertools
import linecache
import marshal
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from types import CodeType, ModuleType
from typing import cast

import pytest
from _pytest.assertion.rewrite import rewrite_asserts

from workbook.plugin.missing_names import stand_in
from workbook.plugin.mutant_code import code_of
from workbook.run.messages import CompiledTests
from workbook.run.results import Suite, SuiteFile
from workbook.run.source import Source
from workbook.text import causes

PACKAGE_PREFIX = "katas_run_"
COMPILED: CompiledTests = {}
_package_numbers = itertools.count(1)


class Refused(BaseException):
    """A learner's code cannot run, or must not go on. The message says why in a sentence."""

    def __init__(self, sentence: str, path: Path | None = None) -> None:
        super().__init__(sentence)
        self.path = path


def load_tests(suite: Suite, file: SuiteFile, tests: Source, stage: Path | None) -> ModuleType:
    """Import the suite's source and then the test file, and return the test file's module.

    A `stage` is a copy of the kata's folder. With one, each module's __file__ points into it.
    """
    # The folder of the kata that the test file belongs to, which may be an earlier one.
    home = suite.folder if suite.folder in file.path.parents else file.path.parent
    package = _new_package([stage or suite.folder, home])
    with _aliases_in(f"katas.{home.name}") as add_alias:
        for source in (suite.source, *suite.beside):
            module = _load_source(package, suite, source, stage)
            add_alias(source.path.stem, module)
            if file.borrowed and source is suite.source:
                vars(module).setdefault("__getattr__", stand_in)
        if file.earlier:  # the source has imported its own helpers, and now the tests get theirs
            package.__path__.reverse()
        return _load_test_file(package, file, tests, home, stage)


def compiled_tests(tests: Source) -> CodeType:
    """The code with pytest's assertion rewriting, cached by the text and not by the date."""
    if tests.path not in COMPILED or COMPILED[tests.path][0] != tests.text:
        text = tests.text or ""
        tree = ast.parse(text, str(tests.path))
        rewrite_asserts(tree, text.encode(), str(tests.path))
        code = compile(tree, str(tests.path), "exec", dont_inherit=True)
        COMPILED[tests.path] = tests.text, marshal.dumps(code)
    _, marshalled = COMPILED[tests.path]
    return _unmarshalled(marshalled)


@functools.lru_cache(maxsize=32)  # so that the suites of a run share one copy
def _unmarshalled(marshalled: bytes) -> CodeType:
    return cast("CodeType", marshal.loads(marshalled))


def forget_bytecode(suites: Iterable[Suite]) -> None:
    """Delete the bytecode of a learner's conftest.py and helpers, which Python caches by date."""
    folders: set[Path] = set()
    for suite in suites:
        folders.update(file.path.parent for file in suite.files if not file.supplied)
    for folder in folders:
        for cache in [folder.parent / "__pycache__", *folder.rglob("__pycache__")]:
            shutil.rmtree(cache, ignore_errors=True)


def _new_package(folders: list[Path]) -> ModuleType:
    package = ModuleType(f"{PACKAGE_PREFIX}{next(_package_numbers)}")
    package.__path__ = [str(folder) for folder in folders]
    sys.modules[package.__name__] = package
    return package


@contextlib.contextmanager
def _aliases_in(package_name: str) -> Iterator[Callable[[str, ModuleType], None]]:
    """Gives a function that makes a module importable from that package, for a while.

    An editor writes an import by its full path, as katas.k01_name.module. That must mean this
    suite's source too, and must not be left in place for the next suite.
    """
    prefix = f"{package_name}."
    known_before = set(sys.modules)
    with pytest.MonkeyPatch.context() as patch:

        def add_alias(name: str, module: ModuleType) -> None:
            patch.setitem(sys.modules, prefix + name, module)

        try:
            yield add_alias
        finally:
            for name in set(sys.modules) - known_before:
                if name.startswith(prefix):
                    del sys.modules[name]
                    if package_name in sys.modules:
                        vars(sys.modules[package_name]).pop(name.removeprefix(prefix), None)


def _load_source(
    package: ModuleType, suite: Suite, source: Source, stage: Path | None
) -> ModuleType:
    if source.text is None:
        raise Refused(causes.MISSING.format(source.path.name), source.path)
    if not source.text.strip():
        raise Refused(causes.EMPTY.format(source.path.name), source.path)
    return _load_module(package, source, code_of(suite, source), stage)


def _load_test_file(
    package: ModuleType, file: SuiteFile, tests: Source, folder: Path, stage: Path | None
) -> ModuleType:
    """Go down from the kata's folder to the file, and gather the fixtures on the way."""
    fixtures = {} if file.supplied else _conftest_fixtures(package, folder, stage)
    for name in file.path.parent.relative_to(folder).parts:
        package = importlib.import_module(f".{name}", package.__name__)
        folder = folder / name
        if stage:
            stage = stage / name
        if not (folder / "__init__.py").exists() and str(folder) not in sys.path:
            sys.path.insert(0, str(folder))  # as pytest does
        fixtures.update(_conftest_fixtures(package, folder, stage))

    module = _load_module(package, tests, compiled_tests(tests), stage)
    for name, fixture in fixtures.items():
        vars(module).setdefault(name, fixture)
    return module


def _conftest_fixtures(package: ModuleType, folder: Path, stage: Path | None) -> dict[str, object]:
    """conftest.py is loaded again here, since pytest's own copy imports the learner's file."""
    conftest = Source.read(folder / "conftest.py")
    if not conftest.text:
        return {}
    module = _load_module(package, conftest, compiled_tests(conftest), stage)
    return {name: value for name, value in vars(module).items() if _is_a_fixture(value)}


def _is_a_fixture(value: object) -> bool:
    return type(value).__module__ == "_pytest.fixtures"


def _load_module(
    package: ModuleType, source: Source, code: CodeType, stage: Path | None
) -> ModuleType:
    module = ModuleType(f"{package.__name__}.{source.path.stem}")
    module.__file__ = str(stage / source.path.name if stage else source.path)
    module.__package__ = package.__name__
    sys.modules[module.__name__] = module
    setattr(package, source.path.stem, module)
    # For debuggers, which would read the file as UTF-8.
    lines = [f"{line}\n" for line in source.lines]
    linecache.cache[str(source.path)] = (len(lines), None, lines, str(source.path))
    exec(code, vars(module))
    return module
