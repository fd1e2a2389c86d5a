"""The board's styles and scripts. Its colours, lights and reviews are styled by the page's CSS."""

import base64
import hashlib
import re
from functools import cache
from pathlib import Path

from workbook.course.clean_copy import PACKAGE

STATIC = Path(__file__).parent / "static"
PAGES_STYLES = PACKAGE / "site" / "page" / "src" / "styles"
IMPORT = re.compile(r'^@import "(.+)";$', re.MULTILINE)


@cache
def stylesheet(*names: str) -> str:
    """The page's colours and controls, and then these files of the board's, as one text."""
    paths = [PAGES_STYLES / "base.css", *(STATIC / name for name in names)]
    return "".join(_with_its_imports(path) for path in paths)


@cache
def script(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")


def source_for_a_policy(inline_text: str) -> str:
    """What a Content-Security-Policy must list, to allow that style or script in a page."""
    digest = hashlib.sha256(inline_text.encode()).digest()
    return f"'sha256-{base64.b64encode(digest).decode()}'"


def _with_its_imports(path: Path) -> str:
    css = path.read_text(encoding="utf-8")
    return IMPORT.sub(lambda found: _with_its_imports(path.parent / found[1]), css)
