"""The frame of every page that a room serves, and the pages that only say something."""

from workbook.markup.inline import NOT_PROSE, text
from workbook.room.board import assets

# It is inside the page, since an error may come at any address, from where no link could be made.
PLAIN_STYLE = assets.stylesheet("plain.css")
PLAIN_STYLE_SOURCE = assets.source_for_a_policy(PLAIN_STYLE)
NAME = "Game loop katas"


def document(title: str, head: str, body: str) -> str:
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{text(title)}</title>
<link rel="icon" href="data:,">
{head}
<body>
{body}
</body>
</html>
"""


def sentence_page(sentence: str) -> str:
    return _plain_page(f"<h1>{NAME}</h1><p>{text(sentence)}</p>")


def no_site_page(learners_address: str) -> str:
    return _plain_page(
        "<h1>This room serves no page to work in</h1>"
        "<p>Work in your own editor, and join the room from a terminal. "
        "In your workbook's folder, run:</p>"
        f"<pre {NOT_PROSE}>uv run kata join {text(learners_address)}</pre>"
        "<p>If you have no workbook yet, ask your facilitator.</p>"
    )


def _plain_page(markup: str) -> str:
    return document(NAME, f"<style>{PLAIN_STYLE}</style>", f"<main>{markup}</main>")
