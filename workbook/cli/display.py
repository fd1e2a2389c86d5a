"""What the watcher has on its screen: a verdict, or the answer to a key, under the header."""

from collections.abc import Mapping, Sequence
from functools import partial

from rich.console import RenderableType

from workbook.app import in_a_room
from workbook.app.answers import Question
from workbook.app.app import App
from workbook.cli import keys, layout, room_keys
from workbook.cli.header import Header
from workbook.cli.screen import FullScreen, PlainLines, View
from workbook.course.kata import Kata
from workbook.judge.report import Report
from workbook.run.results import Verdict
from workbook.text import notices
from workbook.text.blocks import Block, Lines
from workbook.text.calls import Line, Spelling, as_command, as_text
from workbook.text.in_a_room import has_news, room_lines
from workbook.text.panes import Pane
from workbook.text.reports import report_lines


class Display:
    def __init__(self, app: App, screen: FullScreen | PlainLines, kata: Kata) -> None:
        self._app = app
        self.screen = screen
        self.kata = kata
        self.report: Report | None = None  # the latest
        self.notice: Sequence[Line] = ()  # shown once, above the next verdict
        self.question: Question | None = None  # the one that is on the screen
        self.standing = in_a_room.standing(app.catalogue, kata)
        self._solved: set[str] = set()
        self._has_a_way_back = False  # to the verdict, from what is on the screen

    def count_solved(self, verdicts: Mapping[Kata, Verdict]) -> None:
        for kata, verdict in verdicts.items():
            if verdict == "green":
                self._solved.add(kata.name)
            else:
                self._solved.discard(kata.name)

    def show_any_news_of_the_room(self) -> None:
        before = self._about_the_room()
        self.standing = in_a_room.standing(self._app.catalogue, self.kata)
        news = self._about_the_room()
        if news != before:
            self.screen.show_news(self._header().fitted, self._footer(), news)

    def show_new_report(self, report: Report) -> None:
        self.report = report
        self.count_solved({report.kata: report.full_verdict})
        self.show_report(report)

    def show_latest_report(self) -> None:
        if self.report:
            self.show_report(self.report)

    def show_report(self, report: Report) -> None:
        notice = self.notice
        self.notice = ()
        spell = self._spelling()

        def body(pane: Pane | None) -> RenderableType:
            return layout.text(report_lines(report, spell, pane, notice))

        self._show(body)

    def show_blocks(self, blocks: Sequence[Block]) -> None:
        body = layout.group(blocks, self._spelling())
        self._show(lambda pane: body, has_a_way_back=True)

    def show_so_far(self, blocks: Sequence[Block]) -> None:
        if isinstance(self.screen, FullScreen):
            body = layout.group(blocks, self._spelling())
            self.screen.update_the_body(lambda pane: body)

    def show_lines(self, *lines: Line) -> None:
        self.show_blocks([Lines(lines)])

    def show_question(self, question: Question) -> None:
        self.show_lines(question.sentence, notices.YES_OR_NO)
        self.question = question

    def show_that_tests_are_running(self) -> None:
        """Replace the last verdict during a slow run, so that it is not taken for the new one."""
        if isinstance(self.screen, FullScreen):
            waiting = f"{notices.CHECKING}..."
            self._show(lambda pane: waiting)

    def _show(self, body: View, *, has_a_way_back: bool = False) -> None:
        self.question = None
        self._has_a_way_back = has_a_way_back
        self.screen.show(self._header().fitted, body, self._footer())

    def _spelling(self) -> Spelling:
        if isinstance(self.screen, FullScreen):
            return partial(keys.as_a_key, self.kata)
        return as_command

    def _report_on_this_kata(self) -> Report | None:
        """Just after a move, the latest report is still that of the kata before."""
        return self.report if self.report and self.report.kata == self.kata else None

    def _header(self) -> Header:
        report = self._report_on_this_kata()
        recent = report.recent if report else ()
        return Header(
            self.kata,
            self._app.catalogue.katas,
            set(self._solved),
            recent,
            self._about_the_room(),
            has_news(self.standing),
        )

    def _about_the_room(self) -> list[str]:
        spell = room_keys.as_a_key if isinstance(self.screen, FullScreen) else as_command
        return [as_text(line, spell) for line in room_lines(self.standing)]

    def _footer(self) -> list[str]:
        footer = keys.footer(self.kata, self._report_on_this_kata(), self.standing)
        return [keys.BACK, *footer] if self._has_a_way_back else footer
