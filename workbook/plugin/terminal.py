"""What plain pytest, and so ptw, shows around a kata: one failure, and what to do next."""

import sys
from collections.abc import Generator
from functools import partial
from pathlib import Path

import pytest

from workbook.course.catalogue import Catalogue
from workbook.course.kata import Kata
from workbook.judge.judge import Judge
from workbook.judge.report import Report
from workbook.learner.store import Store
from workbook.plugin.goal import REPORT
from workbook.run.errors import WorkbookError
from workbook.run.results import Outcome, first_failed
from workbook.run.source import printable
from workbook.text.advice import by_ptw
from workbook.text.failures import behind
from workbook.text.notices import about_project_tests
from workbook.text.reports import closing_lines, focus_lines, headline
from workbook.text.trouble import trouble


class Terminal:
    def __init__(
        self,
        config: pytest.Config,
        catalogue: Catalogue,
        judge: Judge,
        *,
        project_tests: bool,
        follows: bool,
    ) -> None:
        self._config = config
        self._catalogue = catalogue
        self._judge = judge
        self._project_tests = project_tests
        self._follows = follows
        self._mine = config.option.mine and not Store(catalogue.root).progress.test_first
        self._outcomes: list[Outcome] = []
        self._exit_status: int | None = None
        self._stdout = sys.stdout  # not captured, as pytest configures itself
        paths = [config.invocation_params.dir / arg.partition("::")[0] for arg in config.args]
        self.kata = self._the_one_kata(paths)

    def _the_one_kata(self, paths: list[Path]) -> Kata | None:
        katas = {self._catalogue.holding(path) for path in paths}
        kata = katas.pop() if len(katas) == 1 else None
        return kata if kata and paths[0].resolve().is_relative_to(kata.folder) else None

    def pytest_report_header(self) -> list[str]:
        return self._about_project_tests()

    def pytest_kata_outcome(self, outcome: Outcome) -> None:
        self._outcomes.append(outcome)

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_terminal_summary(
        self, terminalreporter: pytest.TerminalReporter
    ) -> Generator[None, None, None]:
        """Show only a kata's first failure, so that it is on the screen without scrolling."""
        failed = terminalreporter.stats.get("failed", [])
        if not self.kata or not failed:
            return (yield)
        if self._config.get_verbosity() <= 0:
            terminalreporter.stats["failed"] = failed[:1]
        terminalreporter.reportchars = ""
        yield
        if hidden := len(failed) - len(terminalreporter.stats["failed"]):
            terminalreporter.line(behind(hidden))
        terminalreporter.stats["failed"] = failed
        return None

    def pytest_sessionfinish(self, exitstatus: int) -> None:
        self._exit_status = exitstatus

    def pytest_unconfigure(self) -> None:
        if self._config.option.collectonly or self._exit_status not in (0, 1, 5):
            return
        try:
            self._write(self._after_kata(self.kata) if self.kata else self._about_project_tests())
        except (WorkbookError, OSError) as error:
            self._write(trouble(error).split("\n"))

    def _about_project_tests(self) -> list[str]:
        return about_project_tests() if self._project_tests else []

    def _after_kata(self, kata: Kata) -> list[str]:
        report, failed = self._report(kata), first_failed(self._outcomes)
        printed = REPORT in self._config.stash and report.verdict != "green"  # by HowFar
        unseen = report.focus and report.focus != failed and not printed
        focus = [headline(report), *focus_lines(report), ""] if unseen else []
        controls = partial(by_ptw, follows=self._follows, mine=self._mine)
        return [*focus, *closing_lines(report, controls, with_reason=not printed)]

    def _report(self, kata: Kata) -> Report:
        if report := self._config.stash.get(REPORT, None):
            return report
        failed = first_failed(self._outcomes)
        whole = not failed.fatal if failed else all(outcome.ran for outcome in self._outcomes)
        if self._config.option.mine and whole:  # the route needs the hidden tests, and a grade
            return self._judge.check(kata, test_first=True)
        return self._judge.report(kata, self._outcomes)

    def _write(self, lines: list[str]) -> None:
        text = "".join(f"{printable(line)}\n" for line in lines)
        encoding = self._stdout.encoding or "ascii"
        self._stdout.write(text.encode(encoding, "backslashreplace").decode(encoding))
        self._stdout.flush()
