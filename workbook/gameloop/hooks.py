"""The pytest plugin that brings what we know about loops into a run."""

import contextlib
import sys
import time
from collections.abc import Generator, Iterator
from pathlib import Path

import pytest

from workbook.course.catalogue import Catalogue
from workbook.gameloop import causes
from workbook.gameloop.clues import LoopClues
from workbook.gameloop.diagnosing import diagnose
from workbook.gameloop.spying import SpyRecorder
from workbook.gameloop.timeline import Timeline
from workbook.plugin.clues import Clues, Comparison, Diagnosis
from workbook.plugin.collection import Blocked, Pair
from workbook.plugin.loading import Refused
from workbook.run.results import Failure, Suite

Phase = Generator[None, object, object]


def register(config: pytest.Config, catalogue: Catalogue) -> None:
    """A course on another subject gets none of this."""
    has_loops = any(kata.trace or kata.play for kata in catalogue.katas)
    if has_loops and catalogue.doubles.exists():
        config.pluginmanager.register(GameLoopPlugin(catalogue))


class GameLoopPlugin:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._recorder = SpyRecorder()
        self._last_pair: Pair | None = None
        self._for_that_pair = contextlib.ExitStack()

    def pytest_kata_slow_imports(self, suite: Suite) -> list[str]:
        kata = self._catalogue.holding(suite.folder)
        if kata and kata.needs_pygame:
            return ["katas.doubles", "pygame"]
        return ["katas.doubles"]

    def pytest_kata_context(self, pair: Pair) -> None:
        """The refusal lasts for a whole file of tests, or it would oust a fixture's double."""
        if pair is self._last_pair:
            return
        self._last_pair = pair
        self._for_that_pair.close()
        if pair.kata.trace:  # its source is a loop that runs on the fake clock
            self._for_that_pair.enter_context(_refusing_to_sleep(pair.suite.source.path))

    def pytest_unconfigure(self) -> None:
        self._for_that_pair.close()

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_setup(self) -> Phase:
        self._recorder = SpyRecorder()
        return (yield)

    # As the innermost wrapper, it imports the doubles within the limits.
    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_runtest_call(self, item: pytest.Item) -> Phase:
        if item.getparent(Pair) is None or isinstance(item, Blocked):
            return (yield)
        with self._recorder.recording():
            return (yield)

    def pytest_kata_diagnosis(self, pair: Pair, clues: Clues) -> Diagnosis:
        with_the_spy = LoopClues(clues.error, clues.stack, clues.scene, self._recorder.spy)
        return diagnose(with_the_spy, pair.kata, is_brief=pair.suite.options.brief_failures)

    def pytest_kata_details(
        self, pair: Pair, failure: Failure | None, comparison: Comparison | None
    ) -> Timeline | None:
        """A timeline takes time to make, so a test that passes has one only in a trace."""
        if failure is None and pair.suite.instructions is None:
            return None
        if pair.suite.options.brief_failures:
            return None
        rows = self._recorder.rows()
        if not rows:
            return None
        if failure and failure.on_assertion and comparison:
            wrong_frame = self._recorder.wrong_frame(comparison)
            return Timeline(rows, wrong_frame, self._recorder.expectation(comparison))
        return Timeline(rows)


@contextlib.contextmanager
def _refusing_to_sleep(loop_file: Path) -> Iterator[None]:
    real_sleep = time.sleep

    def sleep(seconds: float) -> None:
        caller = sys._getframe(1)
        if caller.f_code.co_filename == str(loop_file):
            raise Refused(causes.SLEEP)
        real_sleep(seconds)

    time.sleep = sleep  # type: ignore[assignment]
    try:
        yield
    finally:
        time.sleep = real_sleep
