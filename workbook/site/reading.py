"""The pages that are only read: the manual, the notebooks and the slides."""

import html
import json
import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from workbook.site.markup import as_html, page_for
from workbook.text import site as words

PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="../style.css">
<script type="module" src="../reading.js"></script>
<body class="{kind}">
<nav><a href="../index.html" target="katas">Game loop katas</a> {links}</nav>
<main class="prose">{body}</main>
"""
SLIDES = "docs/slides.md"


def write_pages(root: Path, site: Path) -> None:
    shutil.copytree(root / "docs", site / "docs", ignore=shutil.ignore_patterns("*.md"))
    (site / "notebooks").mkdir()
    notebooks = sorted(root.glob("notebooks/*.ipynb"))
    links = [f'<a href="{it.stem}.html">{number}</a>' for number, it in enumerate(notebooks, 1)]
    for path in (*root.glob("docs/*.md"), *notebooks):
        origin, text = path.relative_to(root).as_posix(), path.read_text("utf-8")
        page, others = page_for(origin) or "", ""
        if path in notebooks:
            body, others = "".join(_notebook(text, origin, page)), " ".join(["Notebooks:", *links])
        else:
            body = _slides(text, page) if origin == SLIDES else as_html(text, origin, page)
        title = re.findall(r"<h1.*?>(.*?)</h1>", body)[0]
        kind = "slides" if origin == SLIDES else "reading"
        (site / page).write_text(
            PAGE.format(title=title, kind=kind, links=others, body=body), "utf-8"
        )


def _slides(markdown: str, page: str) -> str:
    slides = re.sub(r"!\[(width|height):\w+ ", "![", markdown).split("\n---\n")[1:]
    shown = (as_html(it, SLIDES, page, lambda _, text: f"<kbd>{text}</kbd>") for it in slides)
    return "".join(f"<section>{slide}</section>" for slide in shown)


def _notebook(notebook: str, origin: str, page: str) -> Iterator[str]:
    """What follows a question is folded, up to the next heading or question."""
    folded, cells = False, json.loads(notebook)["cells"]
    tags = [cell["metadata"].get("tags", ()) for cell in cells]
    for cell, own_tags, next_tags in zip(cells, tags, [*tags[1:], ()], strict=True):
        source = "".join(cell["source"])
        if "your-loop" in (*own_tags, *next_tags):  # it would show the starter, whatever you wrote
            continue
        if "your-turn" in own_tags:
            yield as_html(words.ONLY_TO_READ, origin, page)
        if cell["cell_type"] == "code":
            yield highlight(source, PythonLexer(), HtmlFormatter())
            yield from map(_output, cell["outputs"])
            continue
        for passage in re.split(r"(?m)^(?=#+ |\*\*Predict)", source):
            if folded and passage.startswith(("#", "**Predict")):
                folded = False
                yield "</details>"
            yield as_html(passage, origin, page)
            if "**Predict" in passage and not folded:
                folded = True
                yield f"<details><summary>{words.PREDICTED}</summary>"
    yield "</details>" * folded


def _output(output: dict[str, Any]) -> str:
    data = output.get("data", {})
    if "text/html" in data:  # a chart, with its description
        return f"<figure>{''.join(data['text/html'])}</figure>"
    text = "".join(output.get("text") or data.get("text/plain", ""))
    return f'<pre class="output">{html.escape(text)}</pre>'
