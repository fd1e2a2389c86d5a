"""Enforces the limits where there are no threads, by reading the clock on each pass of a loop.

Code that is stuck in C makes no such pass. The page then ends the worker, and repeats its request
to a new one, with the name of the test that must not be started again.
"""

import contextlib
import importlib
import sys
import time
from collections.abc import Iterator, Mapping
from pathlib import Path
from time import monotonic
from traceback import walk_stack, walk_tb
from types import CodeType
from typing import NoReturn

from workbook.browser.unavailable import why_not_in_a_browser
from workbook.plugin.loading import Refused
from workbook.run import limits
from workbook.run.limits import LimitReached, ReportStuckTest, places

LONGEST_PASS_SECONDS = 1  # after a longer one, the laptop may have been asleep
TOO_BUSY = limits.ENDLESS.format(limits.TOO_BUSY.format(limits.PAGE_TEST_SECONDS))
WAITING_SECONDS = limits.TEST_SECONDS * limits.WAITING_ALLOWANCE
WAITED_TOO_LONG = limits.ENDLESS.format(limits.WAITED_TOO_LONG.format(WAITING_SECONDS))
# Chromium's own stack is full when Python has used about 200 kB of the one that it measures.
STACK_BYTES = 112 * 1024


class PageLimits:
    def __init__(self, root: Path, doubles: Path) -> None:
        self.stuck: Mapping[str, str] = {}  # why a worker was ended, by the test that it was in
        self.test = ""  # the one that is running
        self._root = str(root)
        self._doubles = str(doubles)
        self._reached: LimitReached | None = None
        self._counting = False
        self._seconds = 0.0
        self._most_seconds: float = limits.PAGE_TEST_SECONDS
        self._looked_at = 0.0
        self._may_wait = False
        self._slept_seconds = 0.0
        self._real_sleep = time.sleep
        vars(time)["sleep"] = self._sleep
        _limit_the_stack()

        monitoring = vars(sys)["monitoring"]  # Pyodide has it, but Python 3.11 does not
        monitoring.use_tool_id(monitoring.OPTIMIZER_ID, "katas")
        monitoring.register_callback(monitoring.OPTIMIZER_ID, monitoring.events.JUMP, self._on_jump)
        monitoring.set_events(monitoring.OPTIMIZER_ID, monitoring.events.JUMP)
        self._stop_reporting_this_jump = monitoring.DISABLE

    @contextlib.contextmanager
    def watching(
        self, report_stuck: ReportStuckTest, *, may_wait: bool, is_a_program: bool
    ) -> Iterator[None]:
        cause = self.stuck.get(self.test)
        if cause:
            self.test = ""  # so that its teardown may run
            raise LimitReached(cause)
        self._may_wait = may_wait
        self._most_seconds = limits.PAGE_TEST_SECONDS
        self.restart()
        try:
            yield
        except MemoryError as error:
            self._reached = LimitReached(limits.OUT_OF_MEMORY, places(walk_tb(error.__traceback__)))
        except Exception as error:
            sentence = why_not_in_a_browser(error)
            if sentence:
                raise Refused(sentence).with_traceback(error.__traceback__) from None
            raise
        finally:
            self.pause()
            reached = self._reached
            self._reached = None
            if reached:  # even if the learner's code has swallowed the interruption
                raise reached from None

    def shorten(self, seconds: float) -> None:
        self._most_seconds = min(self._most_seconds, seconds)

    def pause(self) -> None:
        self._counting = False

    def restart(self) -> None:
        self._counting = True
        self._seconds = 0.0
        self._slept_seconds = 0.0
        self._looked_at = monotonic()

    def close(self, exit_status: int) -> None:
        self.pause()

    def _on_jump(self, code: CodeType, origin: int, target: int) -> object:
        """Python calls this at each jump. A jump backwards begins the next pass of a loop."""
        if target > origin or not self._is_the_learners(code.co_filename):
            return self._stop_reporting_this_jump
        if not self._counting:
            return None
        now = monotonic()
        self._seconds += min(now - self._looked_at, LONGEST_PASS_SECONDS, self._most_seconds / 3)
        self._looked_at = now
        if self._seconds > self._most_seconds:
            self._interrupt(TOO_BUSY)
        return None

    def _sleep(self, seconds: float) -> None:
        """Stands in for time.sleep. As in a terminal, waiting has a limit of its own."""
        if self._may_wait or not self._counting:
            self._real_sleep(seconds)
            return
        allowed_seconds = min(seconds, max(WAITING_SECONDS - self._slept_seconds, 0))
        self._real_sleep(allowed_seconds)
        self._slept_seconds += allowed_seconds
        self._looked_at += allowed_seconds  # so that it does not count as computing
        if allowed_seconds < seconds:
            self._interrupt(WAITED_TOO_LONG)

    def _interrupt(self, sentence: str) -> NoReturn:
        if self._reached is None:
            innermost_first = places(walk_stack(sys._getframe()))
            self._reached = LimitReached(sentence, innermost_first[::-1])
        raise self._reached

    def _is_the_learners(self, filename: str) -> bool:
        return filename.startswith(self._root) and filename != self._doubles


def _limit_the_stack() -> None:
    """Have Python raise a RecursionError before the browser's stack is full, which would end it.

    This stops recursion through C, such as that of a __repr__. A plain function uses none of this
    stack, and may go as deep as in a terminal.
    """
    c_functions = importlib.import_module("pyodide_js")._module
    top = c_functions._emscripten_stack_get_base()
    c_functions._PyUnstable_ThreadState_SetStackProtection(
        c_functions._PyThreadState_Get(), top - STACK_BYTES, STACK_BYTES
    )
