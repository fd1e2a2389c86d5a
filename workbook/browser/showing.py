"""What the terminal would show, as HTML. Only our own Markdown and commands become markup."""

import html
import re
import secrets

from rich.console import Console, Group, RenderableType
from rich.segment import Segment
from rich.table import Table

from workbook.site.markup import as_html, button
from workbook.text.site import label

MARK = f"run{secrets.token_hex(8)}"  # what a learner prints cannot pass for a command of ours
COMMAND = re.compile(rf"{MARK} kata ([\w -]+)")
TABLE_COLUMNS = 72


def shown(view: RenderableType, origin: str) -> str:
    """`origin` is where the links of any Markdown start from."""
    if isinstance(view, Group):
        return "".join(shown(part, origin) for part in view.renderables)
    if markdown := getattr(view, "markup", None) if type(view).__name__ == "Markdown" else None:
        return as_html(markdown.replace(MARK, "uv run"), origin, control=button)
    console = Console(width=TABLE_COLUMNS if isinstance(view, Table) else 100_000)
    lines = ("".join(map(_segment, line)) for line in console.render_lines(view, pad=False))
    kind = "table" if isinstance(view, Table) else ""
    return f'<pre class="said {kind}">{"".join(f"<div>{line} </div>" for line in lines)}</pre>'


def _segment(segment: Segment) -> str:
    text = COMMAND.sub(lambda it: button(it[1], label(it[1]) or it[1]), html.escape(segment.text))
    return f'<span class="{segment.style}">{text}</span>' if segment.style else text
