"""One text serves the terminal and the page, and marks what differs.

No reader of Markdown shows these tags or comments, so only the page has anything to do.
"""

import re

TERMINALS_WORDS = re.compile(r"<span class=terminal>.*?</span>", re.DOTALL)
TERMINALS_BLOCKS = re.compile(r"<div class=terminal>.*?</div>\n?", re.DOTALL)
PAGES_WORDS = re.compile(r"<!-- page:\s(.*?)\s-->", re.DOTALL)
# How a terminal begins the lines of a failure. The page's verdict has no such markers.
FAILURES_MARKERS = re.compile(r"^[>E] {7}", re.MULTILINE)


def for_the_page(text: str) -> str:
    """The text without what holds only in a terminal, and with what holds only in the page."""
    text = TERMINALS_BLOCKS.sub("", text)
    text = TERMINALS_WORDS.sub("", text)
    text = FAILURES_MARKERS.sub("", text)
    return PAGES_WORDS.sub(r"\1", text)
