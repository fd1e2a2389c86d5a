"""What plain pytest, and so ptw, shows around a kata: one failure, and what to do next."""

import shutil
import sys
from collections.abc import Generator
from functools import cached_property, partial

import pytest

from workbook.app import in_a_room
from workbook.course.catalogue import Catalogue
from workbook.course.kata import Kata
from workbook.judge.report import Report
from workbook.plain_pytest.checker import Checker
from workbook.plain_pytest.foot import Foot, runs_line
from workbook.plain_pytest.invocation import Invocation
from workbook.plain_pytest.spelling import under_ptw
from workbook.plugin.subtests import is_of_a_subtest
from workbook.run.errors import WorkbookError
from workbook.run.source import printable
from workbook.text import libraries, lights, notices
from workbook.text.calls import as_text
from workbook.text.failures import failure_lines, more_failures_line
from workbook.text.in_a_room import room_lines
from workbook.text.panes import Pane
from workbook.text.trouble import trouble

SMALLEST_PANE = (60, 15)  # assumed where the terminal's size is unknown
CURSOR_ROWS = 1
PYTESTS_LAST_ROWS = 2  # one says that pytest has stopped, and one counts the tests
ORDINARY_ENDS = (
    pytest.ExitCode.OK,
    pytest.ExitCode.TESTS_FAILED,
    pytest.ExitCode.NO_TESTS_COLLECTED,
)


class Summary:
    """A pytest plugin that shortens pytest's summary, and prints the verdict below it."""

    def __init__(
        self,
        config: pytest.Config,
        catalogue: Catalogue,
        invocation: Invocation,
        checker: Checker,
        moved_from: Kata | None,
    ) -> None:
        self._config = config
        self._catalogue = catalogue
        self._invocation = invocation
        self._checker = checker
        self._moved_from = moved_from
        self._exit_status: int | None = None
        self._pytest_fails = False
        self._stdout = sys.stdout  # pytest captures nothing while it configures itself
        self._failure_is_in_the_foot = False

    def pytest_report_header(self) -> list[str]:
        return self._about_project_tests()

    @pytest.hookimpl(trylast=True)  # after any plugin that changes the status
    def pytest_sessionfinish(self, session: pytest.Session, exitstatus: int) -> None:
        self._exit_status = exitstatus
        self._pytest_fails = session.exitstatus == pytest.ExitCode.TESTS_FAILED

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_terminal_summary(
        self, terminalreporter: pytest.TerminalReporter
    ) -> Generator[None, None, None]:
        """Show only a kata's first failure, so that it is on the screen without scrolling."""
        failed = terminalreporter.stats.get("failed", [])
        if not self._invocation.kata or not failed:
            yield
            return
        # The failure of a test tells of its subtests.
        failed = [report for report in failed if not is_of_a_subtest(report)]
        hidden = 0
        if failed and self._config.get_verbosity() <= 0:
            hidden = len(failed) - 1
            terminalreporter.stats["failed"] = failed[:1]
            self._keep_in_view(failed[0], hidden)
        terminalreporter.reportchars = ""  # no list of failures
        yield
        if hidden:
            terminalreporter.line(more_failures_line(hidden))
        terminalreporter.stats["failed"] = failed  # for the tally

    def pytest_unconfigure(self) -> None:
        if not self._came_to_an_end:
            return
        if isinstance(self._ending, Foot):
            lines = self._ending.lines(with_the_failure=self._failure_is_in_the_foot)
            if self._pytest_fails and self._ending.report.verdict == "green":
                lines.append(libraries.FAILED_BY_A_PLUGIN)
            self._write(self._with_coloured_lights(self._text(lines), self._ending.report))
        else:
            self._write(self._text(self._ending))

    @property
    def _came_to_an_end(self) -> bool:
        return not self._config.option.collectonly and self._exit_status in ORDINARY_ENDS

    @cached_property
    def _ending(self) -> Foot | list[str]:
        """What comes after pytest's own output: a kata's verdict, or some plain lines."""
        if self._invocation.why_no_verdict:
            return [self._invocation.why_no_verdict]
        try:
            report = self._checker.finish()
        except (WorkbookError, OSError) as error:
            return trouble(error).split("\n")
        standing = in_a_room.standing(self._catalogue, self._invocation.kata)
        about_the_room = [as_text(line) for line in room_lines(standing)]
        if report is None:
            return [*about_the_room, *self._about_project_tests()]
        return Foot(
            report,
            self._pane,
            partial(under_ptw, self._invocation, report),
            self._moved_from,
            shown_by_pytest=self._checker.failed,
            goal_was_tested=report.kata in self._checker.goal_reports,
            about_the_room=about_the_room,
        )

    @cached_property
    def _pane(self) -> Pane:
        width, height = shutil.get_terminal_size(SMALLEST_PANE)
        return Pane(width, height - CURSOR_ROWS)

    def _about_project_tests(self) -> list[str]:
        if self._invocation.is_the_projects_tests:
            return notices.about_project_tests()
        return []

    def _keep_in_view(self, shown: pytest.TestReport, hidden: int) -> None:
        """If the failure would scroll off the screen, its main parts move down to the foot."""
        if not self._came_to_an_end or not isinstance(self._ending, Foot):
            return
        foot = self._ending
        if foot.report.focus is None:
            return
        lines = failure_lines(foot.report.focus)
        if shown.longreprtext != "\n".join(lines).strip():  # pytest shows another failure
            return
        rows_between = PYTESTS_LAST_ROWS + 1 if hidden else PYTESTS_LAST_ROWS
        if not foot.fits_below(lines, rows_between):
            self._failure_is_in_the_foot = True
            lines = foot.context_of_the_failure()
        shown.longrepr = "\n".join(self._wrapped(lines))

    def _wrapped(self, lines: list[str]) -> list[str]:
        return self._pane.rows(lines) if self._stdout.isatty() else lines

    def _text(self, lines: list[str]) -> str:
        rows = self._wrapped([printable(line) for line in lines])
        return "".join(f"{row}\n" for row in rows)

    def _with_coloured_lights(self, text: str, report: Report) -> str:
        if not report.recent or not self._config.pluginmanager.has_plugin("terminalreporter"):
            return text

        def paint(letter: str) -> str:
            style = {lights.COLOURS[letter]: True, "invert": True, "bold": True}
            return self._config.get_terminal_writer().markup(letter, **style)

        return text.replace(runs_line(report), runs_line(report, paint))

    def _write(self, text: str) -> None:
        encoding = self._stdout.encoding or "ascii"
        self._stdout.write(text.encode(encoding, "backslashreplace").decode(encoding))
        self._stdout.flush()
