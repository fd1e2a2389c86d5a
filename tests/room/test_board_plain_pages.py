"""The pages that only say something."""

import base64
import hashlib
import re

from tests.boards import ADDRESS, HOSTILE, Parsed
from workbook.room.board.pages import PLAIN_STYLE_SOURCE, no_site_page, sentence_page


def test_a_sentence_stays_text():
    page = Parsed(sentence_page(HOSTILE))
    assert HOSTILE in page.words
    assert not page.has("img")


def test_a_room_with_no_site_says_so_and_how_to_join():
    words = Parsed(no_site_page(ADDRESS)).words
    assert "serves no page to work in" in words
    assert f"kata join {ADDRESS}" in words


def test_the_source_for_the_policy_names_the_style_in_the_page():
    [style] = re.findall("<style>(.*)</style>", sentence_page("No."), re.DOTALL)
    digest = base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()
    assert f"'sha256-{digest}'" == PLAIN_STYLE_SOURCE
