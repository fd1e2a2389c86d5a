"""The page gives the terminal's verdicts, and a sentence where a browser cannot do a thing.

Each save is made twice: in the page, and in a workbook on the disk. The terminal's runner checks
that workbook while the page is working, and the page must show the HTML of the terminal's report.
"""

import contextlib
import sys
import zipfile

import pytest

from tests.browsers import Learner
from tests.end_to_end.page import saves
from tests.end_to_end.page.conftest import a_laptop
from tests.end_to_end.page.samples import SOLVED, solved_with
from tests.in_process import IsolatedRunner
from tests.workbooks import real_workbook
from workbook.app import commands
from workbook.app.app import App
from workbook.browser.replies import page_fields
from workbook.run import limits
from workbook.run.process import ProcessRunner
from workbook.text.calls import Call

# Python is slower in a browser, so the page allows a test more time. No other words may differ.
IN_THE_TERMINAL = limits.TOO_BUSY.format(limits.TEST_SECONDS)
IN_THE_PAGE = limits.TOO_BUSY.format(limits.PAGE_TEST_SECONDS)
LOOK_EVERY_MS = 10  # a locator that has waited for a while looks only twice a second
# The browser writes both, so that they quote and escape alike.
THE_VERDICT_AND_THIS_HTML = """(html) => {
    if (document.querySelector("#result").ariaBusy === "true") return null;
    const template = document.createElement("template");
    template.innerHTML = html;
    return [document.querySelector("#verdict").innerHTML, template.innerHTML];
}"""


class PageAndTerminal:
    def __init__(self, learner, book):
        self._learner = learner
        self._book = book
        self._kata = None
        self._test_first = False
        self._in_the_editor = None

    def add_file(self, name, text):
        self._book.save(self._book.root / name, text)
        path = self._book.root.parent / "added.zip"
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr("work.json", '{"format": 1}')
            archive.writestr(name, text)
        self._learner.upload(path)

    def verdicts(self, save, app):
        """The page's HTML and the terminal's."""
        kata = self._book.kata(save.kata)
        if kata != self._kata:
            self._go_to(kata, app)
        if save.test_first != self._test_first:
            self._switch_the_route(app)
        for starter in self._book.catalogue.starters(kata):
            self._write(starter.path, save.files.get(starter.path.name, starter.text))
        page = self._learner.page
        page.keyboard.press("ControlOrMeta+s")
        terminals = self._check(app)
        both = page.wait_for_function(
            THE_VERDICT_AND_THIS_HTML, arg=terminals, polling=LOOK_EVERY_MS
        )
        return both.json_value()

    def _go_to(self, kata, app):
        self._kata = kata
        self._learner.open_kata(kata.number)
        self._arrive(app)

    def _switch_the_route(self, app):
        self._test_first = not self._test_first
        self._learner.page.set_checked("#test-first", self._test_first)
        self._arrive(app)

    def _arrive(self, app):
        """Do as the page does, so that the two histories stay the same."""
        self._in_the_editor = None
        commands.answer(app, Call("start", str(self._kata.number), test_first=self._test_first))
        self._check(app)
        self._learner.verdict()

    def _write(self, path, text):
        if path.read_text(encoding="utf-8") == text:
            return
        self._book.save(path, text)
        if path == self._in_the_editor:
            self._learner.type(text)
        else:
            self._learner.type(text, tab=path.name)
            self._in_the_editor = path

    def _check(self, app):
        """As the watcher does when it is started in the kata's folder, so that paths are short."""
        with contextlib.chdir(self._kata.folder):
            reply = commands.answer(app, Call("check", str(self._kata.number)))
            return page_fields(reply, self._book.root)["html"]


@pytest.fixture(scope="module")
def shared_book(tmp_path_factory):
    return real_workbook(tmp_path_factory.mktemp("same verdicts"))


