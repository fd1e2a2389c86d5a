"""Two versions of a file, for page/src/diffs.ts to show as a diff."""

import html
import json
from collections.abc import Sequence

from workbook.markup.inline import NOT_PROSE, capitalized, code, text
from workbook.run.source import printable


def diff_html(
    name: str,
    before: Sequence[str],
    after: Sequence[str],
    labels: tuple[str, str],
    first_line: int = 1,
) -> str:
    old, new = (text(capitalized(label)) for label in labels)
    versions = {
        "name": printable(name),
        "before": "\n".join(printable(line) for line in before),
        "after": "\n".join(printable(line) for line in after),
        "firstLine": first_line,
    }
    return (
        f'<figure class="diff"><figcaption>{code(name)}'
        f'<span class="removed">{old}</span><span class="added">{new}</span></figcaption>'
        f'<kata-diff {NOT_PROSE} data-versions="{html.escape(json.dumps(versions))}"></kata-diff>'
        "</figure>"
    )
