"""The lines under pytest's own output: the latest runs, the verdict, and what to do next."""

from collections.abc import Callable
from dataclasses import dataclass

from workbook.course.kata import Kata
from workbook.judge.report import Report
from workbook.run.results import Outcome
from workbook.text import lights, notices
from workbook.text.calls import Spelling, as_text
from workbook.text.failures import detail_lines, which_test
from workbook.text.headlines import headline, ran_on_the_solution
from workbook.text.panes import Need, Pane, Part, fitted
from workbook.text.reports import closing_parts, focus_parts


@dataclass(frozen=True)
class Foot:
    report: Report
    pane: Pane
    spell: Spelling
    moved_from: Kata | None  # the kata that the learner was on before their last save
    shown_by_pytest: Outcome | None
    goal_was_tested: bool  # then that test's failure has said what the report says
    about_the_room: list[str]

    def lines(self, *, with_the_failure: bool) -> list[str]:
        """Give `with_the_failure` if pytest has shown only the context of the failure."""
        focus = self.report.focus
        details: list[str] = []
        failure: list[Part] = []
        if focus and with_the_failure:
            failure = self._main_parts_of_the_failure(focus)
        elif focus and focus != self.shown_by_pytest and not self.goal_was_tested:
            details = detail_lines(focus)
            if self.shown_by_pytest and ran_on_the_solution(self.report):
                details = ["", notices.ON_THE_SOLUTION, *details]
            failure = [Part([headline(self.report)], Need.USEFUL), *focus_parts(self.report)]
        kept, moved = fitted([*failure, *self._closing()], self.pane, self.spell)
        return [*details, *moved, *kept]

    def fits_below(self, failure: list[str], rows_between: int) -> bool:
        lines = list(failure)
        for part in self._closing():
            lines += [as_text(line, self.spell) for line in part.lines]
        return len(self.pane.rows(lines)) + rows_between <= self.pane.height

    def context_of_the_failure(self) -> list[str]:
        """The lines of the failure that may scroll off the screen."""
        lines = []
        for part in focus_parts(self.report):
            if part.need == Need.CONTEXT:
                shown = part.when_moved if part.when_moved else part.lines
                lines += [as_text(line) for line in shown]
        if self.report.focus:
            lines += detail_lines(self.report.focus)
        return lines

    def _main_parts_of_the_failure(self, focus: Outcome) -> list[Part]:
        parts = [part for part in focus_parts(self.report) if part.need < Need.CONTEXT]
        if focus.test:
            parts.insert(0, Part([which_test(focus)], Need.HELPFUL, when_moved=()))
        return parts

    def _closing(self) -> list[Part]:
        parts = [Part(self.about_the_room)]
        if self.report.recent:
            parts.append(Part([runs_line(self.report)]))
        if self.moved_from:
            parts.append(Part(notices.moved(self.moved_from, self.report.kata)))
        reason_was_given = self.goal_was_tested and self.report.verdict != "green"
        return parts + closing_parts(self.report, self.spell, with_reason=not reason_was_given)


def runs_line(report: Report, paint: Callable[[str], str] = str) -> str:
    return f"Kata {report.kata.number} runs: {lights.strip(report.recent, paint)}"
