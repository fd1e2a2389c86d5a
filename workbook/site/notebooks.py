"""A notebook as a page to read, with its stored outputs, and each answer folded away."""

import html
import json
import re
from collections.abc import Iterator
from typing import Any

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from workbook.markup import markdown, marks
from workbook.text import site as words

Cell = dict[str, Any]
QUESTION = "**Predict:**"
END_OF_AN_ANSWER = "<!-- end of the answer -->"
ENDS_OF_A_FOLD = ("#", QUESTION, END_OF_AN_ANSWER)
BEFORE_THE_END_OF_A_FOLD = re.compile(
    rf"^(?=#+ |{re.escape(QUESTION)}|{END_OF_AN_ANSWER})", re.MULTILINE
)
YOUR_TURN = "## Your turn\n"


def notebook_html(notebook: str, origin: str, page: str) -> str:
    cells = _without_the_learners_loop(json.loads(notebook)["cells"])
    return "".join(_pieces(cells, origin, page))


def entry_in_the_list(notebook: str, file_name: str) -> str:
    """In Markdown. A notebook opens with its title, and then the katas that it goes with."""
    opening = "".join(json.loads(notebook)["cells"][0]["source"])
    heading, katas, *_ = opening.split("\n\n")
    return f"## [{heading.removeprefix('# ')}]({file_name})\n\n{katas}\n"


def _without_the_learners_loop(cells: list[Cell]) -> list[Cell]:
    """Such a cell would show the starter, whatever was written. Its introduction goes with it."""
    kept: list[Cell] = []
    for cell, following in zip(cells, [*cells[1:], None], strict=True):
        if not _has_tag(cell, "your-loop") and not _has_tag(following, "your-loop"):
            kept.append(cell)
    return kept


def _pieces(cells: list[Cell], origin: str, page: str) -> Iterator[str]:
    """What follows a question is folded, up to the next heading or the end of its answer."""
    folded = False
    for cell in cells:
        source = "".join(cell["source"])
        if cell["cell_type"] == "code":
            yield _code(source, cell["outputs"])
            continue
        prose = marks.for_the_page(source).replace(YOUR_TURN, f"{YOUR_TURN}{words.ONLY_TO_READ}\n")
        for passage in BEFORE_THE_END_OF_A_FOLD.split(prose):
            if folded and passage.startswith(ENDS_OF_A_FOLD):
                folded = False
                yield "</details>"
            yield markdown.to_read(passage, origin, page)
            if passage.startswith(QUESTION):
                folded = True
                yield f"<details><summary>{words.PREDICTED}</summary>"
    if folded:
        yield "</details>"


def _has_tag(cell: Cell | None, tag: str) -> bool:
    return cell is not None and tag in cell["metadata"].get("tags", ())


def _code(source: str, outputs: list[dict[str, Any]]) -> str:
    pieces = [highlight(source, PythonLexer(), HtmlFormatter())]
    pieces += [_output(output) for output in outputs]
    return markdown.with_code_kept_as_it_is("".join(pieces))


def _output(output: dict[str, Any]) -> str:
    data = output.get("data", {})
    if "text/html" in data:  # a chart, with its description
        return f'<figure class="scrolls" tabindex="0">{"".join(data["text/html"])}</figure>'
    text = "".join(output.get("text") or data.get("text/plain", ""))
    return f'<pre class="output">{html.escape(text)}</pre>'
