"""Makes a run in this process start, and end, as one in a worker process of its own does."""

import builtins
import contextlib
import datetime
import logging
import math
import os
import random
import sys
import time
from collections.abc import Iterator, MutableMapping
from pathlib import Path
from typing import Any

# The modules in which a test may put a double by hand, and forget to take it out.
OFTEN_PATCHED = (builtins, datetime, math, random, time)


@contextlib.contextmanager
def like_a_new_process(root: Path) -> Iterator[None]:
    """Start in the workbook's folder, and afterwards undo what tests commonly leave changed."""
    with contextlib.ExitStack() as undo:
        undo.enter_context(contextlib.chdir(root))
        undo.callback(setattr, sys, "path", sys.path)
        sys.path = list(sys.path)
        undo.callback(random.seed)
        undo.callback(sys.setrecursionlimit, sys.getrecursionlimit())
        undo.callback(_put_back, os.environ, dict(os.environ))
        for module in OFTEN_PATCHED:
            undo.callback(_put_back, vars(module), dict(vars(module)))
        # A handler that a test has added would go on writing to that test's captured output.
        undo.callback(setattr, logging.root, "handlers", list(logging.root.handlers))
        undo.callback(logging.root.setLevel, logging.root.level)
        yield


def _put_back(mapping: MutableMapping[str, Any], before: dict[str, Any]) -> None:
    mapping.update(before)
    for name in set(mapping) - set(before):
        del mapping[name]
