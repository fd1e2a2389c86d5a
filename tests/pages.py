"""Gets the page's answers in this process, with no browser."""

import contextlib

from tests.in_process import IsolatedRunner
from workbook.app import commands
from workbook.app.app import App
from workbook.browser.replies import page_fields


def reply_to(book, call):
    app = App(book.catalogue, IsolatedRunner(book.root), checks_every_save=True)
    with contextlib.chdir(app.kata(call.kata).folder):
        return page_fields(commands.answer(app, call), book.root)
