"""Runs a learner's code within the limits, and explains the errors that it raises."""

import contextlib
import io
import os
import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import pytest
from _pytest.assertion import util as assertion_util

from workbook.plugin import excerpts, pytest_reports
from workbook.plugin.clues import Clues, Comparison, Diagnosis, Scene
from workbook.plugin.collection import Node, Pair
from workbook.plugin.explaining import explain
from workbook.plugin.library_advice import library_advice
from workbook.plugin.profiling import profiling
from workbook.plugin.stash import LIMITS
from workbook.run.limits import LimitReached
from workbook.run.results import Failure, Outcome, Started

COLOURS = re.compile(r"\x1b\[[\d;]*m")


class Supervisor:
    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._limits = config.stash[LIMITS]
        self.comparison: Comparison | None = None  # the last that failed in the current test

    def begin(self, pair: Pair, test: str) -> None:
        """Announce a test, or with "" the loading of the pair's files."""
        self.comparison = None
        self._config.hook.pytest_kata_started(started=Started(pair.suite.name, pair.file, test))

    @contextlib.contextmanager
    def watching(self, node: Node) -> Iterator[None]:
        pair = node.getparent(Pair)
        if pair is None:  # it is not a kata's test
            yield
            return
        suite = pair.suite
        report_stuck = partial(self._end_the_session, node, pair)
        with contextlib.ExitStack() as stack:
            for context in self._config.hook.pytest_kata_context(pair=pair):
                stack.enter_context(context)
            stack.enter_context(self._noting_comparisons(pair))
            stack.enter_context(
                self._limits.watching(
                    report_stuck, may_wait=suite.may_wait, is_a_program=suite.is_a_program
                )
            )
            if suite.experiment and suite.experiment.seconds and isinstance(node, pytest.Item):
                self._limits.shorten(suite.experiment.seconds)
            if suite.options.profiled and isinstance(node, pytest.Item):
                stack.enter_context(profiling(node, pair.kata.root))
            yield

    def explain(self, error: BaseException, pair: Pair, printed: str) -> Failure:
        def diagnose(clues: Clues) -> Diagnosis:
            return self._config.hook.pytest_kata_diagnosis(pair=pair, clues=clues) or Diagnosis()

        while isinstance(error, BaseExceptionGroup):  # Hypothesis has found several failures
            error = error.exceptions[0]
            self.comparison = None  # it may be from another of them
        scene = Scene(
            pair.suite.source, pair.test_source, pair.file.supplied, printed, self.comparison
        )
        failure = explain(error, scene, diagnose)
        advice = library_advice(error, pair, self.comparison)
        return replace(failure, guess=advice) if advice else failure

    @contextlib.contextmanager
    def _noting_comparisons(self, pair: Pair) -> Iterator[None]:
        """Stand in for the function that pytest calls to describe a failed comparison."""
        describe = assertion_util._reprcompare

        def note(operator: str, left: object, right: object) -> str | None:
            self.comparison = Comparison(operator, left, right)
            if not pair.suite.options.brief_failures:
                self.comparison = self._with_a_plugins_account(self.comparison)
            # pytest's account of two long lists can take minutes, so make it only on request.
            if not describe or not pytest_reports.wants_pytests_own_account(self._config):
                return None
            self._limits.pause()
            account = describe(operator, left, right)
            self._limits.restart()
            return account

        assertion_util._reprcompare = note
        try:
            yield
        finally:
            assertion_util._reprcompare = describe

    def _with_a_plugins_account(self, comparison: Comparison) -> Comparison:
        """Only the plugin knows what its own objects, such as snapshots, have found."""
        plugins = self._config.pluginmanager
        ask_all_but_pytest = plugins.subset_hook_caller(
            "pytest_assertrepr_compare", remove_plugins=[plugins.get_plugin("assertion")]
        )
        for account in ask_all_but_pytest(
            config=self._config,
            op=comparison.operator,
            left=comparison.left,
            right=comparison.right,
        ):
            if account:
                return replace(comparison, account=tuple(COLOURS.sub("", line) for line in account))
        return comparison

    def _end_the_session(self, node: Node, pair: Pair, reached: LimitReached) -> None:
        """pytest is stuck in the learner's code, so the watchdog's thread finishes its work."""
        hook = self._config.hook
        failure = self.explain(reached, pair, printed_so_far())
        os.chdir(self._config.invocation_params.dir)
        outcome = Outcome(pair.suite.name, pair.file, pair.name_of(node.nodeid), failure)
        hook.pytest_kata_outcome(outcome=outcome)
        pytest_reports.log_as_failed(node, pair, outcome)
        hook.pytest_sessionfinish(session=node.session, exitstatus=pytest.ExitCode.TESTS_FAILED)
        hook.pytest_unconfigure(config=self._config)


def printed_so_far() -> str:
    """What pytest has captured of the standard output, before it has made a report."""
    buffer = getattr(sys.stdout, "buffer", None)
    if not isinstance(buffer, io.BytesIO):
        return ""
    return buffer.getvalue()[: excerpts.MOST_CHARACTERS].decode(errors="replace")
