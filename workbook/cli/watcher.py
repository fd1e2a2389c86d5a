"""`kata watch`: a verdict after each save, and a key for everything else."""

import contextlib
import math
import queue
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path

from rich.console import Console, RenderableType

from workbook.cli import views
from workbook.cli.actions import Actions
from workbook.cli.saves import Saves
from workbook.cli.screen import QUIT, FullScreen, PlainLines
from workbook.course.kata import Kata
from workbook.course.suites import learner_suite
from workbook.judge.report import Report
from workbook.run.errors import WorkbookError
from workbook.run.source import Source
from workbook.run.worker import Cancelled
from workbook.text import notices
from workbook.text.advice import by_command, by_key
from workbook.text.grades import grade_lines
from workbook.text.reports import report_lines
from workbook.text.trouble import trouble

# One save is often several writes. A run starts after a short quiet, and its verdict is shown
# after a longer one: longest if a file looks half written.
QUIET_BEFORE_RUN_SECONDS = 0.005
QUIET_BEFORE_VERDICT_SECONDS = 0.04
QUIET_IF_HALF_WRITTEN_SECONDS = 0.13
SLOW_RUN_SECONDS = 0.5
IDLE_SECONDS = 0.5
SPARE_WORKERS = 2  # one takes longer to start than a learner does to save again
SAVE, START = "save", "start"


def watch(actions: Actions, console: Console, pinned: Kata | None, *, poll: bool) -> None:
    interactive = sys.stdin.isatty() and sys.stdout.isatty() and not console.is_dumb_terminal
    screen = FullScreen(console) if interactive else PlainLines(console)
    watcher = Watcher(actions, screen, pinned)
    with Saves(actions.catalogue.root, watcher.on_save, poll=poll) as saves:
        watcher.notice = [notices.POLLING] if saves.polling and not poll else []
        screen.run(lambda: watcher.run(saves.follow_replaced_folders), watcher.on_key)


