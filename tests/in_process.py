"""Runs `kata` and pytest inside the test's own process, which is many times quicker.

They are the real commands. Only the runner and the limits that they are handed differ.
"""

import contextlib
import io
import os
import sys
from pathlib import Path
from subprocess import CompletedProcess
from unittest import mock

import pytest
from _pytest.fixtures import FixtureManager
from click.testing import CliRunner

from workbook.cli.commands import main
from workbook.plugin.serving import InProcessRunner
from workbook.run.thread_watchdog import ThreadWatchdog

# This project has these too, and so does every workbook.
COURSE_PACKAGES = ("katas", "solutions", "conftest")
INNER_PYTEST_OPTIONS = [
    # The plugin is imported already, so pytest would warn that it cannot rewrite its assertions.
    "-Wignore::pytest.PytestAssertRewriteWarning",
    # This needs a real stderr.
    "-pno:faulthandler",
    # This collects the garbage of the whole process, which takes as long as a small run.
    "-pno:unraisableexception",
]


@contextlib.contextmanager
def quick_starts():
    """Leave out two searches that take half of each start of pytest in this process.

    One reads every installed package for plugins, which would also make the tests depend on what
    is installed. The other looks through all of pytest for a wrongly decorated fixture, only to
    warn about it.
    """

    def finds_nothing(*arguments, **keywords):
        return 0

    with (
        mock.patch.dict(os.environ, PYTEST_DISABLE_PLUGIN_AUTOLOAD="1"),
        mock.patch.object(FixtureManager, "_check_for_wrapped_fixture", finds_nothing, create=True),
    ):
        yield


def is_part_of_a_course(name):
    package = name.partition(".")[0]
    return package in COURSE_PACKAGES


def was_loaded_from(folder, module):
    attributes = getattr(module, "__dict__", {})  # asking a lazy module would make it load more
    if attributes.get("__file__"):
        places = [attributes["__file__"]]
    else:
        places = attributes.get("__path__", [])  # a package with no __init__.py has only folders
    return any(Path(place).resolve().is_relative_to(folder) for place in places)


@contextlib.contextmanager
def fresh_imports(root):
    """Let the workbook at `root` import its own modules, and forget them afterwards.

    Libraries stay imported, since some cannot be imported twice.
    """
    hidden = {name: module for name, module in sys.modules.items() if is_part_of_a_course(name)}
    for name in hidden:
        del sys.modules[name]
    names_before = set(sys.modules)
    search_path_before = list(sys.path)
    try:
        yield
    finally:
        workbooks_own = [
            name
            for name in set(sys.modules) - names_before
            if is_part_of_a_course(name) or was_loaded_from(root, sys.modules[name])
        ]
        for name in workbooks_own:
            del sys.modules[name]
        sys.modules.update(hidden)
        sys.path[:] = search_path_before


def usual_limits(config):
    return ThreadWatchdog(config.rootpath.resolve(), config.getini("kata_time_limit"))


class IsolatedRunner(InProcessRunner):
    """Runs suites in this process, from the workbook's root, as a worker process would."""

    def __init__(self, root):
        super().__init__(root, usual_limits)
        self.root = root

    def run(self, suites):
        with (
            fresh_imports(self.root),
            contextlib.chdir(self.root),
            contextlib.redirect_stdout(io.StringIO()),
        ):
            return super().run(suites)


class WithoutProcesses:
    """A pytest plugin that hands plain pytest a runner and limits that start no process."""

    @pytest.hookimpl(tryfirst=True)
    def pytest_kata_runner(self, root):
        return IsolatedRunner(root)

    @pytest.hookimpl(tryfirst=True)
    def pytest_kata_limits(self, config):
        return usual_limits(config)


@contextlib.contextmanager
def started_in(folder, environment):
    with contextlib.chdir(folder), mock.patch.dict(os.environ, environment, clear=True):
        yield


def run_kata(words, folder, environment, typed):
    with started_in(folder, environment):
        result = CliRunner().invoke(
            main, words, input=typed, obj=IsolatedRunner, prog_name="kata", catch_exceptions=False
        )
    return CompletedProcess(words, result.exit_code, result.output)


def run_pytest(words, root, folder, environment):
    output = io.TextIOWrapper(io.BytesIO(), encoding="utf-8", newline="\n")
    with (
        started_in(folder, environment),
        fresh_imports(root),
        contextlib.redirect_stdout(output),
        contextlib.redirect_stderr(output),
    ):
        exit_code = pytest.main([*INNER_PYTEST_OPTIONS, *words], plugins=[WithoutProcesses()])
    output.seek(0)
    return CompletedProcess(words, int(exit_code), output.read())
