"""Gets the page's answers in this process, with no browser, and reads their HTML."""

import contextlib
import re
from html.parser import HTMLParser

from tests.in_process import IsolatedRunner
from workbook.app import commands
from workbook.app.app import App
from workbook.browser.replies import page_fields
from workbook.markup.buttons import label
from workbook.text.reports import report_lines

# Where the page's words differ from the terminal's on purpose, each with what takes its place.
LAYOUT_OF_A_TERMINAL = {
    r"^Your task is in the brief.*": "",  # it is in view
    r"^(E|>)?\s+": "",
    r"^\[?write a test.*": lambda found: (
        found[0].replace(">", "").replace("[", "").replace("]", "")
    ),
    r"^frame +elapsed +calls$|^\.\.\..*|^printed:$": "",
    r"^(\d+)(?:\.\.(\d+))?  +(-|\S+ ms)  (.*?)(  <- differs)?$": lambda found: (
        found[4].replace(",", "").replace(" x", "\N{MULTIPLICATION SIGN}")
    ),
    r"^(?:\S*/)?(\w+\.py):(\d+)$": r", line \2",
    r"^\w+\.py, line \d+: ": "",
    r"The E lines show": "The message shows",
    r"\.\./": "",
}


def answer_and_reply(book, call):
    app = App(book.catalogue, IsolatedRunner(book.root), checks_every_save=True)
    with contextlib.chdir(app.kata(call.kata).folder):
        answer = commands.answer(app, call)
        return answer, page_fields(answer, book.root)


def reply_to(book, call):
    return answer_and_reply(book, call)[1]


class Page(HTMLParser):
    """The words and the elements of some HTML."""

    def __init__(self, html):
        super().__init__()
        self.text = ""  # with the tooltips
        self.prose = ""  # what a browser would translate
        self.elements = []  # each is a tag and its attributes
        self._is_prose = [True]
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.elements.append((tag, attributes))
        if tag == "button" and "title" in attributes:
            self.text += f"{attributes['title']}: "
        if tag != "br":
            self._is_prose.append(self._is_prose[-1] and attributes.get("translate") != "no")

    def handle_endtag(self, tag):
        self._is_prose.pop()

    def handle_data(self, data):
        self.text += data
        if self._is_prose[-1]:
            self.prose += data

    def values_of(self, name):
        return [attributes[name] for _, attributes in self.elements if name in attributes]


def lines_that_the_page_lacks(report, html):
    """Of those that a terminal shows, apart from a path that the page cannot open."""
    with contextlib.chdir(report.kata.folder):
        lines = report_lines(report, label)
    shown = _bare(Page(html).text)
    lacking = []
    for line in lines:
        words = line
        for pattern, replacement in LAYOUT_OF_A_TERMINAL.items():
            words = re.sub(pattern, replacement, words, flags=re.IGNORECASE)
        if _bare(words) not in shown and not _is_a_place_in_a_hidden_test(line, report):
            lacking.append(line)
    return lacking


def _is_a_place_in_a_hidden_test(line, report):
    is_hidden = report.test_first or report.kata.hidden_tests
    return is_hidden and re.fullmatch(rf"\S*{report.kata.new_tests.name}:\d+", line)


def _bare(text):
    return re.sub(r"[\s`*]", "", text).lower()
