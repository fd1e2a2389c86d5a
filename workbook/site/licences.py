"""The site's page of licence notices, made from what the build has put into the site."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from importlib import metadata
from pathlib import Path

from workbook.site.reading import write_page

HEADING = "<h1>Licences</h1><p>This site is made of the software below.</p>"
TEXT = """<details><summary>The licence of {name}</summary>
<pre translate="no" style="white-space: pre-wrap">{text}</pre></details>"""
PYODIDE = """Pyodide is under the <a href="https://mozilla.org/MPL/2.0/">Mozilla Public License
2.0</a>. <a href="https://github.com/pyodide/pyodide/tree/{version}">Its source is on GitHub</a>.
It is built with Emscripten, and holds parts of it, under
<a href="https://github.com/emscripten-core/emscripten/blob/main/LICENSE">their licences</a>."""
CPYTHON = """It comes inside Pyodide. We have replaced some of its modules with their bytecode.
<a href="https://docs.python.org/3/license.html">The software that CPython includes</a> has notices
of its own."""


@dataclass(frozen=True)
class Notice:
    name: str
    version: str
    texts: list[Path]
    remark: str = ""  # in HTML


def write_licences(page: Path, libraries: Iterable[str], site: Path) -> None:
    """`page` is the folder in which build.mjs has run."""
    bundled = json.loads((page / "bundled.json").read_bytes())
    notices = [
        Notice("game-loop-katas", "", [page / "python" / "course" / "LICENSE"]),
        Notice("CPython", bundled["python"], [page / "cpython-licence.txt"], CPYTHON),
        *(_of_a_library(name) for name in libraries),
        *(_of_an_npm_package(page / folder) for folder in bundled["packages"]),
    ]
    write_page(site, "licences.html", HEADING + "\n".join(_html(notice) for notice in notices))


def _of_a_library(name: str) -> Notice:
    files = metadata.files(name) or []
    texts = [Path(file.locate()) for file in files if file.name.startswith("LICENSE")]
    return Notice(name, metadata.version(name), texts)


def _of_an_npm_package(folder: Path) -> Notice:
    package = json.loads((folder / "package.json").read_bytes())
    name = package["name"]
    version = package["version"]
    remark = PYODIDE.format(version=version) if name == "pyodide" else ""
    return Notice(name, version, sorted(folder.glob("LICEN[CS]E*")), remark)


def _html(notice: Notice) -> str:
    parts = [f'<h2 translate="no">{escape(notice.name)} {escape(notice.version)}</h2>']
    if notice.remark:
        parts.append(f"<p>{notice.remark}</p>")
    if notice.texts:
        text = "\n\n".join(path.read_text("utf-8") for path in notice.texts)
        parts.append(TEXT.format(name=escape(notice.name), text=escape(text)))
    return "\n".join(parts)
