"""Gives each test of a kata an Outcome, and passes that to the pytest_kata_outcome hook."""

from collections.abc import Generator, Iterable
from dataclasses import replace
from typing import Any

import pytest

from workbook.plugin import pytest_reports
from workbook.plugin.collection import Blocked, Node, Pair
from workbook.plugin.pair_loading import PairLoader
from workbook.plugin.stash import LIMITS
from workbook.plugin.subtests import Subtests, is_of_a_subtest
from workbook.plugin.supervising import Supervisor
from workbook.run import limits
from workbook.run.limits import LimitReached
from workbook.run.results import Failure, Outcome, Suite, SuiteFile
from workbook.text import causes

Phase = Generator[None, object, object]

FAILED = pytest.StashKey[Outcome]()  # a test's first failure
IS_RERUN = pytest.StashKey[bool]()


class Recorder:
    """A pytest plugin that turns pytest's reports on a kata's tests into Outcomes."""

    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._supervisor = Supervisor(config)
        self._loader = PairLoader(self._supervisor)
        self._exit_status = 1
        self._subtests = Subtests()
        self._is_inside_a_test = False
        # The files that have yet to be loaded, by the id of their suite. --lf passes over some.
        self._unloaded: dict[tuple[int, SuiteFile], Suite] = {}
        # By node id, the classes and the tests that have yet to give an outcome.
        self._awaited: dict[str, Pair] = {}
        # The ids of the suites whose remaining tests would hang, or are not wanted.
        self._stopped_suites: set[int] = set()

    def new_pair(self, parent: pytest.Collector, **keywords: Any) -> Pair:
        pair: Pair = Pair.from_parent(parent, contents=self._load, **keywords)
        return pair

    def expect(self, suites: Iterable[Suite]) -> None:
        """Whatever of these does not run gets an outcome that says so."""
        for suite in suites:
            for file in suite.files:
                self._unloaded[id(suite), file] = suite

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        self._awaited.pop(report.nodeid, None)

    def pytest_itemcollected(self, item: pytest.Item) -> None:
        pair = item.getparent(Pair)
        if pair:
            self._awaited[item.nodeid] = pair

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_setup(self, item: pytest.Item) -> Phase:
        pair = item.getparent(Pair)
        if pair:
            if self._is_stopped(pair):
                pytest.skip(limits.AFTER_ENDLESS)
            self._supervisor.begin(pair, pair.name_of(item.nodeid))
            self._subtests = Subtests()
            item.stash[IS_RERUN] = FAILED in item.stash
        with self._supervisor.watching(item):
            return (yield)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self, item: pytest.Item) -> Phase:
        self._is_inside_a_test = True
        try:
            with self._supervisor.watching(item):
                return (yield)
        finally:
            self._is_inside_a_test = False

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_teardown(self, item: pytest.Item) -> Phase:
        with self._supervisor.watching(item):
            return (yield)

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        pair = item.getparent(Pair)
        is_a_quiet_setup_or_teardown = report.passed and report.when != "call"
        if pair is None or self._is_stopped(pair) or is_a_quiet_setup_or_teardown:
            return report

        if item.stash.get(IS_RERUN, False):  # a plugin is trying again, but it has failed
            pytest_reports.show_as_failed(self._config, report, item.stash[FAILED])
            return report

        error = call.excinfo.value if call.excinfo else None
        if self._is_inside_a_test:  # so this is a subtest's report
            if report.failed and not self._subtests.first_failed:
                outcome = self._outcome(item, pair, report, error)
                self._subtests.first_failed = self._with_details(outcome, item, pair)
            return report

        outcome = self._with_details(self._outcome(item, pair, report, error), item, pair)
        if self._subtests.first_failed and report.when == "call" and not outcome.fatal:
            outcome = self._subtests.first_failed
        self._awaited.pop(item.nodeid, None)
        self._config.hook.pytest_kata_outcome(outcome=outcome)
        if outcome.failure:
            item.stash.setdefault(FAILED, outcome)
            pytest_reports.show_as_failed(self._config, report, outcome)
            self._stop_the_suite_if_needed(pair, outcome)
        return report

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if is_of_a_subtest(report):
            self._subtests.take_note_of(report)

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionfinish(self, exitstatus: int) -> None:
        self._exit_status = exitstatus
        for (_, file), suite in self._unloaded.items():
            self._config.hook.pytest_kata_outcome(outcome=Outcome(suite.name, file, "", ran=False))
        for nodeid, pair in self._awaited.items():
            outcome = Outcome(pair.suite.name, pair.file, pair.name_of(nodeid), ran=False)
            self._config.hook.pytest_kata_outcome(outcome=outcome)

    @pytest.hookimpl(trylast=True)
    def pytest_unconfigure(self) -> None:
        self._config.stash[LIMITS].close(self._exit_status)

    def _load(self, pair: Pair) -> list[Node]:
        nodes = self._loader.load(pair)
        self._unloaded.pop((id(pair.suite), pair.file), None)
        for node in nodes:
            self._awaited[node.nodeid] = pair
        return nodes

    def _outcome(
        self, item: pytest.Item, pair: Pair, report: pytest.TestReport, error: BaseException | None
    ) -> Outcome:
        skipped = report.skipped or hasattr(report, "wasxfail")
        outcome = Outcome(pair.suite.name, pair.file, pair.name_of(item.nodeid), skipped=skipped)
        if isinstance(item, Blocked):
            return replace(outcome, test="", failure=item.failure)

        # A test that is marked xfail may raise any error, but may not run into a limit.
        if error is not None and (not skipped or isinstance(error, LimitReached)):
            failure = self._supervisor.explain(error, pair, report.capstdout + report.capstderr)
            if failure.missing_name and pair.file.earlier:  # it tests a design that was left behind
                reason = causes.LEFT_BEHIND.format(failure.missing_name)
                pytest_reports.show_as_skipped(report, pair, reason)
                return replace(outcome, skipped=True)
            return replace(outcome, failure=failure)

        # The learner may skip a test of their own, but not one of the supplied tests.
        was_switched_off = skipped or report.failed  # with no error, a strict xfail has passed
        if was_switched_off and pair.file.supplied:
            failure = Failure("amber", (causes.SKIPPED.format(outcome.test),), pair.file.path)
            return replace(outcome, test="", failure=failure)
        return outcome

    def _with_details(self, outcome: Outcome, item: pytest.Item, pair: Pair) -> Outcome:
        details = self._config.hook.pytest_kata_details(
            pair=pair, failure=outcome.failure, comparison=self._supervisor.comparison
        )
        properties = {name: str(value) for name, value in item.user_properties}
        return replace(outcome, details=details, properties=properties)

    def _is_stopped(self, pair: Pair) -> bool:
        return id(pair.suite) in self._stopped_suites

    def _stop_the_suite_if_needed(self, pair: Pair, failed: Outcome) -> None:
        if failed.fatal and failed.test:
            self._stopped_suites.add(id(pair.suite))
        if pair.suite.options.to_first_failure:
            self._stopped_suites.add(id(pair.suite))
            last_pair = pair.session.items[-1].getparent(Pair)
            if last_pair and last_pair.suite is pair.suite:  # so no other suite is still to run
                pair.session.shouldfail = True
