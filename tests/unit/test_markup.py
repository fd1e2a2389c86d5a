"""Answers and Markdown as HTML."""

import html
import json
import re
from pathlib import Path

import pytest

from tests.pages import Page
from tests.runs import runs_of
from workbook.markup import buttons, markdown
from workbook.markup.blocks import blocks_html
from workbook.markup.lights import lights_html
from workbook.text.blocks import Column, Lines, Table, TableRow
from workbook.text.calls import Backup, Call, Offer

BRIEF = "katas/k01_add_up_prices/README.md"


def as_html(block):
    return blocks_html([block], Path())


def calls_in(page):
    found = re.findall(r'data-call="(.*?)"', page)
    return [Call(**json.loads(html.unescape(call))) for call in found]


def test_an_offer_is_a_button_that_holds_its_call():
    call = Call.of("start", 2, carry=True)
    page = as_html(Lines([Offer("Move on:", call)]))
    assert calls_in(page) == [call]
    assert ">Carry my code to kata 2</button>" in page


def test_a_line_stays_text_even_if_it_looks_like_markup_or_a_command():
    page = as_html(Lines(["E   <img src=x> uv run kata reset 1"]))
    assert "&lt;img src=x&gt; uv run kata reset 1" in page
    assert calls_in(page) == []


def test_a_cell_of_a_table_stays_text():
    page = as_html(Table([Column("calls")], [TableRow(["update('<b>')"])]))
    assert "<b>" not in page


def test_a_backup_is_named_as_the_page_lists_it():
    page = as_html(Lines([Backup(Path(".kata/backups/k01/basket.1.py"))]))
    assert Page(page).text == "What was there is kept in basket.1.py"
    assert Page(page).values_of("data-open") == [".kata/backups/k01/basket.1.py"]


@pytest.mark.parametrize(
    ("sentence", "prose"),
    [
        ("Give `run` a *stub*, and save.", "Give  a stub, and save."),
        ("test_one uses time.sleep(), in ../k01_x/test_mine.py.", " uses , in ."),
        ("It needs: from katas.doubles import FakeTimer", "It needs: "),
        ("Add step_ms=16 to its GameLoop(...).", "Add  to its ."),
        (
            "That is all. Kata 2 (optional) takes 6.94 ms.",
            "That is all. Kata 2 (optional) takes 6.94 ms.",
        ),
    ],
)
def test_only_the_prose_of_a_sentence_is_translated(sentence, prose):
    assert Page(as_html(Lines([sentence]))).prose == prose


def test_a_light_has_a_letter_and_words():
    page = Page(lights_html(runs_of("RgG")))
    assert page.text.split() == ["R", "g", "G"]
    assert page.values_of("aria-label")[1:] == ["red", "green with more to do", "green"]


@pytest.mark.parametrize(
    ("call", "label"),
    [
        (Call.of("play", 7), "Play"),
        (Call.of("play", 7, bug="slow", hz="144"), "Play the bug at 144 Hz"),
        (Call.of("reset", 7, green=True), "Back to green"),
        (Call.of("reset", 7, green=True, yes=True), "Yes, restore"),
        (Call.of("play", 7, seconds="3"), ""),
        (Call.of("list", 7), ""),
    ],
)
def test_a_buttons_label_comes_from_the_table(call, label):
    assert buttons.label(call) == label


def test_a_command_in_a_brief_is_a_button():
    page = markdown.in_the_page("Try `uv run kata play 7 --hz 144`.", BRIEF)
    assert calls_in(page) == [Call.of("play", 7, hz="144")]


@pytest.mark.parametrize(
    "command", ["uv run ptw", "uv run kata doctor", "uv run kata check 1 --json"]
)
def test_a_command_that_the_page_lacks_stays_as_it_is_written(command):
    assert f">{command}</code>" in markdown.in_the_page(f"`{command}`", BRIEF)


def test_what_is_marked_for_a_terminal_is_left_out_of_the_page():
    brief = "Save it<span class=terminal>, with `uv run ptw` running</span>. Then look."
    assert markdown.in_the_page(brief, BRIEF) == "<p>Save it. Then look.</p>\n"


def test_a_link_to_the_hints_is_a_button():
    page = markdown.in_the_page("Take a [hint](hints.md).", BRIEF)
    assert calls_in(page) == [Call.of("hint", 1)]


def test_a_link_to_a_file_that_the_site_lacks_keeps_only_its_words():
    page = markdown.to_read("See [the code](../conftest.py).", "docs/design.md", "docs/design.html")
    assert page == "<p>See the code.</p>\n"