@pytest.fixture(scope="module")
def both(browser, address, shared_book):
    with a_laptop(browser, address) as context:
        learner = Learner(context, f"{address}#20")
        both = PageAndTerminal(learner, shared_book)
        both.add_file(saves.ADDED_MODULE, saves.ADDED_MODULE_TEXT)
        yield both


@pytest.fixture(scope="module")
def in_this_process(shared_book):
    """It has a worker's folder and import path, and saves the time of a worker's start."""
    return App(shared_book.catalogue, IsolatedRunner(shared_book.root), checks_every_save=True)


@pytest.fixture(scope="module")
def with_workers(shared_book):
    with ProcessRunner(shared_book.root) as runner:
        yield App(shared_book.catalogue, runner, checks_every_save=True)


def each_of(some_saves):
    return pytest.mark.parametrize("save", some_saves, ids=lambda save: f"{save.kata} {save.name}")


def assert_the_same(pages, terminals):
    expected = terminals.replace(IN_THE_TERMINAL, IN_THE_PAGE)
    assert pages.split("><") == expected.split("><")


@each_of(saves.of_the_course())
def test_every_starter_solution_alternative_and_bug(both, in_this_process, save):
    assert_the_same(*both.verdicts(save, in_this_process))


@each_of(saves.slips())
def test_every_slip(both, in_this_process, save):
    pages, terminals = both.verdicts(save, in_this_process)
    if save.name == "loop: annotation" and sys.version_info < (3, 14):
        # The page has Python 3.14, which evaluates no annotation, so there it is no slip.
        assert "GREEN" in pages
        assert "NameError" in terminals
    else:
        assert_the_same(pages, terminals)


@each_of(saves.ABOUT_THE_PROCESS)
def test_the_pages_one_process_is_like_a_new_worker(both, with_workers, save):
    assert_the_same(*both.verdicts(save, with_workers))


@each_of(saves.on_the_test_first_route())
def test_the_test_first_route(both, in_this_process, save):
    assert_the_same(*both.verdicts(save, in_this_process))


@pytest.mark.parametrize(
    ("code", "sentence"),
    [
        ("while True: print('again')", "still running after 3 s"),
        ("big = [str(number) * 10**7 for number in range(10**6)]", "out of memory"),
        ("sum(__import__('itertools').count())", "stopped answering"),
        ("__import__('os')._exit(1)", "Python ended"),
        ("a = []; a.append(a); b = []; b.append(b); a == b", "deeper than a browser allows"),
    ],
    ids=["endless", "too big", "stuck in C", "exits", "too deep in C"],
)
def test_code_that_never_ends_gets_its_sentence_and_the_next_save_runs(learner, code, sentence):
    learner.go_to(6)
    said = learner.save(solved_with(6, code))
    assert said.startswith("DID NOT RUN")
    assert sentence in said
    assert learner.save(SOLVED[6]).startswith("GREEN")


@pytest.mark.parametrize(
    ("code", "sentence"),
    [
        ("import threading; threading.Thread().start()", "A browser cannot start a thread."),
        ("import subprocess; subprocess.run(['ls'])", "A browser cannot start another program."),
        ("import multiprocessing; multiprocessing.Pool()", "A browser cannot start another"),
        ("import asyncio; asyncio.run(asyncio.sleep(0))", "A browser cannot run asyncio"),
        ("import tkinter", "Python in a browser has no tkinter."),
        ("import pygame", "Python in a browser has no pygame."),
        ("from hypothesis import given", "Python in a browser has no hypothesis."),
        ("from approvaltests import verify", "Python in a browser has no approvaltests."),
        ("import numpy", "Python in a browser has no numpy."),
        ("breakpoint()", "breakpoint() needs a terminal."),
    ],
)
def test_what_a_browser_cannot_do_gets_a_sentence_and_its_line(learner, code, sentence):
    learner.go_to(6)
    said = learner.save(solved_with(6, code))
    assert sentence in said
    assert code in said
    assert "Perhaps" not in said
