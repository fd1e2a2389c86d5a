"""What plain pytest, and so ptw, shows around a kata: one failure, and what to do next."""

import sys
import textwrap
from collections.abc import Generator
from pathlib import Path

import pytest

from workbook.catalogue import Catalogue
from workbook.kata import Kata
from workbook.results import Outcome
from workbook.screen.failures import LABELS, counted, failure_lines, what_to_do
from workbook.shell import command, shown
from workbook.verdict import first_failed, verdict_of


class Terminal:
    def __init__(
        self,
        config: pytest.Config,
        catalogue: Catalogue,
        *,
        project_tests: bool,
        follows_saves: bool,
    ) -> None:
        self._config = config
        self._catalogue = catalogue
        self._project_tests = project_tests
        self._follows_saves = follows_saves
        self._outcomes: list[Outcome] = []
        self._exit_status: int | None = None
        self._last_failure: pytest.TestReport | None = None
        self._stdout = sys.stdout  # not captured, as pytest configures itself
        paths = [config.invocation_params.dir / arg.partition("::")[0] for arg in config.args]
        self._kata = self._the_one_kata(paths)
        narrowed = any(
            config.getoption(name, None) for name in ("keyword", "markexpr", "deselect", "lf")
        )
        self._whole = self._kata is not None and paths[0].is_dir() and not narrowed

    def _the_one_kata(self, paths: list[Path]) -> Kata | None:
        katas = {self._catalogue.holding(path) for path in paths}
        kata = katas.pop() if len(katas) == 1 else None
        return kata if kata and paths[0].resolve().is_relative_to(kata.folder) else None

    def pytest_report_header(self) -> list[str]:
        return self._about_project_tests()

    def pytest_kata_outcome(self, outcome: Outcome) -> None:
        self._outcomes.append(outcome)
        if outcome.fatal:  # pytest will not get to print its report
            failed = (first_failed(self._outcomes) if self._kata else None) or outcome
            title = f" {failed.test or 'loading'} ".center(79, "_")
            self._write(["", title, *failure_lines(failed), "", *self._after_failure(failed)])

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_terminal_summary(
        self, terminalreporter: pytest.TerminalReporter
    ) -> Generator[None, None, None]:
        """Show only a kata's first failure, so that it is on the screen without scrolling."""
        failed = terminalreporter.stats.get("failed", [])
        if not self._kata or not failed:
            return (yield)
        if self._config.get_verbosity() <= 0:
            terminalreporter.stats["failed"] = failed[:1]
        terminalreporter.reportchars = ""
        yield
        if hidden := len(failed) - len(terminalreporter.stats["failed"]):
            terminalreporter.line(
                f"Behind this one: {counted(hidden, 'more failure')} (-v shows all)."
            )
        terminalreporter.stats["failed"] = failed
        return None

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.failed:
            self._last_failure = report

    def pytest_sessionfinish(self, exitstatus: int) -> None:
        self._exit_status = exitstatus

    def pytest_unconfigure(self) -> None:
        if self._config.option.collectonly or self._exit_status not in (0, 1, 5):
            return
        self._write(self._after_kata(self._kata) if self._kata else self._about_project_tests())

    def _about_project_tests(self) -> list[str]:
        if not self._project_tests:
            return []
        return [
            "These are the project's own tests, not the katas.",
            f"To start the katas: {command('kata')}  (or: {command('ptw')})",
        ]

    def _after_kata(self, kata: Kata) -> list[str]:
        if failed := first_failed(self._outcomes):
            return self._after_failure(failed)
        if self._last_failure:  # the from-scratch test, which brings its own advice
            return [
                str(text) for name, text in self._last_failure.user_properties if name == "advice"
            ]
        if not self._whole:
            return [
                f"That was part of kata {kata.number}. All of it: {command('pytest', kata.folder)}"
            ]
        if self._config.option.mine:
            return self._after_own_tests(kata)
        lines = [f"GREEN. Kata {kata.number} is done."]
        lines += textwrap.wrap(
            f"Refactor: {kata.brief_section('Refactor')}", 79, subsequent_indent="  "
        )
        lines.append(f"Compare with the solution: {command('kata', 'diff', kata.number)}")
        if not kata.rebuilds:
            lines.append(
                f"Time to spare? Hunt this kata's bugs: {command('kata', 'grade', kata.number)}"
            )
        if following := self._catalogue.after(kata):
            lines.append(f"Next, read {shown(following.folder / 'README.md')}")
            see_red = f"  and see its red (Ctrl+C first): {command('ptw', following.folder)}"
            return [*lines, see_red]
        return [*lines, "That was the last kata."]

    def _after_own_tests(self, kata: Kata) -> list[str]:
        if not any(outcome.passed and outcome.file.path == kata.mine for outcome in self._outcomes):
            return [
                f"Kata {kata.number} has no test of yours yet.",
                f"Read {shown(kata.folder / 'README.md')}",
                f"and write one in {shown(kata.mine)}",
            ]
        return [
            "Your own tests pass. Did you see each of them fail first?",
            f"Meet the supplied tests: {command('pytest', kata.folder)}",
            f"Hunt the bugs: {command('kata', 'grade', kata.number)}",
        ]

    def _after_failure(self, failed: Outcome) -> list[str]:
        kata = self._kata or self._catalogue.find(failed.suite)
        first, *rest = what_to_do(kata, failed)
        lines = [f"{LABELS[verdict_of([failed])]}. {first}", *rest]
        if self._follows_saves and failed.file.earlier and not failed.file.supplied:
            back = f"To come back, save kata {kata.number}'s {kata.file}."
            lines.append(f"  (ptw then moves to kata {failed.file.kata_number}. {back})")
        if self._catalogue.edited(kata):
            return lines
        return [f"New here? Read {shown(kata.folder / 'README.md')}", *lines]

    def _write(self, lines: list[str]) -> None:
        text = "".join(f"{line}\n" for line in lines)
        encoding = self._stdout.encoding or "ascii"
        self._stdout.write(text.encode(encoding, "backslashreplace").decode(encoding))
        self._stdout.flush()
