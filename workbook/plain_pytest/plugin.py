"""Takes the place of a runner when a person, or ptw, has started pytest: it picks the suites."""

from collections.abc import Generator
from dataclasses import replace
from functools import partial

import pytest

from workbook.app import in_a_room
from workbook.app.app import App
from workbook.course.catalogue import Catalogue
from workbook.course.kata import Kata
from workbook.course.suites import learner_suite, supplied_suite
from workbook.plain_pytest.checker import Checker
from workbook.plain_pytest.goal import HowFar
from workbook.plain_pytest.invocation import Invocation
from workbook.plain_pytest.summary import Summary
from workbook.plugin.collection import Folder, Node, under_the_source
from workbook.run.results import Runner, Suite
from workbook.run.thread_watchdog import ThreadWatchdog
from workbook.run.watchdog_process import WatchdogProcess


def register(
    config: pytest.Config, catalogue: Catalogue, invocation: Invocation, runner: Runner
) -> None:
    app = App(catalogue, runner)
    if invocation.kata:  # its first failure decides, so xdist must not spread its tests
        config.option.dist = "no"
        config.option.numprocesses = 0  # other plugins ask this
        config.option.tx = []

    checker = Checker(app, invocation)
    config.pluginmanager.register(checker)
    config.pluginmanager.register(
        Summary(config, catalogue, invocation, checker, _moved_from(app, invocation))
    )
    config.pluginmanager.register(SuiteChooser(catalogue, invocation, checker))
    config.pluginmanager.register(SenderWaker(catalogue))


def _moved_from(app: App, invocation: Invocation) -> Kata | None:
    """The kata that bare ptw showed last, if a save has now moved it to another."""
    if not invocation.follows_saves or invocation.kata is None:
        return None
    name = app.store.show_under_ptw(invocation.kata.name)
    for kata in app.catalogue.katas:
        if kata.name == name and kata != invocation.kata:
            return kata
    return None


class SenderWaker:
    """A pytest plugin that has the runs sent, if the learner is in a room."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue

    @pytest.hookimpl(wrapper=True)
    def pytest_unconfigure(self) -> Generator[None, None, None]:
        """Last of all: the watchdog would take the sender for a process that a test had left."""
        try:
            yield
        finally:
            in_a_room.wake(self._catalogue.root)


class SuiteChooser:
    """A pytest plugin that answers the workbook's own hooks."""

    def __init__(self, catalogue: Catalogue, invocation: Invocation, checker: Checker) -> None:
        self._catalogue = catalogue
        self._invocation = invocation
        self._checker = checker

    def pytest_kata_limits(self, config: pytest.Config) -> ThreadWatchdog:
        seconds = config.getini("kata_time_limit")
        return ThreadWatchdog(self._catalogue.root, seconds, WatchdogProcess())

    def pytest_kata_suites(self, kata: Kata, folder: Folder) -> list[Suite]:
        if _is_a_solution(folder):
            self._checker.begin(kata, is_whole=False)
            return [supplied_suite(self._catalogue, kata, kata.solution, kata.name)]
        hidden = self._invocation.is_test_first(kata) or kata.hides_tests
        suite = learner_suite(self._catalogue, kata, hide_new_tests=hidden)
        if folder.session.isinitpath(folder.path, with_parents=True):
            self._checker.begin(kata, is_whole=True)
            return [suite]
        # An editor is listing all of katas/, and wants each test once.
        self._checker.begin(kata, is_whole=not kata.earlier_tests_from)
        own_files = tuple(file for file in suite.files if not file.earlier)
        return [replace(suite, files=own_files)]

    def pytest_kata_last_test(self, kata: Kata, folder: Folder) -> Node | None:
        if not kata.is_graded or _is_a_solution(folder) or self._invocation.is_test_first(kata):
            return None
        if self._invocation.why_no_verdict:
            return None

        def how_far(parent: pytest.Collector) -> list[Node]:
            check = partial(self._checker.check_the_goal, kata)
            return [HowFar.from_parent(parent, name="how_far", check=check)]

        return under_the_source(folder, kata.file, how_far)


def _is_a_solution(folder: Folder) -> bool:
    return folder.path.parent.name == "solutions"
