"""One text serves the terminal and the page, and marks what differs."""

import io
from pathlib import Path

import pytest
from rich.console import Console

from workbook.cli import layout
from workbook.markup import markdown, marks
from workbook.text.blocks import Markdown

BRIEF = "katas/k01_add_up_prices/README.md"
BOTH_WAYS = "Press <span class=terminal>`h`</span><!-- page: <kbd>Hint</kbd> -->, and read."


@pytest.mark.parametrize(
    ("text", "in_the_page"),
    [
        (BOTH_WAYS, "Press <kbd>Hint</kbd>, and read."),
        ("A<span class=terminal> b\nc</span> d<span class=terminal> e</span>.", "A d."),
        ("A\n\n<div class=terminal>\n\n## B\n\nC\n\n</div>\n\nD\n", "A\n\n\nD\n"),
        ("A\n\n<!-- page:\n## B\n\nC\n-->\n\nD\n", "A\n\n## B\n\nC\n\nD\n"),
        ("| a |\n<!-- page:\n| b |\n-->\n", "| a |\n| b |\n"),
        ("```\n>       assert 0\nE       but got  0\n```", "```\nassert 0\nbut got  0\n```"),
        ("> A quotation\nE is a letter", "> A quotation\nE is a letter"),
        ("A <!-- any other comment -->", "A <!-- any other comment -->"),
    ],
)
def test_the_page_gets_its_own_words_in_place_of_the_terminals(text, in_the_page):
    assert marks.for_the_page(text) == in_the_page


def test_a_terminal_shows_neither_the_marks_nor_the_pages_words():
    console = Console(file=io.StringIO())
    console.print(layout.block(Markdown(BOTH_WAYS, Path(BRIEF))))
    assert console.file.getvalue().strip() == "Press h, and read."


def test_a_brief_in_the_page_has_the_pages_words():
    assert markdown.in_the_page(BOTH_WAYS, BRIEF) == "<p>Press <kbd>Hint</kbd>, and read.</p>\n"


def test_a_link_to_hints_that_cannot_be_asked_for_keeps_only_its_words():
    assert markdown.to_read("Take a [hint](hints.md).", BRIEF) == "<p>Take a hint.</p>\n"


def test_a_picture_in_a_brief_opens_at_its_full_size():
    page = markdown.in_the_page("![Lag](../../docs/images/frames.png)", BRIEF)
    assert '<a href="docs/images/frames.png" target="reading"><img ' in page
