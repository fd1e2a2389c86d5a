"""Runs the suites of mutation testing, and closes each with an outcome that has its footprints."""

import contextlib
import os
import sys
import threading
from collections import Counter, defaultdict
from collections.abc import Generator, Iterable, Iterator
from pathlib import Path
from time import process_time
from types import ModuleType

import pytest

from workbook.plugin.collection import Pair
from workbook.plugin.loading import PACKAGE_PREFIX
from workbook.plugin.mutant_code import quick_dataclasses
from workbook.plugin.mutant_imports import Importer, forget_the_modules_in
from workbook.plugin.reach import Tracer, noting_side_effects
from workbook.plugin.shared_state import State
from workbook.run.experiments import Experiment, Footprint, Footprints, TestFunction
from workbook.run.results import Outcome, Suite

Phase = Generator[None, object, object]


class Observer:
    """Watches the run of one suite."""

    def __init__(self, suite: Suite, experiment: Experiment) -> None:
        self.suite = suite
        self.has_failed = False
        self.threads_before: int | None = None  # before its first test
        self.footprints = Footprints(Footprint(), defaultdict(Footprint))
        self.footprint = self.footprints.of_loading  # the one that is being made
        self.shared_fixtures: set[str] = set()  # the learner's own, that outlast a test
        self.importer = Importer(suite)
        self._tracer = None if experiment.change else Tracer(self.importer.real_path)
        # What a test leaves behind matters only to the choice of tests.
        self._minds_state = experiment.change is None or experiment.tests is not None
        self._modules: list[ModuleType] = []
        self._state: State | None = None

    @contextlib.contextmanager
    def around_their_code(self) -> Iterator[None]:
        with contextlib.ExitStack() as stack:
            stack.enter_context(self.importer.active())
            stack.enter_context(quick_dataclasses())
            stack.enter_context(noting_side_effects(self.footprint))
            if self._tracer:
                stack.enter_context(self._tracer.tracing(self.footprint))
            started = process_time()
            try:
                yield
            finally:
                self.footprint.seconds += process_time() - started

    def begin(self, pair: Pair, test: TestFunction) -> None:
        if self.threads_before is None:
            self.threads_before = threading.active_count()
        self.footprint = self.footprints.of_tests[test]
        if self._minds_state and not self.has_failed and pair.obj not in self._modules:
            self._modules.append(pair.obj)
            self._state = self._present_state()

    def end(self, fixtures: Iterable[str]) -> None:
        if self.shared_fixtures.intersection(fixtures):
            self.footprint.left_state = True
        if self._state and not self.has_failed:
            before, self._state = self._state, self._present_state()
            if not self._state.is_the_same_as(before):
                self.footprint.left_state = True

    def _present_state(self) -> State:
        tests = self._modules[-1]
        package = sys.modules[tests.__name__.partition(".")[0]]
        modules = [tests, package, *self.importer.shared_modules]
        shared_names = {module.__name__ for module in self.importer.shared_modules}
        return State(modules, lambda name: name.startswith(PACKAGE_PREFIX) or name in shared_names)


class Experiments:
    """A pytest plugin. It does nothing to a suite that has no experiment."""

    def __init__(self) -> None:
        self._observers: dict[str, Observer] = {}  # by the suite's name, until it is closed
        self._tests_left: Counter[str] = Counter()
        self._running: Observer | None = None
        self._cleared_folders: set[Path] = set()

    def pytest_collectstart(self, collector: pytest.Collector) -> None:
        if not isinstance(collector, Pair) or collector.suite.experiment is None:
            return
        suite = collector.suite
        if suite.folder not in self._cleared_folders:
            self._cleared_folders.add(suite.folder)
            forget_the_modules_in(suite.folder)
        if suite.name not in self._observers:
            self._observers[suite.name] = Observer(suite, collector.suite.experiment)
        if collector.stage:
            self._observers[suite.name].importer.add_stage(collector.stage)

    def pytest_kata_context(self, pair: Pair) -> contextlib.AbstractContextManager[None] | None:
        observer = self._observers.get(pair.suite.name)
        return observer.around_their_code() if observer else None

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        items[:] = [item for item in items if _is_chosen(item)]

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        pairs = [item.getparent(Pair) for item in session.items]
        self._tests_left.update(pair.suite.name for pair in pairs if pair)
        for name in [name for name in self._observers if name not in self._tests_left]:
            self._close(name, session)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Phase:
        pair = item.getparent(Pair)
        observer = self._running = self._observers.get(pair.suite.name) if pair else None
        if pair is None or observer is None:
            return (yield)
        if isinstance(item, pytest.Function):
            observer.begin(pair, _function_of(item, pair))
        result = yield
        observer.end(getattr(item, "fixturenames", ()))
        self._tests_left[pair.suite.name] -= 1
        if self._tests_left[pair.suite.name] == 0:
            self._close(pair.suite.name, item.session)
        return result

    @pytest.hookimpl(tryfirst=True)
    def pytest_fixture_setup(self, fixturedef: pytest.FixtureDef[object]) -> None:
        running = self._running
        if running and _is_shared(fixturedef, running.suite):
            running.shared_fixtures.add(fixturedef.argname)

    def pytest_kata_outcome(self, outcome: Outcome) -> None:
        if outcome.failure and outcome.suite in self._observers:
            self._observers[outcome.suite].has_failed = True

    def _close(self, name: str, session: pytest.Session) -> None:
        observer = self._observers.pop(name)
        closing = Outcome(name, observer.suite.files[0], "", details=observer.footprints)
        session.config.hook.pytest_kata_outcome(outcome=closing)
        threads_before = observer.threads_before or threading.active_count()
        if observer.has_failed and threading.active_count() > threads_before:
            session.shouldfail = True  # an endless thread would use up the next mutants' time


def _function_of(item: pytest.Item, pair: Pair) -> TestFunction:
    return TestFunction.of(pair.file.path, pair.name_of(item.nodeid))


def _is_chosen(item: pytest.Item) -> bool:
    pair = item.getparent(Pair)
    if pair is None or pair.suite.experiment is None or not isinstance(item, pytest.Function):
        return True
    chosen = pair.suite.experiment.tests
    return chosen is None or _function_of(item, pair) in chosen


def _is_shared(fixture: pytest.FixtureDef[object], suite: Suite) -> bool:
    code = getattr(fixture.func, "__code__", None)
    is_the_learners = code and code.co_filename.startswith(f"{suite.folder.parent}{os.sep}")
    return fixture.scope != "function" and bool(is_the_learners)
