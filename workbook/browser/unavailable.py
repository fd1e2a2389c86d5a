"""Tells an error that only a browser gives from a mistake in the learner's code."""

import sys

import pytest

from workbook.text.libraries import FIXTURES, PACKAGES

NO_MODULE = "Python in a browser has no {}."
NO_THREADS = "A browser cannot start a thread."
NO_PROCESSES = "A browser cannot start another program."
NO_ASYNCIO = "A browser cannot run asyncio in a test."
WHAT_TO_DO = "Do without it, or download your work and go on in a terminal."

# The installed workbook has these or can have them, and a learner may have met them.
LIBRARIES_OF_THE_TERMINAL = ("PIL", "matplotlib", "numpy", "pygame", "rich", *PACKAGES)
# By the words of Python's own error.
SENTENCES = {
    "can't start new thread": NO_THREADS,
    "emscripten does not support processes": NO_PROCESSES,
    "No module named '_multiprocessing'": NO_PROCESSES,
    "WebAssembly stack switching": NO_ASYNCIO,
    "Cannot stack switch": NO_ASYNCIO,
}


def why_not_in_a_browser(error: Exception) -> str | None:
    """What to say in place of the error, if a terminal would not have given it."""
    lack = _what_is_missing(error)
    if lack is None:
        return None
    return f"{lack} {WHAT_TO_DO}"


def _what_is_missing(error: Exception) -> str | None:
    if isinstance(error, pytest.FixtureLookupError) and error.argname in FIXTURES:
        return NO_MODULE.format(PACKAGES[FIXTURES[error.argname]])
    if not isinstance(error, RuntimeError | OSError | ImportError):
        return None
    for words, sentence in SENTENCES.items():
        if words in str(error):
            return sentence
    if not isinstance(error, ModuleNotFoundError):
        return None
    if error.name in sys.stdlib_module_names or error.name in LIBRARIES_OF_THE_TERMINAL:
        return NO_MODULE.format(error.name)
    return None
