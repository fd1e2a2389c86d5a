"""`kata watch`: waits for saves and keys, and checks the kata after each save."""

import contextlib
import math
import queue
import threading
import time
from collections.abc import Callable
from pathlib import Path

from workbook.app import checking, in_a_room
from workbook.app.app import App
from workbook.app.checking import Snapshot
from workbook.cli import keys
from workbook.cli.display import Display
from workbook.cli.key_presses import KeyPresses
from workbook.cli.saves import Saves
from workbook.cli.screen import FullScreen, PlainLines
from workbook.cli.session import Session, is_a_terminal
from workbook.course.kata import Kata
from workbook.course.suites import learner_suite
from workbook.judge.report import Report
from workbook.learner.current import current_kata
from workbook.run.errors import WorkbookError
from workbook.run.packages import installed_packages
from workbook.run.process import ProcessRunner
from workbook.run.source import Source
from workbook.run.worker import Cancelled
from workbook.text import notices
from workbook.text.trouble import trouble_lines

# One save is often several writes. A run starts after a short quiet, and its verdict is shown
# after a longer one: longest if a file looks half written.
QUIET_BEFORE_RUN_SECONDS = 0.005
QUIET_BEFORE_VERDICT_SECONDS = 0.04
QUIET_IF_HALF_WRITTEN_SECONDS = 0.13
SLOW_RUN_SECONDS = 0.5
IDLE_SECONDS = 0.5
WAKING_SECONDS = 5  # longer than a sender takes to start
SPARE_WORKERS = 2  # one takes longer to start than a learner does to save again
# The events that are not keys.
START = "start"
SAVE = "save"


def watch(session: Session, chosen: Kata | None, *, poll: bool) -> None:
    """With no `chosen` kata, the watcher follows the learner to whichever kata they save."""
    assert isinstance(session.runner, ProcessRunner)  # only a process can be cancelled
    console = session.console
    interactive = is_a_terminal() and not console.is_dumb_terminal
    screen = FullScreen(console) if interactive else PlainLines(console)
    app = App(session.catalogue, session.runner, checks_every_save=True)
    display = Display(app, screen, chosen or current_kata(app.catalogue))
    app.announce = display.show_lines
    watcher = Watcher(app, session.runner, display, follows_saves=chosen is None)
    with Saves(app.catalogue.root, watcher.on_save, poll=poll) as saves:
        if saves.polling and not poll:
            display.notice = [notices.POLLING]
        screen.run(lambda: watcher.run(saves.follow_replaced_folders), watcher.on_key)


