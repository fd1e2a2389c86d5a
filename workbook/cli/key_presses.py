"""Answers the watcher's keys. Nearly every key is a call to a command."""

from collections.abc import Callable

from workbook.app import commands
from workbook.app.answers import Answer, Question
from workbook.app.app import App
from workbook.app.moving import Moved
from workbook.app.progress import Checked, Listed
from workbook.cli import editor, keys, room_keys
from workbook.cli.display import Display
from workbook.cli.screen import FullScreen
from workbook.course.kata import Kata
from workbook.text.blocks import Lines
from workbook.text.calls import Call
from workbook.text.mutations import CTRL_C_STOPS


class KeyPresses:
    def __init__(self, app: App, display: Display, on_move: Callable[[Kata], None]) -> None:
        self._app = app
        self._display = display
        self._on_move = on_move
        self._can_be_stopped = False  # whether such a command is running
        self.is_stopping = False

    def stop_the_command(self) -> bool:
        """Another thread calls this on Ctrl+C. Returns whether there was a command to stop."""
        if not self._can_be_stopped or self.is_stopping:
            return False
        self.is_stopping = True
        return True

    def answer(self, key: str) -> None:
        display = self._display
        call = self._call_for(key)
        if call:
            self._show(self._run_command(call))
            return
        if room_keys.tell_the_room(key, display.kata, display.standing):
            return
        if key == keys.HELP:
            display.show_blocks([keys.every_key(display.standing)])
            return
        if key == keys.EDIT and display.report and isinstance(display.screen, FullScreen):
            editor.edit(display.report, display.screen.lend)
        display.show_latest_report()

    def _call_for(self, key: str) -> Call | None:
        question = self._display.question
        if question and key == keys.YES:
            return question.if_yes
        if question and key == keys.NO:  # and not the key for the next kata
            return None
        calls = keys.calls_by_key(self._display.kata)
        calls.update(room_keys.calls_by_key(self._display.standing))
        return calls.get(key)

    def _run_command(self, call: Call) -> Answer | Question:
        command = commands.command_for(call)
        while_running = command.while_running
        last_shown = 0

        def show_progress(done: int, total: int) -> None:
            nonlocal last_shown
            if done > last_shown:
                last_shown = done
                self._display.show_lines(f"{while_running}: {done} of {total}")

        def show_so_far(answer: Answer) -> None:
            self._display.show_so_far([Lines([CTRL_C_STOPS]), *answer.blocks])

        self._app.show_so_far = show_so_far
        self._can_be_stopped = command.can_be_stopped
        if while_running:
            self._display.show_lines(f"{while_running}...")
            self._app.runner.on_progress = show_progress
        try:
            return commands.answer(self._app, call)
        finally:
            self._can_be_stopped = self.is_stopping = False
            self._app.runner.on_progress = lambda done, total: None

    def _show(self, reply: Answer | Question) -> None:
        display = self._display
        match reply:
            case Question():
                display.show_question(reply)
            case Checked():
                display.show_report(reply.report)
            case Moved():
                display.notice = reply.lines
                self._on_move(reply.kata)
            case Listed():
                display.count_solved(reply.verdicts)
                display.show_blocks(reply.blocks)
            case _:
                display.show_blocks(reply.blocks)
