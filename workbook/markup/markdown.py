"""The course's Markdown as HTML, with links that work on the site, and buttons for commands."""

import html
import posixpath
import re
from collections.abc import Sequence
from dataclasses import dataclass

from markdown_it import MarkdownIt
from markdown_it.token import Token

from workbook.markup import buttons, marks
from workbook.text.calls import Call

KATAS_TEXT = re.compile(r"katas/k0*(?P<number>\d+)_[\w-]+/(?P<name>README|hints)\.md")
READABLE = re.compile(r"(?P<stem>docs/[\w-]+|notebooks/\w+)\.(md|ipynb|html)")
FIRST_PAGE = "index.html"
# What is too wide for the screen scrolls in a box of its own, which a keyboard must reach.
SCROLLING_BOX = '<div class="scrolls" tabindex="0">'


@dataclass(frozen=True)
class Location:
    """Where a text is in the workbook and on the site. Its links are rewritten from these."""

    origin: str  # the Markdown's path in the workbook
    page: str  # the HTML's path on the site

    def in_the_workbook(self, link: str) -> str:
        return posixpath.normpath(posixpath.join(posixpath.dirname(self.origin), link))

    def link_to(self, path_on_the_site: str) -> str:
        return posixpath.relpath(path_on_the_site, posixpath.dirname(self.page) or ".")

    def opening_tag(self, link: str) -> str:
        """The katas keep their own tab, since Python takes seconds to start again."""
        if self.page == FIRST_PAGE:
            return f'<a href="{link}" target="reading">'
        return f'<a href="{link}">'


def in_the_page(markdown: str, origin: str) -> str:
    """For the page itself, where a command is a button."""
    return _as_html(marks.for_the_page(markdown), Location(origin, FIRST_PAGE), has_buttons=True)


def to_read(markdown: str, origin: str, page: str = FIRST_PAGE) -> str:
    """For a text that is only read, where a command stays a command."""
    return _as_html(markdown, Location(origin, page), has_buttons=False)


def with_code_kept_as_it_is(markup: str) -> str:
    """A browser must not translate code, and its long lines scroll."""
    markup = markup.replace("<code", '<code translate="no"')
    return markup.replace("<pre", '<pre translate="no" tabindex="0"')


def page_for(path: str) -> str | None:
    """Where a file of the workbook can be read on the site, if it can."""
    found = READABLE.fullmatch(path)
    return f"{found['stem']}.html" if found else None


def _as_html(markdown: str, location: Location, *, has_buttons: bool) -> str:
    parser = MarkdownIt().enable("table")
    tokens = parser.parse(markdown)
    for index, token in enumerate(tokens):
        if token.type == "heading_open":
            token.attrSet("id", _anchor(tokens[index + 1].content))
        elif token.type == "table_open":
            _turn_into_html(token, f"{SCROLLING_BOX}<table>")
        elif token.type == "table_close":
            _turn_into_html(token, "</table></div>")
        if token.children:
            _point_at_the_site(token.children, location, has_buttons=has_buttons)
        if has_buttons:
            _turn_commands_into_buttons(token)
    return with_code_kept_as_it_is(parser.renderer.render(tokens, parser.options, {}))


def _anchor(heading: str) -> str:
    """As GitHub makes it."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def _point_at_the_site(tokens: Sequence[Token], location: Location, *, has_buttons: bool) -> None:
    closing_tag = ""
    for token in tokens:
        if token.type == "link_open":
            link = str(token.attrs["href"])
            opening_tag, closing_tag = _tags_of_a_link(link, location, has_buttons)
            _turn_into_html(token, opening_tag)
        elif token.type == "link_close":
            _turn_into_html(token, closing_tag)
        elif token.type == "image" and "://" not in str(token.attrs["src"]):
            picture = location.link_to(location.in_the_workbook(str(token.attrs["src"])))
            # In a narrow pane its labels are too small, so it is a link to its full size.
            image = f'<img src="{picture}" alt="{html.escape(token.content)}">'
            _turn_into_html(token, f"{location.opening_tag(picture)}{image}</a>")


def _tags_of_a_link(link: str, location: Location, has_buttons: bool) -> tuple[str, str]:
    path, mark, anchor = link.partition("#")
    if not path:
        return f'<a href="{html.escape(link)}">', "</a>"
    if "://" in path:
        return f'<a target="_blank" href="{html.escape(link)}">', "</a>"
    target = location.in_the_workbook(path)
    kata = KATAS_TEXT.fullmatch(target)
    if kata and kata["name"] == "README":
        return f'<a href="{location.link_to(FIRST_PAGE)}#{kata["number"]}" target="katas">', "</a>"
    if kata and has_buttons:
        return buttons.opening_tag(Call("hint", kata["number"])), "</button>"
    page = page_for(target)
    if page:
        return location.opening_tag(f"{location.link_to(page)}{mark}{anchor}"), "</a>"
    return "", ""  # the site does not have that file, so only the link's words remain


def _turn_commands_into_buttons(token: Token) -> None:
    if token.type == "fence":
        markup = _buttons(token.content)
        if markup:
            _turn_into_html(token, f"<p>{markup}</p>")
    for child in token.children or []:
        if child.type == "code_inline":
            markup = _buttons(child.content)
            if markup:
                _turn_into_html(child, markup)


def _buttons(code: str) -> str:
    """A button for each line of the code, or nothing unless the page offers every one."""
    found = []
    for line in code.splitlines():
        call = buttons.call_written_as(line)
        if call is None or not buttons.label(call):
            return ""
        found.append(buttons.button(call))
    return " ".join(found)


def _turn_into_html(token: Token, markup: str) -> None:
    token.type = "html_inline"
    token.content = markup