class Watcher:
    """`on_save` and `on_key` are called from other threads, and queue an event for `run`."""

    def __init__(
        self, app: App, runner: ProcessRunner, display: Display, *, follows_saves: bool
    ) -> None:
        self._app = app
        self._runner = runner
        self._display = display
        self._follows_saves = follows_saves
        self._key_presses = KeyPresses(app, display, self._move_to)
        if isinstance(display.screen, FullScreen):
            display.screen.stop_the_command = self._key_presses.stop_the_command
        self._events: queue.SimpleQueue[str] = queue.SimpleQueue()
        self._saved = threading.Event()
        self._saved_at = 0.0
        self._saved_path: Path | None = None
        self._course_changed = False
        self._quitting = False
        self._progress = app.store.progress
        self._snapshot: Snapshot | None = None  # the latest. Without one, any save gets a check
        self._slow_at = math.inf
        self._wake_at = 0.0
        self._packages = installed_packages()

    def on_save(self, path: Path | None = None) -> None:
        if path is not None and path.suffix != ".py":
            self._course_changed = True
        self._saved_at = time.monotonic()
        self._saved_path = path
        self._saved.set()
        self._events.put(SAVE)

    def on_key(self, key: str) -> None:
        if key == keys.QUIT:
            self._quitting = True
        self._events.put(key)

    def run(self, when_idle: Callable[[], None]) -> None:
        self._events.put(START)
        while not self._quitting:
            self._runner.cancelled = lambda: self._quitting or self._key_presses.is_stopping
            try:
                self._handle(self._events.get(timeout=IDLE_SECONDS))
                self._keep_up_with_any_room()
                self._get_ready_for_the_next_save()
            except queue.Empty:
                when_idle()
                self._runner.clear_up()
                self._notice_a_move_from_another_terminal()
                self._notice_an_install()
                self._keep_up_with_any_room()
            except Cancelled:
                pass
            except (WorkbookError, OSError) as error:
                self._snapshot = None
                self._display.show_lines(*trouble_lines(error))

    def _handle(self, event: str) -> None:
        if event == START:
            others = [kata for kata in self._app.catalogue.katas if kata != self._display.kata]
            self._display.count_solved(checking.verdicts(self._app, others))
            self._saved.set()
            self._answer_a_save()
        elif event == SAVE:
            self._answer_a_save()
        else:
            self._key_presses.answer(event)

    def _answer_a_save(self) -> None:
        self._wait_for_quiet(QUIET_BEFORE_RUN_SECONDS)
        if self._something_changed():
            self._check_until_settled()
            return
        other = self._other_kata_that_was_saved()
        if other:
            self._display.notice = notices.stays(self._display.kata, other)
            self._display.show_latest_report()

    def _check_until_settled(self) -> None:
        """A save during a run cancels it, so the verdict is always for what is on the disk."""
        self._runner.cancelled = self._should_cancel
        self._slow_at = time.monotonic() + SLOW_RUN_SECONDS
        while self._snapshot and not self._quitting:
            try:
                report = checking.check(
                    self._app,
                    self._snapshot,
                    before_storing=self._wait_for_the_save_to_end,
                    show=self._display.show_new_report,
                )
            except Cancelled:
                self._wait_for_quiet(QUIET_BEFORE_RUN_SECONDS)
                continue
            if report.met_a_limit:  # the same files may well give another verdict next time
                self._snapshot = None
            return

    def _should_cancel(self) -> bool:
        if time.monotonic() > self._slow_at:
            self._slow_at = math.inf
            self._display.show_that_tests_are_running()
        return self._quitting or self._something_changed()

    def _wait_for_the_save_to_end(self, report: Report) -> None:
        if _looks_half_written(report):
            self._wait_for_quiet(QUIET_IF_HALF_WRITTEN_SECONDS)
        else:
            self._wait_for_quiet(QUIET_BEFORE_VERDICT_SECONDS)
        if self._something_changed():
            raise Cancelled

    def _something_changed(self) -> bool:
        """After a save, takes a new snapshot, and says whether it differs from the last."""
        if not self._saved.is_set():
            return False
        self._saved.clear()
        if self._course_changed or self._snapshot is None:
            self._course_changed = False
            self._app.read_the_course_again()
        self._progress = self._app.store.progress
        kata = self._kata_to_check()
        before = self._snapshot
        test_first = self._app.is_test_first(kata)
        self._snapshot = checking.take_snapshot(self._app, kata, test_first=test_first)
        return self._snapshot != before

    def _kata_to_check(self) -> Kata:
        origin = self._display.kata
        if self._follows_saves:
            kata = current_kata(self._app.catalogue)
        else:
            kata = self._app.catalogue.find(origin.name)
        if kata.name != origin.name:
            self._display.notice = notices.moved(origin, kata)
        self._display.kata = kata
        return kata

    def _other_kata_that_was_saved(self) -> Kata | None:
        path = self._saved_path
        self._saved_path = None
        if self._follows_saves or path is None:
            return None
        saved = self._app.catalogue.holding(path)
        if saved is None or saved.name == self._display.kata.name:
            return None
        return saved

    def _move_to(self, kata: Kata) -> None:
        self._display.kata = kata
        self.on_save()

    def _notice_a_move_from_another_terminal(self) -> None:
        with contextlib.suppress(OSError):
            progress = self._app.store.progress
            if progress != self._progress:
                self._progress = progress
                self.on_save()

    def _notice_an_install(self) -> None:
        packages = installed_packages()
        if packages != self._packages:
            self._packages = packages
            self.on_save()

    def _keep_up_with_any_room(self) -> None:
        self._display.show_any_news_of_the_room()
        if time.monotonic() > self._wake_at:
            self._wake_at = time.monotonic() + WAKING_SECONDS
            in_a_room.wake(self._app.catalogue.root)

    def _get_ready_for_the_next_save(self) -> None:
        if self._events.empty() and not self._quitting:
            likely = learner_suite(self._app.catalogue, self._display.kata)
            self._runner.warm_up(likely, SPARE_WORKERS)

    def _wait_for_quiet(self, seconds: float) -> None:
        """Returns once nothing has been saved for that long."""
        while (left := self._saved_at + seconds - time.monotonic()) > 0:
            time.sleep(left)


def _looks_half_written(report: Report) -> bool:
    focus = report.focus
    if focus is None or focus.test or focus.failure is None:
        return False
    return not Source.read(focus.failure.path).parses
