"""`kata watch`: a verdict after each save, and a key for everything else."""

import contextlib
import math
import queue
import sys
import threading
import time

from rich.console import Console, Group, RenderableType

from workbook.cli import views
from workbook.cli.actions import Actions
from workbook.cli.keys import reading_keys
from workbook.cli.saves import watching_saves
from workbook.cli.screen import SCROLL_KEYS, FullScreen, PlainLines
from workbook.course.kata import Kata
from workbook.course.suites import learner_suite
from workbook.judge.report import Report
from workbook.run.errors import WorkbookError
from workbook.run.process import Cancelled
from workbook.run.source import Source
from workbook.text.advice import by_command, by_key
from workbook.text.grades import grade_lines
from workbook.text.notices import trouble
from workbook.text.reports import report_lines

# One save is often several writes. A run starts after a short quiet, and its verdict is shown
# after a longer one: longest for amber, which is what a half-written file gives.
QUIET_BEFORE_RUN_SECONDS = 0.005
QUIET_BEFORE_VERDICT_SECONDS = {"green": 0.04, "red": 0.04, "amber": 0.25}
SLOW_RUN_SECONDS = 0.5
TEST_FIRST_NOTE = (
    "> On the test-first route, do *Write the test yourself* first. "
    "*See it fail* is about the supplied tests, which come afterwards.\n\n"
)
SAVE = "save"
KEYS = ("b brief", "h hint", "t trace", "d diff", "p play", "g grade", "l list", "n next", "q quit")


def watch(actions: Actions, console: Console, pinned: Kata | None, *, poll: bool) -> None:
    interactive = sys.stdin.isatty() and sys.stdout.isatty() and not console.is_dumb_terminal
    with contextlib.ExitStack() as stack:
        screen = stack.enter_context(console.screen()) if interactive else None
        display = FullScreen(console, screen) if screen else PlainLines(console)
        watcher = Watcher(actions, display, pinned)
        saves = watching_saves(actions.catalogue.root / "katas", watcher.on_save, poll=poll)
        if stack.enter_context(saves) and not poll:
            watcher.notice = ["File events are not available here, so saves are found by polling."]
        if interactive:
            stack.enter_context(reading_keys(watcher.on_key))
        watcher.run()


