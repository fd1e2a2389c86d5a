"""Answers the page. A request is a call, an upload or a change of a file's name, in JSON.

page/src/messages.ts has the other side of these messages.
"""

import contextlib
import gc
import json
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

from workbook.app import commands
from workbook.app.answers import Answer, Question
from workbook.app.app import App
from workbook.browser.changes import WatchedFiles
from workbook.browser.files import change_file
from workbook.browser.limits import PageLimits
from workbook.browser.replies import page_fields, room_fields
from workbook.browser.uploading import upload
from workbook.course.catalogue import Catalogue
from workbook.gameloop.canvas import Keys, on_a_canvas
from workbook.plugin.loading import Refused
from workbook.plugin.serving import InProcessRunner
from workbook.run.errors import WorkbookError
from workbook.run.results import Started
from workbook.text import site as words
from workbook.text.blocks import Lines
from workbook.text.calls import Call
from workbook.text.trouble import trouble_lines


class BrowserSession:
    def __init__(self, root: str, tell: Callable[[str], None], keys: Keys) -> None:
        """`tell` gives the page a piece of news in JSON, while it waits for its answer."""
        self._root = Path(root)
        self._tell = tell
        self._keys = keys
        catalogue = Catalogue.read(self._root)
        self._limits = PageLimits(self._root, catalogue.doubles)
        runner = InProcessRunner(self._root, lambda config: self._limits, self._on_test_start)
        self._app = App(catalogue, runner, checks_every_save=True, has_pygame=False)
        self._app.show_so_far = self._show_so_far
        sys.breakpointhook = _refuse_breakpoint
        sys.dont_write_bytecode = True
        gc.freeze()  # or each collection would go through all of pytest
        gc.enable()

    def answer(self, request_json: str) -> str:
        request = json.loads(request_json)
        self._limits.stuck = request["stuck"]
        files = WatchedFiles(self._root)
        files.watch(self._app.store.folder)
        try:
            if "upload" in request:
                reply = self._upload(Path(request["upload"]), files)
            elif "file" in request:
                reply = self._change_file(request["file"], files)
            else:
                reply = self._run_command(Call(**request["call"]), files)
        except (WorkbookError, OSError) as error:
            reply = Answer([Lines(trouble_lines(error))], succeeded=False)
        fields = page_fields(reply, self._root)
        if request.get("isInARoom"):
            fields |= room_fields(reply)
        return json.dumps({**fields, "changed": files.changed(), "removed": files.removed()})

    def _change_file(self, change: dict[str, str], files: WatchedFiles) -> Answer:
        kata = self._app.kata(change["kata"])
        files.watch(kata.folder)
        return change_file(kata, old=change.get("old"), new=change.get("new"))

    def _upload(self, path: Path, files: WatchedFiles) -> Answer | Question:
        os.chdir(self._root)
        for kata in self._app.catalogue.katas:
            files.watch(kata.folder)
        return upload(self._app.catalogue, path)

    def _run_command(self, call: Call, files: WatchedFiles) -> Answer | Question:
        kata = self._app.kata(call.kata)
        os.chdir(kata.folder)  # so that a path in the advice is the name on a tab
        files.watch(kata.folder)
        with contextlib.ExitStack() as stack:
            if commands.command_for(call).opens_a_window:
                stack.enter_context(on_a_canvas(self._keys, self._on_frame))
            return commands.answer(self._app, call)

    def _show_so_far(self, answer: Answer) -> None:
        self._tell(json.dumps({"soFar": page_fields(answer, self._root)}))

    def _on_frame(self, frame: dict[str, Any]) -> None:
        self._tell(json.dumps({"frame": frame}))

    def _on_test_start(self, started: Started) -> None:
        self._limits.test = f"{started.suite} {started.file.path} {started.test}"
        self._tell(json.dumps({"test": self._limits.test}))


def _refuse_breakpoint() -> NoReturn:
    raise Refused(words.BREAKPOINT)
