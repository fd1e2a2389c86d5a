"""Tells whether a test has changed anything that the learner's modules hold.

That is their globals, and all that those lead to: class attributes, caches, closures and defaults.
"""

import gc
import logging
import operator
import os
import random
import threading
from collections.abc import Callable, Iterable
from types import BuiltinFunctionType, CodeType, FunctionType, ModuleType, NoneType

MOST_OBJECTS = 50_000  # code that holds more is taken to change in every test
NEVER_CHANGE = {NoneType, bool, int, float, str, bytes, CodeType, BuiltinFunctionType}
PYTHONS_OWN_NAMES = {
    "__annotations__",
    "__builtins__",
    "__dataclass_fields__",
    "__dataclass_params__",
    "__dict__",
    "__loader__",
    "__slotnames__",
    "__spec__",
    "__warningregistry__",
    "__weakref__",
}


class State:
    """All that can be reached from some modules, at one moment."""

    def __init__(self, modules: Iterable[ModuleType], is_own: Callable[[str], bool]) -> None:
        """`is_own` says whether the module of that name is the learner's."""
        self._is_own = is_own
        self._objects: list[object] = list(modules)  # each is compared by its identity
        environment = {**os.environ, "PYTEST_CURRENT_TEST": ""}
        self._values: list[object] = [environment, threading.active_count()]
        seen = set()
        for thing in self._objects:  # the list grows on the way
            if type(thing) in NEVER_CHANGE or (identity := id(thing)) in seen:
                continue
            seen.add(identity)
            contents = self._contents(thing)
            self._values.append(len(contents))
            self._objects += contents
            if len(self._objects) > MOST_OBJECTS:
                self._values.append(object())
                break

    def is_the_same_as(self, other: "State") -> bool:
        return self._values == other._values and all(
            map(operator.is_, self._objects, other._objects)
        )

    def _contents(self, thing: object) -> list[object]:
        """This runs none of the learner's code, which may be a mutant that never ends."""
        kind = type(thing)
        if type(thing) is FunctionType:
            parts = thing.__defaults__, thing.__kwdefaults__, thing.__closure__, vars(thing)
            return [part for part in parts if part]
        if type(thing) is dict:
            return [*thing, *thing.values()]
        if issubclass(kind, ModuleType | type):
            return self._attributes(thing)
        if issubclass(kind, logging.Logger):  # it leads to pytest's own handlers
            return []
        contents = gc.get_referents(thing)
        if issubclass(kind, random.Random):
            self._values.append(random.Random.getstate(thing))  # type: ignore[arg-type]
        elif not contents and not self._is_own(kind.__module__):  # such as a pygame.Rect
            self._values.append(repr(thing))
        return contents

    def _attributes(self, module_or_class: object) -> list[object]:
        attributes = vars(module_or_class)
        module = attributes.get("__module__") or attributes.get("__name__")
        if not isinstance(module, str) or not self._is_own(module):
            return []
        return [value for name, value in attributes.items() if name not in PYTHONS_OWN_NAMES]
