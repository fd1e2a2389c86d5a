"""The course's Markdown as HTML, with links that work on the site, and buttons for commands."""

import html
import posixpath
import re
from collections.abc import Callable

from workbook.text.site import label

COMMAND = re.compile(r"<code[^>]*>((?:uv run kata [^<\n]+\n?)+)</code>")
Control = Callable[[str, str], str]  # given a command's words and its label


def as_html(
    markdown: str, origin: str, page: str = "index.html", control: Control | None = None
) -> str:
    """`origin` is the Markdown's path in the workbook, and `page` the HTML's on the site."""

    from markdown_it import MarkdownIt  # slow to import, and no verdict needs it

    def place(path: str) -> str:
        return posixpath.normpath(posixpath.join(posixpath.dirname(origin), path))

    def from_here(path: str) -> str:
        return "../" * page.count("/") + path

    def link(found: re.Match[str]) -> str:
        path, mark, anchor = found[1].partition("#")
        if not path or "://" in path:
            return found[0].replace("<a ", '<a target="_blank" ' if path else "<a ")
        if kata := re.fullmatch(r"katas/k0*(\d+)_\w+/(README|hints)\.md", place(path)):
            if kata[2] == "hints" and control:
                return control(f"hint {kata[1]}", found[2])
            return f'<a href="{from_here("index.html")}#{kata[1]}" target="katas">{found[2]}</a>'
        if not (shown := page_for(place(path))):
            return found[2]
        return f'<a href="{from_here(shown)}{mark}{anchor}" target="reading">{found[2]}</a>'

    def controls(found: re.Match[str]) -> str:
        commands = [line.removeprefix("uv run kata ") for line in found[1].splitlines()]
        if not (control and all(map(label, commands))):
            return found[0]
        return " ".join(control(words, label(words) or "") for words in commands)

    def heading(found: re.Match[str]) -> str:
        anchor = re.sub(r"<.*?>|[^\w -]", "", html.unescape(found[2]).lower()).replace(" ", "-")
        return f'<h{found[1]} id="{anchor}">{found[2]}</h'

    if control:
        markdown = re.sub(r"With `uv run ptw`.*, save (.*) in this folder", r"Save \1", markdown)
        markdown = markdown.replace("| Command | To |", "| Press | To |")
    text = MarkdownIt().enable("table").render(markdown)
    text = re.sub(r'<a href="(.*?)">(.*?)</a>', link, text, flags=re.DOTALL)
    text = re.sub(r'(?<=<img src=")[^":]+(?=")', lambda it: from_here(place(it[0])), text)
    return COMMAND.sub(controls, re.sub(r"<h(\d)>(.*?)</h", heading, text))


def page_for(path: str) -> str | None:
    """Where a file of the workbook can be read on the site, if it can."""
    found = re.fullmatch(r"(docs/[\w-]+|notebooks/\w+)\.(md|ipynb|html)", path)
    return found and f"{found[1]}.html"


def button(words: str, text: str) -> str:
    return f'<button type="button" data-command="{html.escape(words)}">{text}</button>'