class Watcher:
    def __init__(self, actions: Actions, screen: FullScreen | PlainLines, pinned: Kata | None):
        self._actions = actions
        self._screen = screen
        self._pinned = pinned and pinned.name
        self._kata = pinned or actions.current()
        self._events: queue.SimpleQueue[str] = queue.SimpleQueue()
        self._saved = threading.Event()
        self._saved_at = 0.0
        self._course_changed = False
        self._quitting = False
        self._progress = actions.store.progress
        self._seen: object = None  # everything that the verdict on the screen rests on
        self._report: Report | None = None
        self._solved: set[str] = set()
        self._slow_at = math.inf
        self._asked_to_spoil = False
        self.notice: list[str] = []

    def on_save(self, path: Path | None = None) -> None:
        self._course_changed |= path is not None and path.suffix != ".py"
        self._saved_at = time.monotonic()
        self._saved.set()
        self._events.put(SAVE)

    def on_key(self, key: str) -> None:
        self._quitting |= key == QUIT
        self._events.put(key)

    def run(self, when_idle: Callable[[], None]) -> None:
        actions = self._actions
        self._events.put(START)
        while not self._quitting:
            actions.runner.cancelled = lambda: self._quitting
            try:
                self._handle(self._events.get(timeout=IDLE_SECONDS))
                if self._events.empty() and not self._quitting:
                    actions.runner.warm_up(
                        learner_suite(actions.catalogue, self._kata), SPARE_WORKERS
                    )
            except queue.Empty:
                when_idle()
                actions.runner.clear_up()
                with contextlib.suppress(OSError):
                    if actions.store.progress != self._progress:  # from another terminal
                        self._progress = actions.store.progress
                        self.on_save()
            except Cancelled:
                pass
            except (WorkbookError, OSError) as error:
                self._seen = None
                self._show(views.text(trouble(error).split("\n")))

    def _handle(self, event: str) -> None:
        if event == START:
            self._count_solved([it for it in self._actions.catalogue.katas if it != self._kata])
            self._saved.set()
        if event in (START, SAVE):
            self._wait_for_quiet(QUIET_BEFORE_RUN_SECONDS)
            if self._changed():
                self._judge()
        else:
            self._answer(event)

    def _answer(self, key: str) -> None:
        actions, kata = self._actions, self._kata
        spoil, self._asked_to_spoil = self._asked_to_spoil and key == "y", False
        solved = self._report is not None and self._report.off_route == "green"
        match key:
            case "b":
                self._show(views.markdown(notices.ROUTE * self._progress.test_first + kata.brief))
            case "h":
                self._show(actions.hint(kata))
            case "t":
                self._show(actions.trace(kata)[0])
            case "d" | "y" if solved or spoil:
                self._show(actions.diff(kata, with_notes=solved))
            case "d":
                self._asked_to_spoil = True
                self._show(notices.SPOILER)
            case "p":
                self._show(notices.PLAYING)
                self._show(actions.play(kata, Source.read(kata.learner_file))[0])
            case "g":
                self._show(f"{notices.GRADING}...")
                self._show(views.text(grade_lines(actions.judge.grade(kata))))
            case "l":
                self._show(f"{notices.LISTING}...")
                listed = actions.kata_list()
                self._count_solved(list(actions.catalogue.katas))
                self._show(listed)
            case "n" | "c":
                following = actions.following(kata)
                self.notice = actions.start(following, carry=key == "c")[1:]
                self._pinned = self._pinned and following.name
                self.on_save()
            case _ if self._report:
                self._show_report(self._report)

    def _count_solved(self, katas: list[Kata]) -> None:
        """For the header, in which a kata that was solved under ptw counts too."""
        verdicts = self._actions.judge.verdicts(list(filter(self._actions.catalogue.edited, katas)))
        self._solved = {kata.name for kata, verdict in verdicts.items() if verdict == "green"}

    def _changed(self) -> bool:
        """Whether a save has changed the kata or what its verdict rests on, since the last look."""
        if not self._saved.is_set():
            return False
        self._saved.clear()
        actions = self._actions
        if self._course_changed or not self._seen:
            self._course_changed = False
            actions.read_the_course_again()
        self._kata = actions.catalogue.find(self._pinned) if self._pinned else actions.current()
        self._progress = actions.store.progress
        seen = self._kata, actions.judge.cache.fingerprint(self._kata), self._progress.test_first
        before, self._seen = self._seen, seen
        return seen != before

    def _wait_for_quiet(self, seconds: float) -> None:
        while (left := self._saved_at + seconds - time.monotonic()) > 0:
            time.sleep(left)

    def _judge(self) -> None:
        """Run until a verdict is for what is on the disk."""
        self._actions.runner.cancelled = self._during_a_run
        self._slow_at = time.monotonic() + SLOW_RUN_SECONDS
        while not self._quitting:
            with contextlib.suppress(Cancelled):
                self._report = report = self._actions.check(self._kata, to_first_failure=True)
                self._wait_for_quiet(_quiet_before(report))
                if not self._changed():
                    self._solved -= {report.kata.name}
                    self._solved |= {report.kata.name} if report.off_route == "green" else set()
                    self._show_report(report)
                    self.notice = []
                    if any(outcome.fatal for outcome in report.outcomes):
                        self._seen = None  # it rests on a limit, so any save tries again
                    return
            self._wait_for_quiet(QUIET_BEFORE_RUN_SECONDS)

    def _during_a_run(self) -> bool:
        """Whether to cancel it. A slow run must not leave the last verdict standing."""
        if time.monotonic() > self._slow_at and isinstance(self._screen, FullScreen):
            self._slow_at = math.inf
            self._screen.show(self._header(), f"{notices.CHECKING}...", notices.KEYS)
        return self._quitting or self._changed()

    def _show_report(self, report: Report) -> None:
        controls = by_key if isinstance(self._screen, FullScreen) else by_command
        body = views.text([*self.notice, *report_lines(report, controls)])
        self._screen.show(self._header(), body, notices.KEYS)

    def _show(self, body: RenderableType) -> None:
        self._screen.show(self._header(), body, (notices.BACK, *notices.KEYS))

    def _header(self) -> RenderableType:
        return views.progress_line(self._actions.catalogue, self._kata, self._solved)


def _quiet_before(report: Report) -> float:
    failure = report.focus and not report.focus.test and report.focus.failure
    half_written = failure and not Source.read(failure.path).parses
    return QUIET_IF_HALF_WRITTEN_SECONDS if half_written else QUIET_BEFORE_VERDICT_SECONDS
