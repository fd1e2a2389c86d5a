"""Watches each kata test run, and gives its Outcome to whoever listens."""

import contextlib
import io
import sys
import time
from collections.abc import Callable, Generator, Iterator

import pytest

from workbook.plugin.collection import Pair, Unloadable
from workbook.plugin.explaining import Comparison, Scene, explain, explain_stop
from workbook.plugin.limits import LIMITS, Place
from workbook.plugin.loading import Refused
from workbook.plugin.timeline import Timeline
from workbook.run.results import Failure, Outcome, Started
from workbook.text.failures import failure_lines

CAPTURED_CHARACTERS = 20_000


class Recorder:
    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._limits = config.stash[LIMITS]
        self._comparison: Comparison | None = None
        self._timeline = Timeline()

    def attempt_loading(self, pair: Pair, load: Callable[[], None]) -> Failure | None:
        try:
            with self._watching(pair, test=""):
                load()
        except KeyboardInterrupt:
            raise
        except pytest.skip.Exception:
            return _skipped(pair, pair.path.name)
        except BaseException as error:
            return explain(error, self._scene(pair, _captured()))
        return None

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Generator[None, object, object]:
        if not (pair := item.getparent(Pair)):
            return (yield)
        self._comparison, self._timeline = None, Timeline()
        with self._watching(pair, _name(item, pair)):
            return (yield)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self, item: pytest.Item) -> Generator[None, object, object]:
        watched = item.getparent(Pair) and not isinstance(item, Unloadable)
        with self._timeline.recording() if watched else contextlib.nullcontext():
            return (yield)

    def pytest_assertrepr_compare(self, op: str, left: object, right: object) -> None:
        self._comparison = Comparison(op, left, right)

    def pytest_enter_pdb(self) -> None:
        self._limits.pause()

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        pair = item.getparent(Pair)
        if not pair or (report.passed and report.when != "call"):
            return report
        test, failure = _name(item, pair), None
        excused = report.skipped or hasattr(report, "wasxfail")
        if isinstance(item, Unloadable):
            test, failure = "", item.failure
        elif excused or (report.failed and not call.excinfo):  # the latter: a strict xfail passed
            test, failure = "" if pair.file.supplied else test, _skipped(pair, test)
        elif call.excinfo:
            scene = self._scene(pair, report.capstdout + report.capstderr)
            failure = explain(call.excinfo.value, scene)
        timeline = self._timeline.rows() if failure or pair.suite.traced else ()
        said = {name: str(value) for name, value in item.user_properties}
        outcome = Outcome(pair.suite.name, pair.file, test, failure, excused, timeline, said)
        self._config.hook.pytest_kata_outcome(outcome=outcome)
        if failure:
            self._rewrite(report, outcome)
        return report

    def _rewrite(self, report: pytest.TestReport, outcome: Outcome) -> None:
        report.outcome = "failed"
        vars(report).pop("wasxfail", None)
        options = self._config.option
        wants_pytests_own = options.tbstyle != "auto" or options.showlocals or options.fulltrace
        if not (wants_pytests_own and outcome.test):
            report.longrepr = "\n".join(failure_lines(outcome))
            report.sections.clear()

    @contextlib.contextmanager
    def _watching(self, pair: Pair, test: str) -> Iterator[None]:
        def last_words(sentence: str, stack: list[Place]) -> None:
            failure = explain_stop(sentence, stack, self._scene(pair, _captured()))
            outcome = Outcome(pair.suite.name, pair.file, test, failure)
            self._config.hook.pytest_kata_outcome(outcome=outcome)

        def sleep(seconds: float) -> None:
            caller = sys._getframe(1).f_code.co_filename
            if pair.suite.on_fake_time and caller == str(pair.suite.source.path):
                raise Refused(
                    "time.sleep() waits on the real clock, and the tests run on a fake one.\n"
                    "Take it out. A loop that paces its frames asks timer.sleep_ms() to wait."
                )
            real_sleep(seconds)

        real_sleep = time.sleep
        self._config.hook.pytest_kata_started(started=Started(pair.suite.name, pair.file, test))
        with pytest.MonkeyPatch.context() as patch, self._limits.watching(last_words):
            patch.setattr(time, "sleep", sleep)
            yield

    def _scene(self, pair: Pair, printed: str) -> Scene:
        return Scene(pair.suite.source, pair.test_source, printed, self._comparison)


def _name(item: pytest.Item, pair: Pair) -> str:
    return item.nodeid.removeprefix(f"{pair.nodeid}::")


def _skipped(pair: Pair, what: str) -> Failure | None:
    """The learner may skip a test of their own, but a kata is not done with its tests off."""
    message = f"{what} is skipped or marked xfail, so this kata does not count as done."
    return Failure("amber", (message,), pair.file.path) if pair.file.supplied else None


def _captured() -> str:
    """What has been printed so far, while pytest is capturing it."""
    buffer = getattr(sys.stdout, "buffer", None)
    if not isinstance(buffer, io.BytesIO):
        return ""
    return buffer.getvalue()[:CAPTURED_CHARACTERS].decode(errors="replace")
