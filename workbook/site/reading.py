"""The pages that are only read: the manual, the notebooks, the slides and the handout."""

import posixpath
import re
import shutil
from pathlib import Path

from workbook.markup import markdown, marks
from workbook.site.notebooks import entry_in_the_list, notebook_html
from workbook.text import site_pages as words

PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="{top}/style.css" media="{media}">
<script defer src="{top}/reading.js"></script>
<body class="{kind}">
<nav class="pages"><a href="{top}/index.html" target="katas">{katas}</a> {links}</nav>
<main class="prose">{body}</main>
"""
SLIDE_BUTTONS = """<div class="turning">
<button type="button" id="previous">Previous</button>
<output id="place"></output>
<button type="button" id="next">Next</button>
</div>"""
# These mark what differs in the page. The rest of the manual is about the installed workbook.
FOR_A_WORKSHOP = (
    "demonstration",
    "doubles",
    "facilitating",
    "kata-notes",
    "learning",
    "troubleshooting",
)
SLIDES = "docs/slides.md"
HANDOUT = "docs/handout.html"
LIST_OF_NOTEBOOKS = "notebooks/index.html"
# The slides are written for Marp, which sizes a picture as in ![width:600px ...].
MARPS_SIZE = re.compile(r"(?<=!\[)(width|height):\w+ ")


def write_pages(root: Path, site: Path) -> None:
    shutil.copytree(root / "docs" / "images", site / "docs" / "images")
    _write_the_manual(root, site)
    _write_the_slides(root, site)
    _write_the_handout(root, site)
    _write_the_notebooks(root, site)


def write_page(
    site: Path, page: str, body: str, *, kind: str = "reading", media: str = "all"
) -> None:
    """Put the navigation around some HTML, whose first heading is the title."""
    top = posixpath.relpath(".", posixpath.dirname(page) or ".")
    links = []
    for name, path in words.NAVIGATION.items():
        current = ' aria-current="page"' if path == page else ""
        links.append(f'<a href="{top}/{path}"{current}>{name}</a>')
    text = PAGE.format(
        title=re.findall(r"<h1.*?>(.*?)</h1>", body)[0],
        top=top,
        media=media,
        kind=kind,
        katas=words.KATAS,
        links=" ".join(links),
        body=body,
    )
    (site / page).write_text(text, "utf-8")


def _write_the_manual(root: Path, site: Path) -> None:
    for path in (root / "docs").glob("*.md"):
        origin = f"docs/{path.name}"
        if origin == SLIDES:
            continue
        text = path.read_text("utf-8")
        if path.stem in FOR_A_WORKSHOP:
            text = marks.for_the_page(text)
        else:
            text = words.ABOUT_THE_INSTALLED_WORKBOOK + text
        page = f"docs/{path.stem}.html"
        write_page(site, page, markdown.to_read(text, origin, page))


def _write_the_slides(root: Path, site: Path) -> None:
    page = "docs/slides.html"
    text = marks.for_the_page((root / SLIDES).read_text("utf-8"))
    _settings, *slides = MARPS_SIZE.sub("", text).split("\n---\n")
    sections = []
    for number, slide in enumerate(slides, 1):
        content = markdown.to_read(slide, SLIDES, page)
        sections.append(f'<section id="{number}">{content}</section>')
    write_page(site, page, "".join(sections) + SLIDE_BUTTONS, kind="slides")


def _write_the_handout(root: Path, site: Path) -> None:
    """On a screen it has the site's style, and on paper its own, which fits one page."""
    text = marks.for_the_page((root / HANDOUT).read_text("utf-8"))
    style, body = re.findall(r"<style>(.*)</style>(.*)</html>", text, re.DOTALL)[0]
    on_paper = f'<style media="print">{style} nav {{ display: none; }}</style>'
    body = on_paper + markdown.with_code_kept_as_it_is(body)
    write_page(site, HANDOUT, body, kind="reading handout", media="screen")


def _write_the_notebooks(root: Path, site: Path) -> None:
    (site / "notebooks").mkdir()
    entries = [words.NOTEBOOKS]
    for path in sorted((root / "notebooks").glob("*.ipynb")):
        notebook = path.read_text("utf-8")
        page = f"notebooks/{path.stem}.html"
        write_page(site, page, notebook_html(notebook, f"notebooks/{path.name}", page))
        entries.append(entry_in_the_list(notebook, path.name))
    body = markdown.to_read("\n".join(entries), LIST_OF_NOTEBOOKS, LIST_OF_NOTEBOOKS)
    write_page(site, LIST_OF_NOTEBOOKS, body)
