"""Loads a source for a test run or for the sample. Only child processes and pytest do this.

Code is compiled from its text, never from bytecode: a same-size edit within a second of the last
one would reuse the old .pyc, and give a verdict on code that is gone.
"""

import inspect
import itertools
import linecache
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from workbook.run.source import Source

_numbers = itertools.count(1)


class Refused(BaseException):
    """Learner's code cannot run, or must not go on. The message says why in a sentence."""


def load_source(source: Source, folders: Sequence[Path] = ()) -> ModuleType:
    """Run the source as a module of a new package, so that many loops can share a process."""
    if source.text is None or not source.text.strip():
        raise Refused(f"{source.path.name} is {'missing' if source.text is None else 'empty'}.")
    package = ModuleType(f"katas_run_{next(_numbers)}")
    package.__path__ = [str(folder) for folder in folders]
    sys.modules[package.__name__] = package
    code = compile(source.text, str(source.path), "exec", dont_inherit=True)
    return load_beside(package.__name__, source, code)


def load_beside(package: str, source: Source, code: CodeType) -> ModuleType:
    name = f"{package}.{source.path.stem}"
    module = sys.modules[name] = ModuleType(name)
    module.__file__, module.__package__ = str(source.path), package
    setattr(sys.modules[package], source.path.stem, module)
    # For debuggers, which would read the file as UTF-8.
    lines = [f"{line}\n" for line in source.lines]
    linecache.cache[str(source.path)] = (len(lines), None, lines, str(source.path))
    exec(code, module.__dict__)
    return module


def build_loop(loop_class: Any, parts: Sequence[object], settings: Mapping[str, float]) -> Any:
    """Give a loop of any kata as much of (game, inputs, timer) and the settings as it takes."""
    signature = inspect.signature(loop_class)
    known = {name: value for name, value in settings.items() if name in signature.parameters}
    return loop_class(*parts[: len(signature.parameters)], **known)