class Watcher:
    def __init__(self, actions: Actions, display: FullScreen | PlainLines, pinned: Kata | None):
        self._actions = actions
        self._display = display
        self._pinned = pinned
        self._events: queue.SimpleQueue[str] = queue.SimpleQueue()
        self._saved = threading.Event()
        self._saved_at = 0.0
        self._quitting = False
        self._report: Report | None = None
        self._progress = actions.store.progress
        self._seen = self._look()
        self._solved: set[Kata] = set()
        self._slow_at = math.inf
        self._asked_to_spoil = False
        self.notice: list[str] = []

    def on_save(self) -> None:
        self._saved_at = time.monotonic()
        self._saved.set()
        self._events.put(SAVE)

    def on_key(self, key: str) -> None:
        self._quitting |= key == "q"
        self._events.put(key)

    def run(self) -> None:
        self._events.put("start")
        while not self._quitting:
            try:
                event = self._events.get(timeout=0.5)  # Ctrl+C cannot end a wait on Windows
            except queue.Empty:
                self._display.follow_resizing()
                if self._actions.store.progress != self._progress:  # from another terminal
                    self.on_save()
                continue
            self._actions.runner.cancelled = lambda: self._quitting
            try:
                self._handle(event)
            except Cancelled:
                continue
            except (WorkbookError, OSError) as error:
                self._show(views.text(trouble(error).split("\n")))
            suite = learner_suite(self._actions.catalogue, self._kata)
            self._actions.runner.warm_up(suite)

    @property
    def _kata(self) -> Kata:
        return self._seen[0]

    def _look(self) -> tuple[Kata, str, bool]:
        """Everything that the screen rests on."""
        kata = self._pinned or self._actions.current()
        self._progress = self._actions.store.progress
        return kata, self._actions.judge.cache.fingerprint(kata), self._progress.test_first

    def _handle(self, event: str) -> None:
        actions, kata = self._actions, self._kata
        if event == SAVE:
            self._wait_for_quiet(QUIET_BEFORE_RUN_SECONDS)
            if self._changed():
                self._judge()
            return
        spoil, self._asked_to_spoil = self._asked_to_spoil and event == "y", False
        green = self._report is not None and self._report.verdict == "green"
        match event:
            case "start":
                # So that the header counts katas that were solved under ptw.
                others = [other for other in actions.catalogue.katas if other != kata]
                verdicts = actions.judge.verdicts(list(filter(actions.catalogue.edited, others)))
                self._solved = {other for other in verdicts if verdicts[other] == "green"}
                self._judge()
            case _ if event in SCROLL_KEYS:
                self._display.scroll(event)
            case "b":
                self._show(views.markdown(TEST_FIRST_NOTE * self._progress.test_first + kata.brief))
            case "h":
                self._show(actions.hint(kata))
            case "t":
                self._show(actions.trace(kata)[0])
            case "d" | "y" if green or spoil:
                self._show(Group(*actions.diff(kata, with_notes=green)))
            case "d":
                self._asked_to_spoil = True
                self._show("This kata is not solved yet. Press y to see the solution anyway.")
            case "p":
                self._show("The game has its own window. Esc there brings you back.")
                self._show(actions.play(kata, Source.read(kata.learner_file))[0])
            case "g":
                self._show("Trying your tests on the bugs...")
                self._show(views.text(grade_lines(actions.judge.grade(kata))))
            case "l":
                self._show("Running the katas that have changed...")
                self._show(actions.kata_list())
            case "n" | "c":
                following = actions.following(kata)
                self.notice = actions.start(following, carry=event == "c")[1:]
                self._pinned = self._pinned and following
                self._seen = self._look()
                self._judge()
            case _ if self._report:
                self._show_report(self._report)

    def _changed(self) -> bool:
        """Whether a save has changed the kata, or its files, since the last look."""
        if not self._saved.is_set():
            return False
        self._saved.clear()
        before, self._seen = self._seen, self._look()
        return self._seen != before

    def _wait_for_quiet(self, seconds: float) -> None:
        while (left := self._saved_at + seconds - time.monotonic()) > 0:
            time.sleep(left)

    def _judge(self) -> None:
        """Run until a verdict is for what is on the disk."""
        self._actions.runner.cancelled = self._during_a_run
        self._slow_at = time.monotonic() + SLOW_RUN_SECONDS
        while not self._quitting:
            with contextlib.suppress(Cancelled):
                self._report = report = self._actions.check(self._kata)
                self._wait_for_quiet(QUIET_BEFORE_VERDICT_SECONDS[report.verdict])
                if not self._changed():
                    self._solved -= {report.kata}
                    self._solved |= {report.kata} if report.off_route == "green" else set()
                    self._show_report(report)
                    self.notice = []
                    return
            self._wait_for_quiet(QUIET_BEFORE_RUN_SECONDS)

    def _during_a_run(self) -> bool:
        """Whether to cancel it. A slow run must not leave the last verdict standing."""
        if time.monotonic() > self._slow_at and isinstance(self._display, FullScreen):
            self._slow_at = math.inf
            self._display.show(self._header(), "Running the tests...", KEYS)
        return self._quitting or self._changed()

    def _show_report(self, report: Report) -> None:
        controls = by_command if isinstance(self._display, PlainLines) else by_key
        body = views.text([*self.notice, *report_lines(report, controls)])
        self._display.show(self._header(), body, KEYS)

    def _show(self, body: RenderableType) -> None:
        self._display.show(self._header(), body, ("Enter back", *KEYS))

    def _header(self) -> RenderableType:
        return views.progress_line(self._actions.catalogue, self._kata, self._solved)
