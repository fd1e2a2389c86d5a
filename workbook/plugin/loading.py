"""Imports a test file beside a source, in a package of their own, so many loops share a process.

Code is compiled from its text, never from bytecode: a same-size edit within a second of the last
one would reuse the old .pyc, and give a verdict on code that is gone.
"""

import ast
import functools
import importlib
import inspect
import itertools
import linecache
import marshal
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, cast

import pytest
from _pytest.assertion.rewrite import rewrite_asserts

from workbook.plugin.lacking import stand_in
from workbook.run.results import Suite, SuiteFile
from workbook.run.source import Source
from workbook.text import causes

# Each test file's last text, with its code as bytes, which one worker can leave to the next.
COMPILED: dict[Path, tuple[str | None, bytes]] = {}
_numbers = itertools.count(1)


class Refused(BaseException):
    """Learner's code cannot run, or must not go on. The message says why in a sentence."""


def load_tests(suite: Suite, file: SuiteFile, tests: Source) -> ModuleType:
    source = suite.source
    if source.text is None or not source.text.strip():
        cause = causes.MISSING if source.text is None else causes.EMPTY
        raise Refused(cause.format(source.path.name))
    home = suite.folder if suite.folder in file.path.parents else file.path.parent
    package = ModuleType(f"katas_run_{next(_numbers)}")
    package.__path__ = [str(home), str(suite.folder)]
    sys.modules[package.__name__] = package
    code = _load(package, source, _compiled(source))
    if file.borrowed:
        vars(code).setdefault("__getattr__", stand_in)
    with pytest.MonkeyPatch.context() as patch:
        # An editor imports by the full path. That must mean this source too.
        patch.setitem(sys.modules, f"katas.{home.name}.{source.path.stem}", code)
        fixtures = {} if file.supplied else _fixtures(package, home)
        for name in file.path.parent.relative_to(home).parts:
            package, home = importlib.import_module(f".{name}", package.__name__), home / name
            if not (home / "__init__.py").exists() and str(home) not in sys.path:
                sys.path.insert(0, str(home))  # as pytest does
            fixtures |= _fixtures(package, home)
        module = _load(package, tests, compiled_tests(tests))
    vars(module).update(fixtures | vars(module))
    return module


def build_loop(loop_class: Any, parts: Sequence[object], settings: Mapping[str, float]) -> Any:
    """Give a loop of any kata as much of (game, inputs, timer) and the settings as it takes."""
    signature = inspect.signature(loop_class)
    known = {name: value for name, value in settings.items() if name in signature.parameters}
    return loop_class(*parts[: len(signature.parameters)], **known)


def compiled_tests(tests: Source) -> CodeType:
    """With pytest's assertion rewriting, cached by the content and not by the date."""
    known, code = COMPILED.get(tests.path, (None, b""))
    if known != tests.text or not code:
        tree = ast.parse(tests.text or "", str(tests.path))
        rewrite_asserts(tree, (tests.text or "").encode(), str(tests.path))
        code = marshal.dumps(compile(tree, str(tests.path), "exec", dont_inherit=True))
        COMPILED[tests.path] = tests.text, code
    return cast("CodeType", marshal.loads(code))


@functools.lru_cache(maxsize=4)
def _compiled(source: Source) -> CodeType:
    return compile(source.text or "", str(source.path), "exec", dont_inherit=True)


def _load(package: ModuleType, source: Source, code: CodeType) -> ModuleType:
    name = f"{package.__name__}.{source.path.stem}"
    module = sys.modules[name] = ModuleType(name)
    module.__file__, module.__package__ = str(source.path), package.__name__
    setattr(package, source.path.stem, module)
    # For debuggers, which would read the file as UTF-8.
    lines = [f"{line}\n" for line in source.lines]
    linecache.cache[str(source.path)] = (len(lines), None, lines, str(source.path))
    exec(code, module.__dict__)
    return module


def _fixtures(package: ModuleType, folder: Path) -> dict[str, object]:
    """Loaded again beside this source, since pytest's own copy uses the learner's file."""
    conftest = Source.read(folder / "conftest.py")
    names = vars(_load(package, conftest, compiled_tests(conftest))) if conftest.text else {}
    return {name: it for name, it in names.items() if type(it).__module__ == "_pytest.fixtures"}
