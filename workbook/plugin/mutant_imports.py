"""Gives an experiment its own copy of the learner's modules, however and whenever it imports them.

A relative import lands in the suite's own package already. One by the full path, such as
katas.k20_name.engine.rules, has the same name in every suite, so those modules take turns.
"""

import contextlib
import os
import random
import sys
from collections.abc import Iterator, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType

from workbook.plugin.loading import PACKAGE_PREFIX
from workbook.plugin.mutant_code import code_of
from workbook.run.results import Suite
from workbook.run.source import Source


class Importer:
    """An import finder for one suite."""

    def __init__(self, suite: Suite) -> None:
        self._suite = suite
        self._folders = [f"{suite.folder}{os.sep}"]
        self._shared_names: set[str] = set()
        self._set_aside: dict[str, ModuleType] = {}
        self._random_state: tuple[object, ...] | None = None

    @property
    def shared_modules(self) -> list[ModuleType]:
        """The modules that it has imported by their full paths."""
        return list(self._set_aside.values())

    def add_stage(self, stage: Path) -> None:
        """The files in that copy of the kata's folder stand for the real ones."""
        self._folders.append(f"{stage}{os.sep}")

    def real_path(self, filename: str) -> Path | None:
        """The file in the kata's folder that this is, or is a copy of."""
        source = self._suite.source.path  # it may be a solution
        if filename == str(source):
            return source
        for folder in self._folders:
            if filename == folder + source.name:
                return source
            if filename.startswith(folder):
                return self._suite.folder / filename.removeprefix(folder)
        return None

    @contextlib.contextmanager
    def active(self) -> Iterator[None]:
        sys.meta_path.insert(0, self)
        for name, module in self._set_aside.items():
            _put_in(name, module)
        if self._random_state:  # a file may seed it as it loads, long before its tests run
            random.setstate(self._random_state)
        try:
            yield
        finally:
            self._random_state = random.getstate()
            sys.meta_path.remove(self)
            names = sorted(self._shared_names & sys.modules.keys())
            self._set_aside = {name: _take_out(name) for name in names}

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path)
        if spec is None or name == f"katas.{self._suite.folder.name}":
            return None
        location = spec.origin or next(iter(spec.submodule_search_locations or ()), "")
        real_path = self.real_path(location)
        if real_path is None:
            return None
        if not name.startswith(PACKAGE_PREFIX):
            self._shared_names.add(name)
        if real_path.suffix == ".py":
            spec.loader = _Loader(name, location, code_of(self._suite, self._source(real_path)))
        return spec

    def _source(self, path: Path) -> Source:
        assert self._suite.experiment
        for source in self._suite.experiment.sources:
            if source.path == path:
                return source
        return Source.read(path)


class _Loader(SourceFileLoader):
    def __init__(self, name: str, path: str, code: CodeType) -> None:
        super().__init__(name, path)
        self._code = code

    def get_code(self, fullname: str) -> CodeType:
        return self._code


def forget_the_modules_in(folder: Path) -> None:
    """pytest has loaded any conftest.py for itself, and with it whatever that imports."""
    prefix = f"{folder}{os.sep}"
    package = f"katas.{folder.name}"
    for name, module in sorted(sys.modules.items()):
        filename = getattr(module, "__dict__", {}).get("__file__") or ""
        if name != package and (name.startswith(f"{package}.") or filename.startswith(prefix)):
            _take_out(name)


def _take_out(name: str) -> ModuleType:
    package, _, attribute = name.rpartition(".")
    if package in sys.modules:
        vars(sys.modules[package]).pop(attribute, None)
    return sys.modules.pop(name)


def _put_in(name: str, module: ModuleType) -> None:
    package, _, attribute = name.rpartition(".")
    sys.modules[name] = module
    if package in sys.modules:
        vars(sys.modules[package]).setdefault(attribute, module)
